// The compiled game, and the page's elements.

/** @type {Game} */
export let game;

/** @param {Game} loaded */
export function setGame(loaded) {
    game = loaded;
}

/** @param {number} pointer */
export const textAt = (pointer) => game.UTF8ToString(pointer);

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const stage = element("stage");
export const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
export const field = /** @type {HTMLInputElement} */ (element("field"));
