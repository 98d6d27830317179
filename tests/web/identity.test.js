// A browser's identity, as a real server logs it and bans it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, Player, SHORT_FIGHT, startChromium, startProgram, startServer, until } from "./rig.js";

test("a browser is known again after a reload, and its ban spares another at that address", async (t) => {
    const [server, chromium] = await Promise.all([startServer("--content", SHORT_FIGHT, "--log-format", "json"), startChromium()]);
    t.after(() => Promise.all([server.stop(), chromium.close()]));
    const events = (name) => server.log.split("\n").slice(0, -1).map((line) => JSON.parse(line)).filter((line) => line.event === name);
    startProgram("riposte-bot", ["join", `127.0.0.1:${server.port}`, "--bots", 1, "--skill", "idle"]);
    const { room } = await until("the bot's room", () => events("join")[0]);

    const pest = await Player.open(await chromium.newContext(DESKTOP), server.link + room);
    const { identity } = await until("the browser to join", () => events("join")[1]);
    await until("its key to be stored", async () => (await pest.stored("online.json"))?.host_secret);
    await startProgram("riposte-server", ["admin", "ban", identity, "--data-dir", server.folder]).ended;
    await until("its seat to be freed", () => events("leave").some((line) => line.identity === identity));
    await pest.page.goto("about:blank");
    await pest.page.goto(server.link + room);
    assert.equal((await until("it to be refused", () => events("refusal")[0])).identity, identity);

    await Player.open(await chromium.newContext(DESKTOP), server.link + room);
    assert.notEqual((await until("the other to join", () => events("join")[2])).identity, identity);
});
