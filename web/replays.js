// Keeps the last runs in IndexedDB, and passes replays to and from the player's own files.
import { showWarning } from "./cover.js";
import { post } from "./events.js";
import { game, textAt } from "./game.js";
import { keepFolder } from "./kept_folder.js";
import { DATA_FOLDER } from "./storage.js";

const OPENED_FOLDER = "/tmp/opened", OPENED_SIZE_MAX = 256 << 20;

/** The game does not wait for this. */
export const keepReplays = () => keepFolder({
    folder: `${DATA_FOLDER}/replays`, database: "riposte", table: "replays",
    complaint: "This browser has no room for replays. Save one as a file to keep it.",
});

/**
 * Resolves to its path among the game's files, once there are any; or to "" if the server has no such file.
 * @param {string} name
 * @param {Promise<Game>} loading
 */
async function fetchFile(name, loading) {
    const answer = await fetch(`replays/${name}`);
    if (answer.status === 404) return "";
    if (!answer.ok) throw new Error("The server cannot give that replay just now.");
    const bytes = new Uint8Array(await answer.arrayBuffer()), { FS } = await loading;
    const path = `${OPENED_FOLDER}/${name.split("/").pop()}`;
    FS.mkdirTree(OPENED_FOLDER);
    FS.writeFile(path, bytes);
    return path;
}

/**
 * Resolves to the command line that plays it, with the art and sound of the server's packs.
 * @param {string} time
 * @param {Promise<Game>} loading
 */
export async function fetchReplay(time, loading) {
    const replay = await fetchFile(`${encodeURIComponent(time)}.riposte`, loading);
    if (!replay) throw new Error("This server no longer shows that replay.");
    const count = Number(await fetch("replays/packs/count").then((answer) => answer.text())) || 0;
    const words = [`--replay=${replay}`];
    for (let index = 0; index < count; index++) {
        const pack = await fetchFile(`packs/${index}.rpack`, loading);
        if (pack) words.push(`--content=${pack}`);
    }
    return words;
}

/** @param {File | undefined} file */
async function open(file) {
    if (!file) return;
    if (file.size > OPENED_SIZE_MAX) return showWarning(`${file.name} is too large to be a replay or a pack.`);
    const path = `${OPENED_FOLDER}/${file.name.slice(-60)}`;
    game.FS.mkdirTree(OPENED_FOLDER);
    game.FS.writeFile(path, new Uint8Array(await file.arrayBuffer()));
    post({ kind: "file", text: path });
}

export function listenToDrops() {
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        open(event.dataTransfer?.files[0]);
    });
}

// It outlives the dialog: a browser may collect an element that nothing holds, and the choice is then lost.
const chooser = Object.assign(document.createElement("input"), { type: "file" });
chooser.onchange = () => open(chooser.files?.[0]);

export const calls = {
    /** @param {number} pointer */
    js_download(pointer) {
        const path = textAt(pointer), href = URL.createObjectURL(new Blob([game.FS.readFile(path)]));
        Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60000);
    },
    js_ask_for_replay() {
        chooser.value = ""; // Or the same file could not be chosen again.
        chooser.click();
    },
};
