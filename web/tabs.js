// Tells this tab from the others, which share its stored files as several windows of the desktop game do.

const HEARTBEAT_MILLIS = 5000, SILENCE_MAX_MILLIS = 90000; // A hidden tab's timers run about once a minute.

/**
 * Any use of a store throws where the player has forbidden it, and a write throws when it is full.
 * @param {() => Storage} open
 */
function store(open) {
    return {
        /**
         * @param {string} key
         * @returns {any}
         */
        get(key) {
            try {
                return JSON.parse(open().getItem(`riposte/${key}`) ?? "null") ?? undefined;
            } catch {
                return undefined;
            }
        },
        /**
         * False if it is not kept.
         * @param {string} key @param {unknown} value Undefined removes it.
         */
        set(key, value) {
            try {
                if (value === undefined) open().removeItem(`riposte/${key}`);
                else open().setItem(`riposte/${key}`, JSON.stringify(value));
                return true;
            } catch {
                return false;
            }
        },
    };
}

export const sharedStore = store(() => localStorage);
export const tabStore = store(() => sessionStorage);

export const TAB_ID = 1 + Math.floor(Math.random() * 0x3fffffff);

/**
 * When each was last heard of.
 * @returns {Record<string, number>}
 */
function openTabs() {
    /** @type {[string, number][]} */
    const tabs = Object.entries(sharedStore.get("tabs") ?? {});
    return Object.fromEntries(tabs.filter(([, heard]) => Date.now() - heard < SILENCE_MAX_MILLIS));
}

/** @param {number} id @param {boolean} isOpen */
function noteTab(id, isOpen) {
    sharedStore.set("tabs", { ...openTabs(), [id]: isOpen ? Date.now() : undefined });
}

export function announceTab() {
    // A page that crashed, or that a phone threw out of memory, said no goodbye. A duplicate's original is still open.
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (arrival?.type === "reload" || Reflect.get(document, "wasDiscarded")) noteTab(tabStore.get("id"), false);
    tabStore.set("id", TAB_ID);
    noteTab(TAB_ID, true);
    setInterval(() => noteTab(TAB_ID, true), HEARTBEAT_MILLIS);
    addEventListener("pagehide", () => noteTab(TAB_ID, false));
}

export const forgetSeat = () => tabStore.set("seat", undefined);

export const calls = {
    js_tab_id: () => TAB_ID,
    /** @param {number} id */
    js_tab_is_open: (id) => id in openTabs(),
};
