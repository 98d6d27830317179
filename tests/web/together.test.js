// Browsers, a desktop window and a bot in the same rooms of a real server.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { DESKTOP, HOST, LONG, PHONE, Player, ROOT, SHORT_FIGHT, fillNoPixels, startChromium, startDisplay, startFirefox, startProgram, startServer, until } from "./rig.js";

let chromium, display;
before(async () => ([chromium, display] = await Promise.all([startChromium(), startDisplay()])));
after(() => Promise.all([chromium.close(), display.stop()]));

async function serverFor(t) {
    const server = await startServer("--content", SHORT_FIGHT);
    t.after(server.stop);
    return server;
}

// Prediction covers any lag up to 400 ms. On a busy machine the page or the server can stand still for longer, and the
// server then plays for the page. So the page notes each such stall, and counts the ticks that were clear of them.
function countSteadyTicks() {
    const STALL_MILLIS = 250, RECOVERY_MILLIS = 1500;
    const last = { frame: 0, message: 0, played: 0, mispredicted: 0 }, steady = (window.steady = { played: 0, mispredicted: 0 });
    let steadyFrom = 0;
    const note = (kind) => {
        const now = performance.now();
        if (now - Math.min(last.frame, last.message) > STALL_MILLIS) steadyFrom = now + RECOVERY_MILLIS;
        last[kind] = now;
        const { ticksPlayed: played = 0, ticksMispredicted: mispredicted = 0 } = window.riposte?.room ?? {};
        if (now > steadyFrom) {
            steady.played += played - last.played;
            steady.mispredicted += mispredicted - last.mispredicted;
        }
        Object.assign(last, { played, mispredicted });
    };
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            this.addEventListener("message", () => note("message"));
        }
    };
    const onFrame = () => (note("frame"), requestAnimationFrame(onFrame));
    onFrame();
}

const steadyTicksOf = (player) => player.ask(() => window.steady);

async function visit(t, device, link, prepare) {
    const context = await chromium.newContext(device);
    t.after(() => context.close());
    await context.addInitScript(fillNoPixels);
    await context.addInitScript(countSteadyTicks);
    return Player.open(context, link, prepare);
}

async function openPrivateRoom(player) {
    await player.reach("Title");
    await player.openRooms();
    await player.press("ArrowRight", "Enter");
    await player.reach("Lobby");
    return player.page.url();
}

async function playToResult(t, player, act) {
    await player.reach("Fight");
    const before = await player.room();
    while ((await player.screen()) === "Fight") await act();
    await player.reach("Victory", "Defeat");
    await player.assertAgreesWithServer(before.ticksCompared + 300);
    await until("five steady seconds", async () => (await steadyTicksOf(player)).played >= 300);
    const counts = { ...(await player.room()), steady: await steadyTicksOf(player) };
    t.diagnostic(JSON.stringify(counts));
    assert.equal(counts.steady.mispredicted, 0, JSON.stringify(counts));
}

async function useKeys(player) {
    await player.page.keyboard.down("d");
    for (const key of ["Space", "j", "k"]) {
        await player.press(key);
        await player.frames(3);
    }
    await player.page.keyboard.up("d");
}

// What the server saw a player do, which it logs as they leave.
async function deedsOf(server, name, id = name) {
    await startProgram("riposte-server", ["admin", "kick", id, "--data-dir", server.folder]).ended;
    const line = await until(`${name} to leave`, () => server.log.match(`${name} left room \\w+: (.*)`)?.[1]);
    return Object.fromEntries(line.split(" ").map((pair) => pair.split("=")));
}

test("a desktop page, a phone, a window and a bot share a room and reach a result", async (t) => {
    const server = await serverFor(t);
    const desktop = await visit(t, DESKTOP, server.link);
    const link = await openPrivateRoom(desktop);
    assert.match(link, /\/[A-Z0-9]{10}#[a-z0-9]{20}$/);
    assert.equal(await desktop.ask(() => isSecureContext), false);

    const phone = await visit(t, PHONE, link);
    await phone.reach("Lobby");
    assert.equal((await phone.room()).seat, 1);
    await phone.tapMenu(310, -45);
    await phone.reach("Name");
    assert.equal(await phone.ask(() => document.activeElement.id), "field");
    await phone.press(...Array("Player 2".length).fill("Backspace"));
    await phone.page.keyboard.insertText("Zoë");
    await phone.press("Enter");
    await until("the new name", () => server.log.includes("Player 2 is now Zoë"));

    const invite = link.replace(HOST, "127.0.0.1");
    const window = startProgram("riposte", [invite, "--autoplay", "--name", "Window", "--size", "426x240"], { DISPLAY: display.name, SDL_AUDIODRIVER: "dummy" });
    const bot = startProgram("riposte-bot", ["join", invite, "--bots", 1, "--json"]);
    t.after(() => Promise.all([window.stop(), bot.stop()]));
    await until("four players", () => server.log.match(/ joined room/g).length === 4);

    await desktop.press("Enter");
    await Promise.all([
        playToResult(t, desktop, () => useKeys(desktop)),
        playToResult(t, phone, async () => {
            await phone.swipe(480, 200, 0, -70);
            await phone.frames(3);
            await phone.swipe(480, 130, 0, 70);
            await phone.frames(3);
        }),
    ]);
    assert.deepEqual(await bot.ended, [0, null], bot.log);
    assert.equal(JSON.parse(bot.out).runs, 1);
    assert.deepEqual([...desktop.errors, ...phone.errors], []);

    const [byKeys, byTouch, byWindow] = await Promise.all(["Player", "Zoë", "Window"].map((name) => deedsOf(server, name)));
    assert.ok(byKeys.strafed > 0 && byKeys.jumps > 0, JSON.stringify(byKeys));
    assert.ok(byTouch.jumps > 0 && byTouch.slashes > 0, JSON.stringify(byTouch));
    assert.ok(byWindow.strafed > 0, JSON.stringify(byWindow));
});

test("a stalled page still agrees with the server, and one whose rules differ by one bit does not", async (t) => {
    const player = await visit(t, DESKTOP, (await serverFor(t)).link);
    await openPrivateRoom(player);
    await player.press("Enter");
    await player.reach("Fight");
    await player.page.keyboard.down("a");
    await player.frames(2);
    await player.ask(() => { for (const end = performance.now() + 1500; performance.now() < end; ); });
    await player.page.keyboard.up("a");
    await player.assertAgreesWithServer((await player.room()).ticksCompared + 60);

    // The game holds gravity as a float, in units a tick a tick.
    const { jump } = JSON.parse(fs.readFileSync(`${ROOT}/assets/player.json`));
    await player.page.evaluate((gravity) => {
        const { HEAPF32: floats, HEAP32: bits } = riposte.game;
        for (let at = 0; (at = floats.indexOf(gravity, at + 1)) > 0; ) bits[at]++;
    }, Math.fround(Math.fround(jump.released_gravity / 60) / 60));
    await until("a tick to diverge", async () => (await useKeys(player), (await player.room()).ticksDiverged > 0));
    await until("a steady tick to be mispredicted", async () => {
        if ((await player.screen()) === "Defeat") await player.press("Enter");
        await useKeys(player);
        return (await steadyTicksOf(player)).mispredicted > 0;
    });
});

test("a reload and a cut connection each return to the seat and a lost context keeps it, though another tab holds one too", LONG, async (t) => {
    const server = await serverFor(t);
    const first = await visit(t, DESKTOP, server.link, (page) => page.addInitScript(() => {
        window.WebSocket = class extends WebSocket {
            constructor(url) {
                super(url);
                window.lastSocket = this;
            }
        };
    }));
    const link = await openPrivateRoom(first);
    const second = await Player.open(first.page.context(), link);
    await second.reach("Lobby");
    assert.equal((await second.room()).seat, 1);
    await second.page.setViewportSize({ width: 240, height: 240 });
    await first.press("Enter");
    await first.reach("Fight");

    const upsets = [
        () => first.page.reload(),
        () => first.ask(() => window.lastSocket.close()),
    ];
    for (const [index, upset] of upsets.entries()) {
        await upset();
        await until("the player's return", () => server.log.match(/ rejoined room/g)?.length > index);
        await first.reach("Fight", "Defeat");
        assert.equal((await first.room()).seat, 0);
        assert.equal(first.page.url(), link);
    }
    assert.equal(server.log.match(/ joined room/g).length, 2);

    await first.loseGraphics();
    const restored = await first.room();
    await until("ticks with the new context", async () => (await first.room()).ticksPlayed > restored.ticksPlayed + 30);
    assert.equal((await first.room()).seat, 0);

    // A hidden tab gets no frames from the display, and plays on all the same.
    await first.ask(() => {
        window.requestAnimationFrame = () => 0;
        Object.defineProperties(document, { hidden: { value: true }, visibilityState: { value: "hidden" } });
        document.dispatchEvent(new Event("visibilitychange"));
    });
    const { ticksPlayed } = await first.room();
    await until("ticks in a hidden tab", async () => (await first.room()).ticksPlayed > ticksPlayed + 60);
    assert.deepEqual([...first.errors, ...second.errors], []);
});

test("Firefox joins by a link and plays", async (t) => {
    const server = await serverFor(t);
    const leader = await visit(t, DESKTOP, server.link);
    const link = await openPrivateRoom(leader);
    const firefox = startFirefox(display, link);
    t.after(firefox.stop);
    await firefox.xdotool("windowfocus", await until("the lobby", () => firefox.windowNamed("^Riposte - Lobby")));
    t.after(startProgram("riposte-bot", ["join", link.replace(HOST, "127.0.0.1"), "--bots", 2]).stop);
    await until("four players", () => server.log.match(/ joined room/g).length === 4);
    await leader.press("Enter");
    await until("the fight", () => firefox.windowNamed("^Riposte - Fight"));
    await until("a result", async () => {
        await firefox.xdotool("keydown", "d", "key", "--delay", 150, "w", "j", "keyup", "d");
        return firefox.windowNamed("^Riposte - (Victory|Defeat)");
    });
    const deeds = await deedsOf(server, "Player 2", `${(await leader.room()).code}/1`);
    assert.ok(deeds.strafed > 0 && deeds.jumps > 0, JSON.stringify(deeds));
    assert.doesNotMatch(firefox.out, /Z (warning|error): |JavaScript error: http/);
});
