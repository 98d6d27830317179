// Keeps the last runs in IndexedDB, and passes replays to and from the player's own files.
import { showWarning } from "./cover.js";
import { post } from "./events.js";
import { game, textAt } from "./game.js";
import { DATA_FOLDER } from "./storage.js";

const FOLDER = `${DATA_FOLDER}/replays`, OPENED_FOLDER = "/tmp/opened", TABLE = "replays";
const KEEP_PERIOD_MILLIS = 2000, OPENED_SIZE_MAX = 256 << 20;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

/** @typedef {{name: string, bytes: Uint8Array}} StoredReplay */

async function readDatabase() {
    const opening = indexedDB.open("riposte");
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "name" });
    const database = await resultOf(opening);
    /** @type {StoredReplay[]} */
    const replays = await resultOf(database.transaction(TABLE).objectStore(TABLE).getAll());
    return { database, replays };
}

/**
 * A replay only grows, so its size tells whether it has changed.
 * @param {Awaited<ReturnType<typeof readDatabase>>} stored
 */
function keepInDatabase({ database, replays }) {
    game.FS.mkdirTree(FOLDER);
    for (const { name, bytes } of replays) game.FS.writeFile(`${FOLDER}/${name}`, bytes);
    let kept = new Map(replays.map(({ name, bytes }) => [name, bytes.length])), hasFailed = false;
    const table = () => {
        const transaction = database.transaction(TABLE, "readwrite");
        transaction.onabort = () => {
            if (!hasFailed) showWarning("This browser has no room for replays. Save one as a file to keep it.");
            hasFailed = true;
        };
        return transaction.objectStore(TABLE);
    };
    const keep = () => {
        const names = game.FS.readdir(FOLDER).filter((name) => !name.startsWith("."));
        const sizes = new Map(names.map((name) => [name, game.FS.stat(`${FOLDER}/${name}`).size]));
        for (const name of kept.keys()) if (!sizes.has(name)) table().delete(name);
        for (const [name, size] of sizes) if (kept.get(name) !== size) table().put({ name, bytes: game.FS.readFile(`${FOLDER}/${name}`) });
        kept = sizes;
    };
    setInterval(keep, KEEP_PERIOD_MILLIS);
    document.addEventListener("visibilitychange", keep);
}

/** The game does not wait for this. Where the browser stores nothing, the replays last as long as the page. */
export const keepReplays = () => readDatabase().then(keepInDatabase, () => {});

/**
 * Resolves to its path among the game's files, once there are any.
 * @param {string} time
 * @param {Promise<Game>} loading
 */
export async function fetchReplay(time, loading) {
    const name = `${encodeURIComponent(time)}.riposte`, answer = await fetch(`replays/${name}`);
    if (answer.status === 404) throw new Error("This server no longer shows that replay.");
    if (!answer.ok) throw new Error("The server cannot give that replay just now.");
    const bytes = new Uint8Array(await answer.arrayBuffer()), { FS } = await loading;
    FS.mkdirTree(OPENED_FOLDER);
    FS.writeFile(`${OPENED_FOLDER}/${name}`, bytes);
    return `${OPENED_FOLDER}/${name}`;
}

/** @param {File | undefined} file */
async function open(file) {
    if (!file) return;
    if (file.size > OPENED_SIZE_MAX) return showWarning(`${file.name} is too large to be a replay.`);
    const path = `${OPENED_FOLDER}/${file.name.slice(-60)}`;
    game.FS.mkdirTree(OPENED_FOLDER);
    game.FS.writeFile(path, new Uint8Array(await file.arrayBuffer()));
    post({ kind: "file", text: path });
}

export function listenToDrops() {
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        open(event.dataTransfer?.files[0]);
    });
}

// It outlives the dialog: a browser may collect an element that nothing holds, and the choice is then lost.
const chooser = Object.assign(document.createElement("input"), { type: "file" });
chooser.onchange = () => open(chooser.files?.[0]);

export const calls = {
    /** @param {number} pointer */
    js_download(pointer) {
        const path = textAt(pointer), href = URL.createObjectURL(new Blob([game.FS.readFile(path)]));
        Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60000);
    },
    js_ask_for_replay() {
        chooser.value = ""; // Or the same file could not be chosen again.
        chooser.click();
    },
};
