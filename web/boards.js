// Lets a pad work the boards, as it does the game's menus. The page needs no script for anything else.
const SOUTH = 0, EAST = 1, UP = 12, DOWN = 13, LEFT = 14, RIGHT = 15, STICK_THRESHOLD = 0.6;

/** @param {number} way */
function moveFocus(way) {
    const links = Array.from(document.links), at = links.findIndex((link) => link === document.activeElement);
    links[(Math.max(at + way, -1) + links.length) % links.length].focus();
}

/** @type {Record<string, () => void>} */
const ACTIONS = {
    choose: () => /** @type {HTMLElement | null} */ (document.activeElement)?.click(),
    back: () => history.back(),
    previous: () => moveFocus(-1),
    next: () => moveFocus(1),
};

/** @param {Gamepad | null} pad */
function actionOf(pad) {
    const holds = (/** @type {number} */ button) => pad?.buttons[button]?.pressed, stick = pad?.axes[1] ?? 0;
    if (holds(SOUTH)) return "choose";
    if (holds(EAST)) return "back";
    if (holds(UP) || holds(LEFT) || stick < -STICK_THRESHOLD) return "previous";
    return holds(DOWN) || holds(RIGHT) || stick > STICK_THRESHOLD ? "next" : "";
}

let held = "choose"; // The press that led here may not have ended.

setInterval(() => {
    const action = Array.from(navigator.getGamepads?.() ?? [], actionOf).find(Boolean) ?? "";
    if (action && action !== held) ACTIONS[action]();
    held = action;
}, 40);

export {};
