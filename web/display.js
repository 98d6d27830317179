// The screen: its size, filling it, keeping it awake, and losing the graphics card.
import { KEY, postKey } from "./events.js";
import { stop } from "./frames.js";
import { canvas, stage } from "./game.js";
import { reloadUnlessLooping } from "./place.js";

// The art has no more detail than this, and a phone would pay for the pixels.
const PIXEL_RATIO_MAX = 2;

let wantsFullScreen = false, wantsAwake = false;
/** @type {Promise<{release(): Promise<void>} | undefined> | undefined} */
let wakeLock;

/** A browser agrees only just after a press, so it is asked again at the next. */
function followFullScreen() {
    if (!document.fullscreenEnabled || wantsFullScreen === Boolean(document.fullscreenElement)) return;
    (wantsFullScreen ? document.documentElement.requestFullscreen({ navigationUI: "hide" }) : document.exitFullscreen()).catch(() => {});
}

/** A browser lets the lock go whenever the page is hidden. */
function followAwake() {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = wantsAwake && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

/** All textures are gone. A reload makes them again, and online it returns to the seat. */
function recoverGraphics() {
    const recover = () => document.hidden || reloadUnlessLooping() || stop("the browser keeps taking its graphics away.");
    document.addEventListener("visibilitychange", recover);
    recover();
}

/** @param {boolean} isFirstVisit */
export function watchDisplay(isFirstVisit) {
    // SDL listens only to the window, which is told of a rotation before the page has its new shape.
    new ResizeObserver(() => dispatchEvent(new UIEvent("resize"))).observe(stage);
    canvas.addEventListener("webglcontextlost", recoverGraphics);
    document.addEventListener("visibilitychange", followAwake);
    // The browser has its own ways out of full screen, and the setting follows them.
    document.addEventListener("fullscreenchange", () => wantsFullScreen && !document.fullscreenElement && !document.hidden && leaveFullScreen());
    for (const type of ["mouseup", "touchend"]) addEventListener(type, followFullScreen);
    // A phone's address bar takes much of its screen.
    if (isFirstVisit && document.fullscreenEnabled && matchMedia("(pointer: coarse)").matches) postKey(KEY.f11);
}

function leaveFullScreen() {
    wantsFullScreen = false;
    postKey(KEY.f11);
}

export const calls = {
    js_pixel_ratio: () => Math.min(devicePixelRatio, PIXEL_RATIO_MAX),
    js_has_full_screen: () => Boolean(document.fullscreenEnabled),
    /** @param {number} full */
    js_set_full_screen(full) {
        wantsFullScreen = full !== 0;
        followFullScreen();
    },
    /** @param {number} awake */
    js_keep_awake(awake) {
        if (wantsAwake === (awake !== 0)) return;
        wantsAwake = awake !== 0;
        followAwake();
    },
};
