// The page by itself, on a host of plain files.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { DESKTOP, PHONE, Player, SITE, newFolder, startChromium, startProgram, startServer, startStaticHost, until } from "./rig.js";

let chromium, link;
before(async () => ([chromium, link] = await Promise.all([startChromium(), startStaticHost()])));
after(() => chromium.close());

async function visit(t, device, address, prepare) {
    const context = await chromium.newContext(device);
    t.after(() => context.close());
    return Player.open(context, address, prepare);
}

const down = (count) => Array(count).fill("ArrowDown");
const messageOf = (player) => until("a message", () => player.ask(() => !document.getElementById("again").hidden && document.getElementById("message").textContent));

test("a name and a replay outlast the page, and the replay is saved, watched natively, and opened", async (t) => {
    const player = await visit(t, DESKTOP, `${link}?level=forgemaster&allies=1`);
    await player.reach("Fight");
    await player.frames(10);
    await player.press("Escape");
    await player.reach("Menu");
    await player.press(...down(3), "Enter");
    await player.reach("Title");
    await player.press(...down(2), "Enter", "ArrowRight", "Enter");
    await player.reach("Name");
    await player.press("Control+Backspace");
    await player.page.keyboard.type("Vx");
    await player.press("Backspace");
    // An input method, and then a phone that corrects the word.
    const devtools = await player.page.context().newCDPSession(player.page);
    await devtools.send("Input.imeSetComposition", { text: "ni", selectionStart: 2, selectionEnd: 2 });
    await devtools.send("Input.insertText", { text: "你teh" });
    await player.ask(() => document.getElementById("field").setSelectionRange(402, 405));
    await devtools.send("Input.insertText", { text: "the😀" });
    await player.press("Enter");
    await player.reach("Together");
    await until("the stored replay", () => player.ask(() => new Promise((resolve) => {
        indexedDB.open("riposte").onsuccess = ({ target }) => {
            target.result.transaction("replays").objectStore("replays").getAll().onsuccess = (all) => resolve(all.target.result.some(
                ({ name, bytes }) => riposte.game.FS.stat(`/home/web_user/.local/share/riposte/replays/${name}`).size === bytes.length));
        };
    })));

    await player.page.goto(link);
    await player.reach("Title");
    assert.equal((await player.stored("settings.json")).name, "V你the😀");
    await until("the replay to be read back", () => player.ask(() => riposte.game.FS.readdir("/home/web_user/.local/share/riposte/replays").length > 2));
    await player.press(...down(4), "ArrowRight", "Enter");
    await player.reach("Replays");
    const [download] = await Promise.all([player.page.waitForEvent("download"), player.press("ArrowRight", "Enter")]);
    const file = `${newFolder()}/${download.suggestedFilename()}`;
    await download.saveAs(file);
    const check = startProgram("riposte", ["--replay", file, "--headless", "--screenshot", `${file}.png`, "--at-tick", 1]);
    assert.deepEqual(await check.ended, [0, null], check.out + check.log);

    const chooser = player.page.waitForEvent("filechooser");
    await player.frames(2); // The request to catch the dialog takes another way than the click, and must arrive first.
    await player.clickMenu(0, -246);
    await (await chooser).setFiles(file);
    await player.reach("Replay");
    await player.frames(10);
    assert.deepEqual(player.errors, []);
});

test("a phone gets sound at its first touch, fills its screen when turned, and stays in a fight on Back", async (t) => {
    const player = await visit(t, { ...PHONE, viewport: { width: 320, height: 240 }, deviceScaleFactor: 3 }, `${link}?level=forgemaster`,
        (page) => page.addInitScript(() => Object.defineProperty(document, "fullscreenEnabled", { value: false })));
    await player.reach("Fight");
    const hasCanvasOf = (size) => until(`a canvas of ${size}`, async () => size === (await player.ask(() => `${canvas.width}x${canvas.height}`)));
    await hasCanvasOf("640x480");
    await player.page.setViewportSize({ width: 240, height: 320 });
    await hasCanvasOf("480x640");

    await player.ask(() => riposte.game.SDL2.audioContext.suspend());
    await player.tapMenu(100, 100);
    await until("sound", () => player.ask(() => riposte.game.SDL2.audioContext.state === "running"));
    await player.swipe(120, 300, 0, -200);
    assert.deepEqual(await player.ask(() => [scrollX, scrollY, visualViewport.scale]), [0, 0, 1]);
    await until("the advice to turn", () => player.ask(() => /sideways/.test(document.getElementById("warning").textContent)));
    await player.page.setViewportSize({ width: 320, height: 240 });
    await hasCanvasOf("640x480");
    await player.frames(2);
    assert.equal(await player.page.isVisible("#warning"), false);
    await player.ask(() => history.back());
    await player.reach("Menu");
    assert.deepEqual(player.errors, []);
});

test("a solo fight waits in its menu after a lost context, and goes on with its picture", async (t) => {
    const player = await visit(t, { viewport: { width: 320, height: 240 } }, `${link}?level=tutorial`);
    await player.reach("Fight");
    // A frame can be read only in the callback that follows the game's own.
    const countColours = () => player.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => {
        const gl = canvas.getContext("webgl"), pixels = new Uint8Array(4 * canvas.width * canvas.height);
        gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        resolve(new Set(new Uint32Array(pixels.buffer)).size);
    })));
    await player.ask(() => (window.isSamePage = true));
    for (let round = 0; round < 2; round++) {
        await player.loseGraphics();
        await player.reach("Menu");
        await player.press("Enter");
        await player.reach("Fight");
        await until("the picture", async () => (await countColours()) > 1000);
    }
    assert.equal(await player.ask(() => window.isSamePage), true);
    assert.deepEqual(player.errors, []);
});

test("a pad works the menus", async (t) => {
    const player = await visit(t, DESKTOP, link, (page) => page.addInitScript(() => {
        const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
        window.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 0, axes: [0, 0, 0, 0], buttons };
        navigator.getGamepads = () => [window.pad];
    }));
    await player.reach("Title");
    const hold = (index) => player.ask((held) => Object.assign(pad, {
        timestamp: performance.now(), buttons: pad.buttons.map((_, at) => ({ pressed: at === held, value: Number(at === held) })),
    }), index);
    const [south, east] = [0, 1];
    await player.press(...down(2));
    await player.frames(3);
    await hold(south);
    await player.reach("Together");
    await hold(east);
    await player.reach("Title");
});

test("a page from before an upgrade reloads itself, and does not do so for ever", async (t) => {
    let loads = 0;
    const page = fs.readFileSync(`${SITE}/index.html`), program = fs.readdirSync(SITE).find((name) => name.endsWith(".wasm"));
    const host = await startStaticHost({ "index.html": () => (loads++, page), "version.txt": () => "0123456789ab\n", [program]: () => "gone" });
    assert.match(await messageOf(await visit(t, DESKTOP, host)), /could not be loaded/);
    assert.equal(loads, 4);
});

test("a page that meets an upgraded server as it dials reloads itself", async (t) => {
    const server = await startServer();
    t.after(server.stop);
    const player = await visit(t, DESKTOP, server.link);
    await player.reach("Title");
    await player.page.route("**/version.txt", (route) => route.fulfill({ body: "0123456789ab\n" }));
    await Promise.all([player.page.waitForEvent("load"), player.press(...down(2), "Enter")]);
});

test("a browser that cannot run it, and a wrong link, are told why", async (t) => {
    const without = (script) => visit(t, DESKTOP, link, (page) => page.addInitScript(script));
    assert.match(await messageOf(await without(() => delete window.WebAssembly)), /needs WebAssembly/);
    assert.match(await messageOf(await without(() => (HTMLCanvasElement.prototype.getContext = () => null))), /needs WebGL/);
    assert.match(await messageOf(await visit(t, DESKTOP, `${link}?level=nowhere`)), /nowhere/);
    assert.match(await messageOf(await visit(t, DESKTOP, `${link}?level=janus&allies=9`)), /allies/);
});
