// Opens the link in Chromium, and says when it has seen the fight won.
import { Player, startChromium } from "../web/rig.js";

const link = process.argv[2];
const browser = await startChromium(`--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${new URL(link).hostname}`);
const player = await Player.open(await browser.newContext({ viewport: { width: 480, height: 270 } }), link);
await player.reach("Victory");
await browser.close();
if (player.errors.length) throw new Error(player.errors.join("\n"));
console.log("Victory");
