// Two players at one page, with gamepads that the test stands in for.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, Player, SHORT_FIGHT, startChromium, startProgram, startServer, until } from "./rig.js";

const [SOUTH, START] = [0, 9];

function mockPads() {
    const padAt = (index) => ({ id: "Pad", index, connected: true, mapping: "standard", timestamp: 0, axes: [0, 0, 0, 0],
        buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) });
    const pads = [padAt(0), padAt(1)];
    navigator.getGamepads = () => pads.map((pad) => (pad.connected ? pad : null));
    window.setButton = (index, button, pressed) => {
        pads[index].buttons[button] = { pressed, value: Number(pressed) };
        pads[index].timestamp = performance.now();
    };
    window.plug = (index, connected) => {
        pads[index].connected = connected;
        dispatchEvent(Object.assign(new Event(connected ? "gamepadconnected" : "gamepaddisconnected"), { gamepad: pads[index] }));
    };
}

test("a second pad joins, gets a seat with the first, and finds its player again", async (t) => {
    const [server, chromium] = await Promise.all([startServer("--content", SHORT_FIGHT), startChromium()]);
    t.after(() => Promise.all([server.stop(), chromium.close()]));
    const player = await Player.open(await chromium.newContext(DESKTOP), server.link, (page) => page.addInitScript(mockPads));
    const set = (...values) => player.ask((given) => setButton(...given), values).then(() => player.frames(3));
    const plug = (...values) => player.ask((given) => plug(...given), values).then(() => player.frames(3));
    const tap = async (pad, button) => (await set(pad, button, true), set(pad, button, false));

    await player.reach("Title");
    await player.press("ArrowDown", "ArrowDown");
    await set(1, START, true);
    await until("the pad to join", () => player.stored("couch.json"));
    await set(1, START, false);
    await player.press("Enter");
    await player.reach("Rooms");
    await player.press("ArrowRight", "Enter");
    await player.reach("Lobby");
    await until("the second seat", () => server.log.includes("Player 2 joined room"));
    await player.press("Enter");
    await player.reach("Fight");

    await plug(1, false);
    await plug(1, true);
    const began = (await player.room()).ticksPlayed;
    while ((await player.room()).ticksPlayed < began + 150) await tap(1, SOUTH);
    await player.assertAgreesWithServer(150);

    const jumpsOf = async (name) => Number(await until(`${name} to leave`, () => server.log.match(`${name} left room .* jumps=(\\d+)`)?.[1]));
    await set(1, START, true);
    assert.ok((await jumpsOf("Player 2")) > 0);
    await startProgram("riposte-server", ["admin", "kick", "Player", "--data-dir", server.folder]).ended;
    assert.equal(await jumpsOf("Player"), 0);
});
