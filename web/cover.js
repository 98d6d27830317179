// What the page shows in place of the game: its loading, and why it cannot run.
import { element } from "./game.js";

const WARNING_MILLIS = 8000;

/** @param {number} share */
export function showProgress(share) {
    element("loaded").style.width = `${100 * share}%`;
    element("bar").setAttribute("aria-valuenow", String(Math.round(100 * share)));
}

export function uncover() {
    element("cover").hidden = true;
}

/**
 * The first reason stays, since later ones follow from it.
 * @param {string} reason
 */
export function showFailure(reason) {
    if (!element("again").hidden) return;
    element("message").textContent = reason;
    element("bar").hidden = true;
    element("cover").hidden = element("again").hidden = false;
    element("again").onclick = () => location.reload();
}

let hiding = 0;

export function hideWarning() {
    element("warning").hidden = true;
}

/** @param {string} text */
export function showWarning(text) {
    const warning = element("warning");
    warning.textContent = text;
    warning.hidden = false;
    clearTimeout(hiding);
    hiding = window.setTimeout(hideWarning, WARNING_MILLIS);
}
