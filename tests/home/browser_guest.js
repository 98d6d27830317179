// Opens the link in Chromium, and says how the fight ended.
import { Player, startChromium } from "../web/rig.js";

const link = process.argv[2];
const browser = await startChromium(`--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${new URL(link).hostname}`);
const context = await browser.newContext({ viewport: { width: 480, height: 270 } });
// Without a graphics card, filling pixels would starve the page's connection and every other case.
await context.addInitScript(() => (WebGLRenderingContext.prototype.drawArrays = () => {}));
const player = await Player.open(context, link);
await player.reach("Victory", "Defeat", "Problem");
console.log(await player.screen());
await browser.close();
if (player.errors.length) throw new Error(player.errors.join("\n"));
