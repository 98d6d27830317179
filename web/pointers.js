// The mouse and fingers. Nothing that they do scrolls, zooms or leaves the page.
import { post } from "./events.js";
import { answerGesture } from "./frames.js";
import { field, stage } from "./game.js";

/** @param {"mouseDown" | "mouseMove" | "mouseUp"} kind @param {MouseEvent} event */
function postMouse(kind, event) {
    const box = stage.getBoundingClientRect();
    post({ kind, at: event.timeStamp, code: event.button + 1, x: event.clientX - box.left, y: event.clientY - box.top });
}

/** @param {"fingerDown" | "fingerMove" | "fingerUp"} kind @param {PointerEvent} event */
function postFinger(kind, event) {
    const box = stage.getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width, y = (event.clientY - box.top) / box.height;
    post({ kind, at: event.timeStamp, code: event.pointerId, x, y });
}

/**
 * @template {keyof WindowEventMap} Type
 * @param {Type} type @param {(event: WindowEventMap[Type]) => void} take
 */
function listen(type, take) {
    // The field's own touches bring up the keyboard and the menu that pastes.
    addEventListener(type, (event) => event.target === field && type !== "mousemove" || isOutsideGame(event) || take(event), { passive: false });
}

/** @param {Event} event */
const isOutsideGame = (event) => event.target instanceof Element && event.target.closest("#cover, a") !== null;

/** @param {Event} event */
const prevent = (event) => event.cancelable && event.preventDefault();

/** @param {PointerEvent} event */
const isFinger = (event) => event.pointerType !== "mouse";

export function listenToPointers() {
    listen("mousemove", (event) => postMouse("mouseMove", event));
    listen("mousedown", (event) => {
        prevent(event); // Or the field would lose the keyboard.
        window.focus();
        postMouse("mouseDown", event);
    });
    listen("mouseup", (event) => {
        prevent(event); // The side buttons would go back and forward.
        postMouse("mouseUp", event);
        answerGesture();
    });

    listen("pointerdown", (event) => {
        if (!isFinger(event)) return;
        prevent(event); // Or it would be repeated as the mouse.
        postFinger("fingerDown", event);
    });
    listen("pointermove", (event) => {
        // A browser holds moves back until its next frame, but keeps the time of each.
        const moves = event.getCoalescedEvents?.() ?? [];
        if (isFinger(event) && event.buttons) (moves.length ? moves : [event]).forEach((move) => postFinger("fingerMove", move));
    });
    listen("pointerup", (event) => isFinger(event) && postFinger("fingerUp", event));
    listen("pointercancel", (event) => isFinger(event) && postFinger("fingerUp", event));
    listen("touchend", answerGesture);

    for (const type of /** @type {const} */ (["touchstart", "touchmove", "wheel", "contextmenu", "dblclick"])) listen(type, prevent);
    addEventListener("gesturestart", prevent); // Safari's pinch.
}
