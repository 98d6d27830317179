// Runs the game's frames: with the display while the page is seen, and by timer and socket while it is not.
import { showFailure, uncover } from "./cover.js";
import { hasEvents } from "./events.js";
import { game } from "./game.js";

// The game takes every display for one of 60 Hz. Only a longer wait than that one's is a rest.
const REST_MILLIS = 20;
const HIDDEN_PERIOD_MILLIS = 250;

let due = Infinity, runs = false, fights = false, hasGraphics = true, lastEnded = 0;

/** The game's last complaint. */
export const log = { last: "" };

export const isInFight = () => fights;

/**
 * Without them the game stands still.
 * @param {boolean} has
 */
export const setHasGraphics = (has) => (hasGraphics = has);

/** @param {string} cause */
export function stop(cause) {
    runs = false;
    showFailure(`The game has stopped: ${cause}`);
}

/** @param {number} waited For how long the display held this frame back. */
function step(waited) {
    if (!runs || !hasGraphics) return;
    try {
        due = game._frame_loop_step(waited);
    } catch (error) {
        stop(log.last || String(error));
        throw error;
    }
    if (due < 0) stop(log.last);
}

function onDisplayFrame() {
    requestAnimationFrame(onDisplayFrame);
    const now = performance.now();
    if (hasEvents() || due - now < REST_MILLIS) step(now - lastEnded);
    lastEnded = performance.now();
}

/** A hidden page gets no frames and few timers, but its messages come as ever, and so it keeps its connection. */
export function stepIfHidden() {
    if (document.hidden && performance.now() >= due) step(0);
}

/** Safari lets a page copy, open its keyboard or fill the screen only from within a tap, so a menu answers at once. */
export function answerGesture() {
    if (!fights) step(0);
}

/** @type {() => void} */
let onFirstFrame = () => {};

/**
 * Resolves when the game has drawn.
 * @type {Promise<void>}
 */
export const firstFrame = new Promise((resolve) => (onFirstFrame = resolve));

export const calls = {
    js_frames_start() {
        runs = true;
        due = 0;
        requestAnimationFrame(onDisplayFrame);
        setInterval(stepIfHidden, HIDDEN_PERIOD_MILLIS);
        firstFrame.then(() => runs && uncover());
    },
    /**
     * The game says this in every frame once its window is open.
     * @param {number} fightsNow
     */
    js_frames_note_fight(fightsNow) {
        fights = fightsNow !== 0;
        onFirstFrame();
    },
};
