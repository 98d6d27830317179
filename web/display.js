// The screen: its size, filling it, and keeping it awake.
import { hideWarning, showWarning } from "./cover.js";
import { KEY, post, postKey } from "./events.js";
import { isInFight } from "./frames.js";
import { stage } from "./game.js";

// The art has no more detail than this, and a phone would pay for the pixels.
const PIXEL_RATIO_MAX = 2;

const PHONE_SIDE_MAX = 500, TURN_CHECK_MILLIS = 1000;

const usesFingers = matchMedia("(pointer: coarse)").matches;
const isPhone = usesFingers && Math.min(screen.width, screen.height) <= PHONE_SIDE_MAX;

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

function followLeavingFullScreen() {
    // A phone leaves it for every call and message, and returns at the next touch.
    if (!wantsFullScreen || document.fullscreenElement || usesFingers) return;
    wantsFullScreen = false;
    postKey(KEY.f11);
}

function suggestTurning() {
    const watch = setInterval(() => {
        if (!isInFight() || innerWidth > innerHeight) return;
        showWarning("Turn your phone sideways to see the whole fight.");
        matchMedia("(orientation: landscape)").addEventListener("change", hideWarning, { once: true });
        clearInterval(watch);
    }, TURN_CHECK_MILLIS);
}

/** SDL listens only to the window, which is told of a rotation before the page has its new shape. */
export function fitCanvas() {
    new ResizeObserver(() => dispatchEvent(new UIEvent("resize"))).observe(stage);
}

export function watchDisplay() {
    document.addEventListener("visibilitychange", followAwake);
    // The browser has its own ways out of full screen, and the setting follows them.
    document.addEventListener("fullscreenchange", followLeavingFullScreen);
    for (const type of ["mouseup", "touchend"]) addEventListener(type, followFullScreen);
    if (isPhone) suggestTurning();
    // A touch outside the window, so that the game's prompts are for fingers from the start.
    if (usesFingers) for (const kind of /** @type {const} */ (["fingerDown", "fingerUp"])) post({ kind, x: -1, y: -1 });
}

export const calls = {
    js_pixel_ratio: () => Math.min(devicePixelRatio, PIXEL_RATIO_MAX),
    js_is_phone: () => isPhone,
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
