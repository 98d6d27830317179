// Keeps one of the game's folders in IndexedDB.
import { showWarning } from "./cover.js";
import { game } from "./game.js";

const KEEP_PERIOD_MILLIS = 2000;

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

/**
 * @typedef {{name: string, bytes: Uint8Array, date?: number}} StoredFile
 * @typedef {{folder: string, database: string, table: string, complaint?: string}} KeptFolder
 */

/** @param {KeptFolder} kept */
async function readDatabase(kept) {
    const opening = indexedDB.open(kept.database);
    opening.onupgradeneeded = () => opening.result.createObjectStore(kept.table, { keyPath: "name" });
    const database = await resultOf(opening);
    /** @type {StoredFile[]} */
    const files = await resultOf(database.transaction(kept.table).objectStore(kept.table).getAll());
    return { database, files };
}

/**
 * @param {KeptFolder} kept
 * @param {Awaited<ReturnType<typeof readDatabase>>} stored
 */
function keepInDatabase({ folder, table: tableName, complaint }, { database, files }) {
    game.FS.mkdirTree(folder);
    for (const { name, bytes, date } of files) {
        game.FS.writeFile(`${folder}/${name}`, bytes);
        if (date) game.FS.utime(`${folder}/${name}`, date, date);
    }
    /** @param {string} name */
    const dateOf = (name) => game.FS.stat(`${folder}/${name}`).mtime.getTime();
    /** @param {string} name */
    const versionOf = (name) => `${game.FS.stat(`${folder}/${name}`).size} ${dateOf(name)}`;
    let kept = new Map(files.map(({ name }) => [name, versionOf(name)])), hasFailed = false;
    const table = () => {
        const transaction = database.transaction(tableName, "readwrite");
        transaction.onabort = () => {
            if (complaint && !hasFailed) showWarning(complaint);
            hasFailed = true;
        };
        return transaction.objectStore(tableName);
    };
    const keep = () => {
        const names = game.FS.readdir(folder).filter((name) => !name.startsWith("."));
        const versions = new Map(names.map((name) => [name, versionOf(name)]));
        for (const name of kept.keys()) if (!versions.has(name)) table().delete(name);
        for (const [name, version] of versions) {
            if (kept.get(name) !== version) table().put({ name, bytes: game.FS.readFile(`${folder}/${name}`), date: dateOf(name) });
        }
        kept = versions;
    };
    setInterval(keep, KEEP_PERIOD_MILLIS);
    document.addEventListener("visibilitychange", keep);
}

/**
 * Resolves once the folder has its files. Where the browser stores nothing, they last as long as the page.
 * @param {KeptFolder} kept
 */
export const keepFolder = (kept) => readDatabase(kept).then((stored) => keepInDatabase(kept, stored), () => {});
