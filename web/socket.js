// WebSockets to the server that the page came from. See common/platform/web_socket.h.
import { stepIfHidden } from "./frames.js";
import { game } from "./game.js";
import { ROOT, refreshIfOutdated } from "./place.js";

// What waits for a page that is frozen. The game treats the rest as lost.
const RECEIVED_MAX = 512;

/** @typedef {{socket: WebSocket, held: Uint8Array[], received: ArrayBuffer[]}} Line */

/** @type {Map<number, Line>} */
const lines = new Map();
let lastId = 0;

/** @param {number} id */
const lineOf = (id) => /** @type {Line} */ (lines.get(id));

const dial = () => new WebSocket(new URL("play", ROOT).href.replace(/^http/, "ws"));

/** @type {WebSocket | undefined} */
let early;

/** Connects while the game starts, for the first line that it opens. */
export function dialEarly() {
    early = dial();
}

export const calls = {
    js_socket_open() {
        refreshIfOutdated();
        const socket = early && early.readyState <= WebSocket.OPEN ? early : dial();
        early = undefined;
        /** @type {Line} */
        const line = { socket, held: [], received: [] };
        socket.binaryType = "arraybuffer";
        socket.onopen = () => line.held.splice(0).forEach((message) => socket.send(message));
        socket.onmessage = ({ data }) => {
            if (data instanceof ArrayBuffer && line.received.length < RECEIVED_MAX) line.received.push(data);
            stepIfHidden();
        };
        lines.set(++lastId, line);
        return lastId;
    },
    /** @param {number} id */
    js_socket_close(id) {
        lineOf(id).socket.close();
        lines.delete(id);
    },
    /** @param {number} id @param {number} data @param {number} size */
    js_socket_send(id, data, size) {
        const { socket, held } = lineOf(id), message = game.HEAPU8.slice(data, data + size);
        if (socket.readyState === WebSocket.OPEN) socket.send(message);
        if (socket.readyState === WebSocket.CONNECTING) held.push(message);
    },
    /** @param {number} id */
    js_socket_backlog(id) {
        const { socket, held } = lineOf(id);
        return held.reduce((sum, message) => sum + message.length, socket.bufferedAmount);
    },
    /** @param {number} id @param {number} data @param {number} capacity */
    js_socket_receive(id, data, capacity) {
        for (let message; (message = lineOf(id).received.shift()); ) {
            if (message.byteLength === 0 || message.byteLength > capacity) continue;
            game.HEAPU8.set(new Uint8Array(message), data);
            return message.byteLength;
        }
        return 0;
    },
};
