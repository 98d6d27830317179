// What the browser game costs, as rows for docs/measurements.md. `scripts/bench web` runs it.
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { HOST, Player, startChromium, startProgram, startServer, until } from "./rig.js";

const SECONDS = Number(process.argv[2] ?? 20), VISITS = 3;
const BYTES_A_MILLI = 20e6 / 8 / 1000, ROUND_TRIP_MILLIS = 50, SLOWDOWN = 4;
const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };

const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

// One line that all connections share, the WebSocket included. A new connection costs a round trip, as TCP's does.
async function slowLine(port) {
    const line = { bytesDown: 0 }, freeAt = { up: 0, down: 0 };
    const carry = (from, to, way, opensAt) => {
        let delivered = Promise.resolve();
        const later = (at, act) => (delivered = delivered.then(() => sleep(at - performance.now())).then(act));
        from.on("data", (data) => {
            if (way === "down") line.bytesDown += data.length;
            freeAt[way] = Math.max(freeAt[way], performance.now()) + data.length / BYTES_A_MILLI;
            later(Math.max(freeAt[way], opensAt) + ROUND_TRIP_MILLIS / 2, () => to.write(data));
        });
        from.on("close", () => later(0, () => to.destroy())).on("error", () => {});
    };
    const relay = net.createServer({ noDelay: true }, (browser) => {
        const server = net.connect({ port, host: "127.0.0.1", noDelay: true });
        carry(browser, server, "up", performance.now() + ROUND_TRIP_MILLIS);
        carry(server, browser, "down", 0);
    });
    await once(relay.listen(0, "127.0.0.1"), "listening");
    return Object.assign(line, { link: `http://${HOST}:${relay.address().port}/` });
}

// Three bots, who are fighting by the time that the page comes.
async function fightOfBots() {
    const server = await startServer();
    const bots = startProgram("riposte-bot", ["join", `127.0.0.1:${server.port}`, "--bots", 3, "--players", 3, "--skill", "average", "--seconds", 3600]);
    const code = await until("the bots' room", () => server.log.match(/room (\w+) opened/)?.[1]);
    return { server, code, stop: () => Promise.all([bots.stop(), server.stop()]) };
}

// The page times itself, from the click to the title that it gives the fight.
const noteArrival = () => new MutationObserver(() => {
    if (document.title.endsWith("Fight")) window.arrival ??= performance.now();
}).observe(document, { childList: true, subtree: true });

async function visits(chromium) {
    const first = [], second = [], bytes = [];
    for (let round = 0; round < VISITS; round++) {
        const fight = await fightOfBots(), line = await slowLine(fight.server.port), context = await chromium.newContext(PHONE);
        for (const times of [first, second]) {
            const player = await Player.open(context, line.link + fight.code, (page) => page.addInitScript(noteArrival));
            await player.reach("Fight");
            times.push(await player.ask(() => window.arrival));
            if (times === first) bytes.push(line.bytesDown);
            await player.page.goto("about:blank");
        }
        await Promise.all([context.close(), fight.stop()]);
    }
    row("First visit: bytes until the fight", `${(quantile(bytes, 0.5) / 1e6).toFixed(2)} MB`);
    row(`Click to the fight at 20 Mbit/s and 50 ms, median of ${VISITS}`,
        `${(quantile(first, 0.5) / 1000).toFixed(1)} s; ${(quantile(second, 0.5) / 1000).toFixed(1)} s on a second visit`);
}

// Frames come slowly without a graphics card, so sound and messages are also given for a sixtieth of a second.
function timeCallbacks() {
    window.work = { frames: [], other: 0 };
    const timed = (callback, note) => function (...words) {
        const began = performance.now();
        callback.apply(this, words);
        note(performance.now() - began);
    };
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => request(timed(callback, (millis) => work.frames.push(millis)));
    for (const [type, name] of [[ScriptProcessorNode, "onaudioprocess"], [WebSocket, "onmessage"]]) {
        const { set } = Object.getOwnPropertyDescriptor(type.prototype, name);
        Object.defineProperty(type.prototype, name, { set(callback) { set.call(this, timed(callback, (millis) => (work.other += millis))); } });
    }
}

// Full quality is the dearer one. The small window spares the software renderer, and changes no call of the page's.
function chooseFullQuality() {
    localStorage["riposte/files"] = JSON.stringify({ "/home/web_user/.config/riposte/settings.json": '{"version": 1, "quality": "full"}' });
}

async function frames(chromium) {
    const fight = await fightOfBots(), context = await chromium.newContext({ viewport: { width: 520, height: 240 } });
    const player = await Player.open(context, `${fight.server.link}${fight.code}?autoplay`, async (page) => {
        await page.addInitScript(timeCallbacks);
        await page.addInitScript(chooseFullQuality);
    });
    await player.reach("Fight");
    await player.press("KeyZ"); // Lets the sound begin.
    await (await context.newCDPSession(player.page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
    await sleep(2000);
    await player.ask(() => (window.work = { frames: [], other: 0 }));
    await sleep(SECONDS * 1000);
    const work = await player.ask(() => window.work), other = work.other / (60 * SECONDS);
    row(`Main-thread work a frame, with the CPU slowed ${SLOWDOWN} times`,
        `${(quantile(work.frames, 0.5) + other).toFixed(1)} ms, of which ${other.toFixed(1)} for sound and messages; ` +
        `${(quantile(work.frames, 0.95) + other).toFixed(1)} ms at the 95th percentile of ${work.frames.length} frames`);
    await fight.stop();
}

const chromium = await startChromium();
await visits(chromium);
await frames(chromium);
await chromium.close();
process.exit(0);
