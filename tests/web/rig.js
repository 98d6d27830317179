// Starts real browsers, servers and games for the tests and the benchmark. Run these under tests/web/isolated.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const ROOT = path.resolve(import.meta.dirname, "../..");
// One small boss, which fights for six seconds and then falls to a few blows.
export const SHORT_FIGHT = `${ROOT}/tests/web/content`;
export const SITE = `${ROOT}/build/web/site`;
const PROGRAMS = process.env.PROGRAMS_FOLDER ?? `${ROOT}/build/release/bin`;

// A name that is not localhost makes the page an insecure one, as a friend's is.
export const HOST = "game.test";
export const PATIENCE = 1000 * Number(process.env.PATIENCE_SECONDS ?? 120);
export const LONG = { skip: Boolean(process.env.BRIEF) }; // For a test that `test-web --brief` leaves out.
export const DESKTOP = { viewport: { width: 800, height: 450 } };
export const PHONE = { viewport: { width: 640, height: 300 }, deviceScaleFactor: 1, hasTouch: true, isMobile: true };

const isIsolated = Object.keys(os.networkInterfaces()).every((name) => name === "lo" || name === "test-lan");
if (!isIsolated) throw new Error("run this under tests/web/isolated");

const scratch = fs.mkdtempSync(`${os.tmpdir()}/riposte-web-`);
const children = new Set();
process.on("exit", () => {
    children.forEach((child) => child.kill("SIGKILL"));
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
export const newFolder = () => fs.mkdtempSync(`${scratch}/`);

function onPath(name) {
    const found = process.env.PATH.split(":").map((folder) => `${folder}/${name}`).find(fs.existsSync);
    if (!found) throw new Error(`${name} is not installed`);
    return found;
}

export async function until(what, condition) {
    for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(25)) {
        const value = await condition();
        if (value) return value;
    }
    throw new Error(`gave up waiting for ${what}`);
}

function start(program, words, env = {}) {
    const child = spawn(program, words.map(String), { env: { ...process.env, HOME: newFolder(), XDG_CONFIG_HOME: "", XDG_DATA_HOME: "", ...env } });
    const started = { out: "", log: "", ended: once(child, "close"), stop: () => (child.kill(), started.ended) };
    child.stdout.on("data", (text) => (started.out += text));
    child.stderr.on("data", (text) => (started.log += text));
    children.add(child);
    return started;
}

export const startProgram = (name, words, env) => start(`${PROGRAMS}/${name}`, words, env);

export async function startDisplay() {
    const display = start("Xvfb", ["-displayfd", 1, "-nolisten", "tcp", "-screen", 0, "1280x720x24"]);
    return Object.assign(display, { name: `:${await until("Xvfb", () => display.out.match(/\d+(?=\n)/)?.[0])}` });
}

let lastPort = 7500;

export async function startServer(...words) {
    const port = ++lastPort, folder = newFolder();
    const server = startProgram("riposte-server", ["--bind", "127.0.0.1", "--port", port, "--http", "off", "--drain-seconds", 0,
        "--name", "Test server", "--data-dir", folder, ...words]);
    await until("the server", () => fetch(`http://127.0.0.1:${port}/version.txt`).then((answer) => answer.ok, () => false));
    return Object.assign(server, { port, folder, link: `http://${HOST}:${port}/` });
}

// The plainest of hosts: under a sub-path, with no types and no compression. `replaced` lays files over the site's.
export async function startStaticHost(replaced = {}) {
    const server = http.createServer((request, answer) => {
        const name = new URL(request.url, "http://host").pathname.replace(/^\/games\/riposte\//, "") || "index.html";
        if (name.endsWith(".html")) answer.setHeader("Content-Type", "text/html");
        if (name.endsWith(".svg")) answer.setHeader("Content-Type", "image/svg+xml");
        if (replaced[name]) return answer.end(replaced[name]());
        fs.readFile(`${SITE}/${name}`, (error, data) => answer.writeHead(error ? 404 : 200).end(data));
    });
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    return `http://${HOST}:${server.address().port}/games/riposte/`;
}

export function startChromium(...flags) {
    return chromium.launch({
        executablePath: onPath("chromium"),
        args: ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
            "--no-proxy-server", `--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND`, ...flags],
    });
}

const FIREFOX_SETTINGS = {
    "network.dns.localDomains": HOST, "network.proxy.type": 0, "network.manage-offline-status": false,
    "network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false,
    "dom.security.https_first": false, "browser.aboutwelcome.enabled": false, "browser.preonboarding.enabled": false,
    "termsofuse.bypassNotification": true, "datareporting.policy.dataSubmissionEnabled": false,
    "browser.shell.checkDefaultBrowser": false, "webgl.force-enabled": true, "devtools.console.stdout.content": true,
};

// Playwright drives only its own build of Firefox, so this one gets a window and real keys.
export function startFirefox(display, link) {
    const profile = newFolder(), env = { DISPLAY: display.name };
    fs.writeFileSync(`${profile}/user.js`,
        Object.entries(FIREFOX_SETTINGS).map((setting) => `user_pref(${JSON.stringify(setting).slice(1, -1)});\n`).join(""));
    const firefox = start("firefox-esr", ["--no-remote", "--profile", profile, "--width", 640, "--height", 440, link], env);
    const xdotool = async (...words) => {
        const tool = start("xdotool", words, env);
        await tool.ended;
        return tool.out.trim();
    };
    return Object.assign(firefox, { xdotool, windowNamed: (pattern) => xdotool("search", "--onlyvisible", "--name", pattern) });
}

// Without a graphics card, filling pixels starves every player, and the server then plays for those who fall behind.
// So pages that share a room make every call but the last. page.test.js and Firefox draw in full.
export function fillNoPixels() {
    WebGLRenderingContext.prototype.drawArrays = WebGLRenderingContext.prototype.clear = () => {};
}

// One tab, as a player handles it.
export class Player {
    errors = [];

    static async open(context, link, prepare) {
        const player = new Player();
        const page = (player.page = await context.newPage());
        page.setDefaultTimeout(PATIENCE);
        page.on("pageerror", (error) => player.errors.push(error.stack));
        // The game's own warnings come as the console's.
        page.on("console", (line) => (line.type() === "error" || /Z (warning|error): /.test(line.text())) && player.errors.push(line.text()));
        await prepare?.(page);
        await page.goto(link);
        return player;
    }

    // A page that is reloading has no answer.
    ask = (question, value) => this.page.evaluate(question, value).catch(() => undefined);
    room = () => this.ask(() => window.riposte?.room);
    screen = () => this.ask(() => (document.getElementById("cover").hidden ? document.title.replace(/^Riposte( - )?/, "") || "Title" : ""));
    stored = (name) => this.ask((file) => JSON.parse(Object.entries(JSON.parse(localStorage["riposte/files"])).find(([path]) => path.endsWith(file))[1]), name);
    frames = (count) => this.page.evaluate(async (left) => { while (left--) await new Promise(requestAnimationFrame); }, count);

    async reach(...screens) {
        try {
            await until(screens.join(" or "), async () => {
                if (this.errors.length) throw new Error("the page has failed");
                return screens.includes(await this.screen());
            });
        } catch (error) {
            const message = await this.ask(() => document.getElementById("message").textContent);
            throw new Error(`${error.message}, at "${await this.screen()}" (${message}) ${this.errors}`);
        }
    }

    // A stalled page mispredicts, and that depends on the machine. Whether it computes what the server does, does not.
    async assertAgreesWithServer(leastTicks) {
        await until(`${leastTicks} ticks to be compared`, async () => (await this.room()).ticksCompared >= leastTicks);
        const room = await this.room();
        assert.equal(room.ticksDiverged, 0, JSON.stringify(room));
    }

    // Resolves once the page has a new context.
    loseGraphics = () => this.page.evaluate(() => new Promise((resolve) => {
        canvas.addEventListener("webglcontextrestored", () => resolve());
        canvas.getContext("webgl").getExtension("WEBGL_lose_context").loseContext();
    }));

    // From the title.
    async openRooms() {
        await this.press("ArrowDown", "ArrowDown", "Enter");
        await this.reach("Rooms");
    }

    async press(...keys) {
        for (const key of keys) await this.page.keyboard.press(key);
    }

    // The game lays its menus out on a page of 720 by 720 around the screen's middle.
    placeInMenu(x, y) {
        const { width, height } = this.page.viewportSize(), scale = Math.min(width, height) / 720;
        return [width / 2 + x * scale, height / 2 + y * scale];
    }

    tapMenu = (x, y) => this.page.touchscreen.tap(...this.placeInMenu(x, y));
    clickMenu = (x, y) => this.page.mouse.click(...this.placeInMenu(x, y));

    async swipe(x, y, dx, dy) {
        this.devtools ??= await this.page.context().newCDPSession(this.page);
        const touch = (type, touchPoints) => this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
        await Promise.all([touch("touchStart", [{ x, y }]), touch("touchMove", [{ x: x + dx, y: y + dy }]), touch("touchEnd", [])]);
    }
}
