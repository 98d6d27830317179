// Checks the browser, loads the game, and starts it.
import { showFailure } from "./cover.js";
import * as display from "./display.js";
import * as events from "./events.js";
import * as frames from "./frames.js";
import { canvas, setGame } from "./game.js";
import { watchGraphics } from "./graphics.js";
import * as keyboard from "./keyboard.js";
import { loadContent, loadFonts, loadProgram, unpackContent } from "./loading.js";
import { keepPacks } from "./packs.js";
import * as pads from "./pads.js";
import * as pictures from "./pictures.js";
import * as place from "./place.js";
import { listenToPointers } from "./pointers.js";
import * as replays from "./replays.js";
import * as socket from "./socket.js";
import * as sound from "./sound.js";
import * as storage from "./storage.js";
import * as tabs from "./tabs.js";

const CALLERS = [display, events, frames, keyboard, pads, pictures, place, replays, socket, sound, storage, tabs];

function whatBrowserLacks() {
    if (typeof WebAssembly !== "object") {
        return "Riposte needs WebAssembly, which this browser lacks or has switched off, as a lockdown mode does.";
    }
    if (typeof BigInt64Array !== "function" || typeof ResizeObserver !== "function") {
        return "This browser is too old for Riposte. Please update it, or use a recent Chrome, Firefox or Safari.";
    }
    // The same settings as SDL will ask for, since a canvas keeps its first context.
    if (!canvas.getContext("webgl", { alpha: false, depth: false, antialias: false })) {
        return "Riposte needs WebGL, which this browser has switched off. Turn on hardware acceleration in its settings.";
    }
    return "";
}

/**
 * @param {WebAssembly.Module} program
 * @returns {Promise<Game>}
 */
function instantiate(program) {
    return new Promise((resolve, reject) => createGame({
        canvas,
        getRandomValue: () => crypto.getRandomValues(new Uint32Array(1))[0], // For libsodium.
        calls: Object.assign({}, ...CALLERS.map((caller) => caller.calls)),
        /** @param {WebAssembly.Imports} imports @param {(instance: WebAssembly.Instance) => void} take */
        instantiateWasm(imports, take) {
            WebAssembly.instantiate(program, imports).then(take, reject);
            return {};
        },
        /** @param {string} line */
        printErr(line) {
            if (line.startsWith("riposte: ")) frames.log.last = line.slice("riposte: ".length);
            console.warn(line);
        },
    }).then(resolve, reject));
}

async function start() {
    const loading = loadProgram().then(instantiate), time = place.replayOfAddress();
    const [game, content, replay] = await Promise.all([loading, loadContent(), time && replays.fetchReplay(time, loading), loadFonts(), place.askServer()]);
    setGame(game);
    unpackContent(content, game.FS);
    tabs.announceTab();
    const words = replay || place.commandLine();
    if (!replay && place.roomOfAddress()) socket.dialEarly();
    place.guardHistory();
    storage.openStorage();
    display.watchDisplay();
    watchGraphics();
    replays.keepReplays();
    await keepPacks();
    frames.firstFrame.then(() => {
        display.fitCanvas();
        keyboard.listenToKeyboard();
        listenToPointers();
        replays.listenToDrops();
    });
    Object.assign(window, { riposte: { game, room: place.room } });
    game.callMain(words);
    if (frames.log.last) showFailure(`The game cannot start: ${frames.log.last}`);
}

const lack = whatBrowserLacks();
if (lack) {
    showFailure(lack);
} else {
    // After an upgrade, the files that an old page names are gone.
    start().catch(async (error) => (await place.refreshIfOutdated()) || showFailure(`The game could not be loaded. ${error.message ?? error}`));
}
