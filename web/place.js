// The page's address: what it asks of the game, and how it follows the game from room to room.
import { KEY, postKey } from "./events.js";
import { isInFight } from "./frames.js";
import { game, textAt } from "./game.js";
import { forgetSeat, tabStore } from "./tabs.js";

export const ROOT = new URL(".", location.href);

// Of the command line, what a link may give as ?level=janus&allies=3.
const OPTIONS = ["level", "allies", "difficulty", "seed"], FLAGS = ["spectate", "autoplay"];
const RELOADS_MAX = 3, RELOADS_MILLIS = 30000;

/**
 * Undefined on a host of plain files.
 * @type {string | undefined}
 */
let serverName;

/** For tests and the curious: `riposte.room` in the browser's console. */
export const room = { code: "", seat: -1, ticksPlayed: 0, ticksMispredicted: 0, ticksCompared: 0, ticksDiverged: 0 };

/** @param {string} name */
const fetchFresh = (name) => fetch(new URL(name, ROOT), { cache: "no-store" });

export function roomOfAddress() {
    const last = location.pathname.slice(ROOT.pathname.length);
    return last.endsWith(".html") ? "" : last;
}

export async function askServer() {
    const status = await fetchFresh("status.json").then((answer) => answer.json()).catch(() => ({}));
    // A host of plain files gives an empty object. Failing any answer, a room's link can only be a server's.
    if (typeof status?.name === "string") serverName = status.name;
    else if (roomOfAddress()) serverName = "";
    if (serverName) offerBoards();
}

/** Only the game's title has the link, and that screen is the one with the bare name. */
function offerBoards() {
    const link = /** @type {HTMLElement} */ (document.getElementById("boards"));
    const follow = () => (link.hidden = document.title !== "Riposte");
    new MutationObserver(follow).observe(document.head, { childList: true, subtree: true });
    follow();
}

/** The number of the time whose replay the address names, as the boards' links do; or "". */
export const replayOfAddress = () => new URLSearchParams(location.search).get("replay") ?? "";

export function commandLine() {
    const query = new URLSearchParams(location.search);
    if (history.state?.spectates) query.set("spectate", "");
    return [
        ...OPTIONS.filter((name) => query.has(name)).map((name) => `--${name}=${query.get(name)}`),
        ...FLAGS.filter((name) => query.has(name)).map((name) => `--${name}`),
        ...(roomOfAddress() ? [`${location.origin}/${roomOfAddress()}${location.hash}`] : []),
    ];
}

/** False, doing nothing, if reloading has not helped lately. */
export function reloadUnlessLooping() {
    const now = Date.now();
    /** @type {number[]} */
    const times = (tabStore.get("reloads") ?? []).filter(/** @param {number} time */ (time) => now - time < RELOADS_MILLIS);
    if (times.length >= RELOADS_MAX || !tabStore.set("reloads", [...times, now])) return false;
    location.reload();
    return true;
}

/** Resolves to whether the host has another version, for which the page is now reloading. */
export async function refreshIfOutdated() {
    const version = await fetchFresh("version.txt").then((answer) => (answer.ok ? answer.text() : "")).catch(() => "");
    return /^[0-9a-f]+$/.test(version.trim()) && version.trim() !== SITE.version && reloadUnlessLooping();
}

/** In a fight, a swipe from the edge or a phone's Back opens the pause menu, by way of one spare step of history. */
export function guardHistory() {
    let isGuarded = false, address = location.href, state = history.state;
    const guard = () => {
        if (isGuarded || !isInFight()) return;
        history.pushState(history.state, "");
        isGuarded = true;
    };
    for (const type of ["keydown", "mouseup", "touchend"]) addEventListener(type, guard, { capture: true });
    addEventListener("popstate", (event) => {
        // Only a link pasted into the address bar comes with no state.
        if (!event.state) return location.reload();
        history.replaceState(state, "", address);
        if (isGuarded) postKey(KEY.escape);
        isGuarded = false;
    });
    showAddress = (newAddress, newState) => history.replaceState((state = newState), "", (address = newAddress));
    showAddress(address, state ?? {});
}

/** @type {(address: string, state: object) => void} */
let showAddress = () => {};

export const calls = {
    /** @param {number} out @param {number} size */
    js_server_link: (out, size) => game.stringToUTF8(serverName === undefined ? "" : location.origin, out, size),
    /** @param {number} out @param {number} size */
    js_server_name: (out, size) => game.stringToUTF8(serverName ?? "", out, size),
    /**
     * @param {number} codeAt @param {number} fingerprintAt @param {number} seat @param {number} spectates
     * @param {number} ticksPlayed @param {number} ticksMispredicted @param {number} ticksCompared @param {number} ticksDiverged
     */
    js_note_room(codeAt, fingerprintAt, seat, spectates, ticksPlayed, ticksMispredicted, ticksCompared, ticksDiverged) {
        const code = textAt(codeAt), fingerprint = textAt(fingerprintAt);
        if (code !== room.code) {
            showAddress(ROOT.href + code + (code && fingerprint ? `#${fingerprint}` : ""), { spectates: Boolean(code && spectates) });
            if (!code) forgetSeat();
        }
        Object.assign(room, { code, seat, ticksPlayed, ticksMispredicted, ticksCompared, ticksDiverged });
    },
    /** @param {number} link */
    js_visit: (link) => location.assign(textAt(link)),
};
