// The example mod reaches a browser and a window that lack its files.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { HOST, LONG, Player, ROOT, newFolder, startChromium, startDisplay, startProgram, startServer, until } from "./rig.js";

const EXAMPLE = `${ROOT}/examples/belfry`, WIDTH = 480, HEIGHT = 270;
const SEEK_TICKS = 290; // About where one jump forward leads: 5 s, less the ticks by which the picture follows.

let chromium, display;
before(async () => ([chromium, display] = await Promise.all([startChromium(), startDisplay()])));
after(() => Promise.all([chromium.close(), display.stop()]));

async function run(words, env) {
    const program = startProgram("riposte", words, env);
    assert.deepEqual(await program.ended, [0, null], program.log);
}

async function pictureOfReplay(replay, words, env) {
    const file = `${newFolder()}/picture.png`;
    await run(["--replay", replay, "--headless", "--size", `${WIDTH}x${HEIGHT}`, "--screenshot", file, "--at-tick", SEEK_TICKS, ...words], env);
    return fs.readFileSync(file);
}

// Runs in the page. Pixels are averaged in fours by fours, since WebGL and the software renderer smooth differently.
async function coarsePixels(png) {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
    const [width, height] = [image.width >> 2, image.height >> 2], sheet = new OffscreenCanvas(width, height).getContext("2d");
    sheet.imageSmoothingQuality = "high";
    sheet.drawImage(image, 0, 0, width, height);
    return [...sheet.getImageData(0, height * 0.3, width, height * 0.7).data]; // A replay's buttons lie above.
}

// The share of the second picture that has no like colour within `reach` coarse pixels to either side in the first.
async function shareUnlike(page, reach, ...pictures) {
    const [a, b] = await Promise.all(pictures.map((png) => page.evaluate(coarsePixels, png.toString("base64"))));
    const isLike = (inA, inB) => [0, 1, 2].reduce((sum, part) => sum + Math.abs(a[inA + part] - b[inB + part]), 0) <= 36;
    const shifts = Array.from({ length: 2 * reach + 1 }, (_, index) => 4 * (index - reach));
    let unlike = 0;
    for (let at = 0; at < a.length; at += 4) unlike += !shifts.some((shift) => isLike(at + shift, at));
    return unlike / (a.length / 4);
}

function watchPage() {
    window.received = 0;
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            this.addEventListener("message", ({ data }) => (window.received += data.byteLength));
        }
    };
    // Without a graphics card, filling pixels would starve the fight.
    const { drawArrays } = WebGLRenderingContext.prototype;
    WebGLRenderingContext.prototype.drawArrays = function (...given) { if (window.fills) drawArrays.apply(this, given); };
}

const packsKept = () => new Promise((resolve) => {
    indexedDB.open("riposte-packs").onsuccess = ({ target }) => {
        target.result.transaction("packs").objectStore("packs").count().onsuccess = (event) => resolve(event.target.result);
    };
});

async function openPrivateRoom(player) {
    await player.reach("Title");
    await player.openRooms();
    await player.press("ArrowRight", "Enter");
    await player.reach("Lobby");
    return player.page.url();
}

async function drop(player, file) {
    await player.ask(() => (window.fills = true)); // Before the level's backdrop is drawn, which is once.
    const choice = await player.page.evaluateHandle(([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0))], name));
        return transfer;
    }, [file.split("/").pop(), fs.readFileSync(file, "base64")]);
    await player.page.dispatchEvent("body", "drop", { dataTransfer: choice });
}

async function pictureInPage(player) {
    await player.reach("Replay");
    await player.frames(30);
    await player.press("Space", ...Array(12).fill("j"), "l");
    await player.frames(5);
    assert.deepEqual(player.errors, []);
    return player.page.screenshot();
}

test("a browser and a window without the example mod's files beat it on a server, and see what its maker does", LONG, async (t) => {
    const mods = newFolder(), pack = `${mods}/belfry.rpack`, packSize = () => fs.statSync(pack).size;
    await run(["pack", EXAMPLE, "--output", pack]);
    fs.mkdirSync(`${mods}/levels`);
    fs.writeFileSync(`${mods}/levels/campaign.json`, '{"version": 1, "levels": ["belfry"]}');
    const server = await startServer("--content", mods);
    const context = await chromium.newContext({ viewport: { width: WIDTH, height: HEIGHT } });
    t.after(() => Promise.all([server.stop(), context.close()]));
    await context.addInitScript(watchPage);

    // A page that plays by itself would not wait in a lobby of its own, so another tab opens the room and then leaves.
    const opener = await Player.open(context, server.link);
    const link = new URL(await openPrivateRoom(opener));
    assert.ok((await opener.ask(() => window.received)) > 0.9 * packSize());
    await until("the pack to be kept", () => opener.ask(packsKept));
    const invite = link.href.replace(HOST, "127.0.0.1"), home = newFolder();
    const window = startProgram("riposte", [invite, "--autoplay", "--name", "Window", "--size", "426x240"],
        { DISPLAY: display.name, SDL_AUDIODRIVER: "dummy", HOME: home });
    t.after(window.stop);

    link.search = "autoplay";
    const player = await Player.open(context, link.href);
    await player.reach("Lobby");
    assert.ok((await player.ask(() => window.received)) < 0.5 * packSize(), "the second visit fetches no pack");
    const replays = `${home}/.local/share/riposte/replays`;
    await until("the window's pack", () => fs.existsSync(`${home}/.local/share/riposte/packs`));
    await opener.press("Enter");
    await player.reach("Fight");
    await opener.page.close();
    await player.reach("Victory", "Defeat");
    assert.equal(await player.screen(), "Victory");
    await window.stop();
    assert.doesNotMatch(window.log, /stand-in|missing/);

    // One moment of that fight, as each machine draws it from what it has.
    const replay = `${replays}/${fs.readdirSync(replays)[0]}`;
    const makers = await pictureOfReplay(replay, ["--content", EXAMPLE]);
    const pictures = { window: await pictureOfReplay(replay, [], { HOME: home }), bare: await pictureOfReplay(replay, []) };
    await player.page.goto(server.link);
    await player.reach("Title", "Rejoin");
    await drop(player, replay);
    pictures.browser = await pictureInPage(player);

    // One who never played there follows the boards' link to that fight.
    const stranger = await chromium.newContext({ viewport: { width: WIDTH, height: HEIGHT } });
    t.after(() => stranger.close());
    const viewer = await Player.open(stranger, `${server.link}?replay=1`, (page) => page.route("**/replays/1.riposte", (route) => route.fulfill({ path: replay })));
    pictures.linked = await pictureInPage(viewer);

    // A viewer that has jumped there has its camera at rest and no sparks or flash, so a page's picture is only near.
    // A single missing file shows as a warning among the page's errors.
    const unlike = {};
    for (const [name, picture] of Object.entries(pictures)) unlike[name] = await shareUnlike(player.page, name === "window" ? 0 : 6, makers, picture);
    t.diagnostic(JSON.stringify(unlike));
    assert.ok(unlike.window < 0.005 && Math.max(unlike.browser, unlike.linked) < 0.15 && unlike.bare > 0.3, JSON.stringify(unlike));
});

test("a pack that is dropped on the page is played", async (t) => {
    const context = await chromium.newContext({ viewport: { width: WIDTH, height: HEIGHT } }), server = await startServer();
    t.after(() => Promise.all([server.stop(), context.close()]));
    await context.addInitScript(watchPage);
    const player = await Player.open(context, server.link);
    await player.reach("Title");
    await drop(player, `${ROOT}/tests/common/content/samples/version-1.rpack`);
    await player.reach("Levels");
    await player.press("Enter");
    await player.reach("Fight");
    assert.deepEqual(player.errors, []);
});
