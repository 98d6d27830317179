// Keeps the player's settings, progress and address book in localStorage. See common/platform/web/file_lock.c.
import { showWarning } from "./cover.js";
import { game } from "./game.js";
import { TAB_ID, sharedStore, tabStore } from "./tabs.js";

// The XDG folders, under the home that Emscripten gives.
export const DATA_FOLDER = "/home/web_user/.local/share/riposte";
const FOLDERS = ["/home/web_user/.config/riposte", DATA_FOLDER];
const ADDRESS_BOOK = "online.json";

/**
 * By path.
 * @typedef {Record<string, string>} Files
 */

let isKept = true; // Once the browser has refused, the tab's own copy is the newer.

/** @returns {Files} */
function filesOfGame() {
    const paths = FOLDERS.flatMap((folder) => game.FS.readdir(folder).map((name) => `${folder}/${name}`));
    const decoder = new TextDecoder();
    return Object.fromEntries(paths.filter((path) => path.endsWith(".json")).map((path) => [path, decoder.decode(game.FS.readFile(path))]));
}

/**
 * @param {Files} files
 * @returns {[string, any] | []}
 */
function addressBookIn(files) {
    const path = Object.keys(files).find((name) => name.endsWith(`/${ADDRESS_BOOK}`));
    try {
        return path ? [path, JSON.parse(files[path])] : [];
    } catch {
        return []; // The game reports it.
    }
}

function fetchFiles() {
    if (!isKept) return;
    Object.keys(filesOfGame()).forEach((path) => game.FS.unlink(path));
    /** @type {Files} */
    const files = sharedStore.get("files") ?? {};
    for (const [path, text] of Object.entries(files)) game.FS.writeFile(path, text);
}

function keepFiles() {
    const files = filesOfGame(), [, book] = addressBookIn(files);
    if (book?.seat?.process === TAB_ID) tabStore.set("seat", book.seat);
    const wasKept = isKept;
    isKept = sharedStore.set("files", files);
    if (wasKept && !isKept) showWarning("This browser is not storing anything for the game, so settings and progress last only until you leave.");
}

/** The address book holds one seat, which may be another tab's by now. */
function restoreOwnSeat() {
    const seat = tabStore.get("seat"), [path, book] = addressBookIn(filesOfGame());
    if (!seat || !path) return;
    game.FS.writeFile(path, JSON.stringify({ ...book, seat }));
    keepFiles();
}

export function openStorage() {
    FOLDERS.forEach((folder) => game.FS.mkdirTree(folder));
    fetchFiles();
    restoreOwnSeat();
    addEventListener("storage", (event) => event.key?.endsWith("/files") && fetchFiles());
}

export const calls = { js_files_fetch: fetchFiles, js_files_keep: keepFiles };
