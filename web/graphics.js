// The WebGL context: not waiting for it, and getting it back when a phone that is short of memory has taken it.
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
    const gl = /** @type {WebGLRenderingContext} */ (canvas.getContext("webgl")), control = gl.getExtension("WEBGL_lose_context");
    // SDL asks this at every change of target, and each answer waits for the graphics card to catch up. Its targets
    // are single RGBA textures, which WebGL promises to be complete.
    gl.checkFramebufferStatus = () => gl.FRAMEBUFFER_COMPLETE;
    canvas.addEventListener("webglcontextlost", (event) => {
        event.preventDefault(); // Asks the browser to restore it. One that a script took needs the next line too.
        setTimeout(() => control?.restoreContext());
        awaitGraphics();
    });
    canvas.addEventListener("webglcontextrestored", resume);
}
