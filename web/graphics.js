// Losing the graphics card and getting it back, as a phone does when it is short of memory.
import { hideWarning, showWarning } from "./cover.js";
import { KEY, post, postKey } from "./events.js";
import { isInFight, setHasGraphics, stop } from "./frames.js";
import { canvas } from "./game.js";
import { reloadUnlessLooping, room } from "./place.js";

const PATIENCE_SECONDS = 10;

let waiting = 0;

/** If the browser never gives them back, a reload is left. Online, that returns to the seat. */
function awaitGraphics() {
    let secondsSeen = 0;
    setHasGraphics(false);
    showWarning("Waiting for the browser to give the picture back.");
    waiting = setInterval(() => {
        if (document.hidden || ++secondsSeen !== PATIENCE_SECONDS) return;
        if (!reloadUnlessLooping()) stop("the browser keeps taking its graphics away.");
    }, 1000);
}

function resume() {
    clearInterval(waiting);
    hideWarning();
    post({ kind: "graphicsRestored" });
    if (isInFight() && !room.code) postKey(KEY.escape); // A solo fight waits in its menu.
    setHasGraphics(true);
}

export function watchGraphics() {
    const control = canvas.getContext("webgl")?.getExtension("WEBGL_lose_context");
    canvas.addEventListener("webglcontextlost", (event) => {
        event.preventDefault(); // Asks the browser to restore it. One that a script took needs the next line too.
        setTimeout(() => control?.restoreContext());
        awaitGraphics();
    });
    canvas.addEventListener("webglcontextrestored", resume);
}
