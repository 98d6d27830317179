// The queue of what the player did, which the game empties at each frame. See client/platform/web/js_client_calls.h.
import { game } from "./game.js";

const KINDS = /** @type {const} */ ([
    "keyDown", "keyRepeat", "keyUp", "mouseDown", "mouseMove", "mouseUp", "fingerDown", "fingerMove", "fingerUp",
    "text", "composition", "file", "graphicsRestored",
]);

/**
 * @typedef {typeof KINDS[number]} Kind
 * @typedef {{kind: Kind, at?: number, code?: number, character?: number, modifiers?: number, x?: number, y?: number,
 *            text?: string}} PlayerEvent
 */

/** SDL's numbers. */
export const KEY = { v: 25, enter: 40, escape: 41, backspace: 42, f11: 68 };
export const MODIFIER = { shift: 0x1, control: 0x40, alt: 0x100, altGraph: 0x200, meta: 0x400, numLock: 0x1000 };

/** @type {PlayerEvent[]} */
const queue = [];

/**
 * Without `at`, it happened now.
 * @param {PlayerEvent} event
 */
export function post(event) {
    const now = performance.now();
    queue.push({ ...event, at: Math.min(event.at ?? now, now) });
}

/**
 * Presses a key for the player, and lets it go.
 * @param {number} code
 */
export function postKey(code, modifiers = 0) {
    post({ kind: "keyDown", code, modifiers });
    post({ kind: "keyUp", code });
}

export const hasEvents = () => queue.length > 0;

export const calls = {
    /** @param {number} out @param {number} text @param {number} size */
    js_event_take(out, text, size) {
        const event = queue.shift();
        if (!event) return false;
        const numbers = [KINDS.indexOf(event.kind), event.at, event.code, event.character, event.modifiers, event.x, event.y];
        game.HEAPF64.set(numbers.map((number) => number ?? 0), out / 8);
        game.stringToUTF8(event.text ?? "", text, size);
        return true;
    },
};
