// From a private win to its replay in a stranger's browser, by way of the boards.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { PHONE, Player, SHORT_FIGHT, fillNoPixels, newFolder, startChromium, startServer, until } from "./rig.js";

const NAME = "<img src=x>&amp;";

let chromium;
before(async () => (chromium = await startChromium()));
after(() => chromium.close());

function oneBlowFight() {
    const folder = newFolder();
    fs.cpSync(SHORT_FIGHT, folder, { recursive: true });
    const file = `${folder}/assets/enemies/${fs.readdirSync(`${folder}/assets/enemies`)[0]}`;
    const phases = [{ rest: "idle", choices: [{ actions: ["slam"] }] }];
    fs.writeFileSync(file, JSON.stringify({ ...JSON.parse(fs.readFileSync(file)), health: 1, phases }));
    return folder;
}

test("a published run is on the boards as text, and its link plays the replay on a phone", async (t) => {
    const server = await startServer("--content", oneBlowFight());
    t.after(server.stop);
    const context = await chromium.newContext({ viewport: { width: 320, height: 240 } });
    await context.addInitScript((name) => {
        localStorage["riposte/files"] = JSON.stringify({ "/home/web_user/.config/riposte/settings.json": JSON.stringify({ version: 1, name }) });
    }, NAME);
    await context.addInitScript(fillNoPixels);
    const leader = await Player.open(context, server.link);
    await leader.reach("Title");
    await leader.openRooms();
    await leader.press("ArrowRight", "Enter");
    await leader.reach("Lobby");
    await leader.press("Enter");
    await leader.reach("Fight");
    let step = 0;
    await until("a victory", async () => {
        if ((await leader.screen()) === "Defeat") await leader.press("Enter");
        const way = step++ % 80 < 40 ? "d" : "a";
        await leader.page.keyboard.down(way);
        await leader.press("j");
        await leader.frames(4);
        await leader.page.keyboard.up(way);
        return (await leader.screen()) === "Victory";
    });
    const boards = () => fetch(`http://127.0.0.1:${server.port}/boards`).then((answer) => answer.text());
    await until("the saved time", () => server.log.includes("best time saved"));
    assert.doesNotMatch(await boards(), /replay=/);
    await until("the published time", async () => {
        await leader.page.mouse.click(40, 17);
        await leader.frames(10);
        return /replay=/.test(await boards());
    });
    await context.close();

    const phone = await chromium.newContext({ ...PHONE, viewport: { width: 320, height: 480 } });
    t.after(() => phone.close());
    const stranger = await Player.open(phone, server.link), { page } = stranger;
    await stranger.reach("Title");
    await page.tap("text=Boards");
    assert.equal(await page.textContent("td bdi"), NAME);
    assert.equal(await stranger.ask(() => document.documentElement.scrollWidth), 320);
    await page.evaluate(() => (navigator.getGamepads = () => [{ axes: [0, -1], buttons: [] }]));
    await until("a pad to reach the link", () => stranger.ask(() => document.activeElement.textContent === "Watch"));
    await page.tap("text=Watch");
    await stranger.reach("Replay");
    await stranger.frames(5);
    assert.equal(await page.isVisible("#boards"), false);
    assert.deepEqual([...leader.errors, ...stranger.errors], []);

    await page.goto(`${server.link}?replay=2`);
    await page.waitForSelector("text=no longer shows that replay");
});
