// Keys by their place, and text by way of an unseen field, which gives input methods and a phone's keyboard.
import { KEY, MODIFIER, post, postKey } from "./events.js";
import { answerGesture } from "./frames.js";
import { field, game, textAt } from "./game.js";

/** @param {string} prefix @param {string} list */
const named = (prefix, list) => list.split(" ").map((name) => prefix + name);

// SDL's scancodes are USB's, in which these follow one another from the number given.
/** @type {[number, string[]][]} */
const KEY_RUNS = [
    [4, named("Key", "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z")],
    [30, named("Digit", "1 2 3 4 5 6 7 8 9 0")],
    [40, named("", "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash")],
    [51, named("", "Semicolon Quote Backquote Comma Period Slash CapsLock")],
    [58, named("F", "1 2 3 4 5 6 7 8 9 10 11 12")],
    [70, named("", "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown")],
    [79, [...named("Arrow", "Right Left Down Up"), "NumLock"]],
    [84, named("Numpad", "Divide Multiply Subtract Add Enter 1 2 3 4 5 6 7 8 9 0 Decimal")],
    [100, ["IntlBackslash", "ContextMenu"]],
    [224, named("", "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight")],
];
const SCANCODES = new Map(KEY_RUNS.flatMap(([first, names]) => names.map((name, index) => [name, first + index])));

// A phone's keyboard reports an erasure only if the field has something to erase.
const FILLER = "\u200b".repeat(400);
const INPUT_METHOD_KEY = 229;

let sent = FILLER; // The field, as far as the game has been told.
let pasted = "";

/** @param {KeyboardEvent} event */
function modifiersOf(event) {
    return (event.shiftKey ? MODIFIER.shift : 0) | (event.ctrlKey ? MODIFIER.control : 0) |
        (event.altKey ? MODIFIER.alt : 0) | (event.metaKey ? MODIFIER.meta : 0) |
        (event.getModifierState("AltGraph") ? MODIFIER.altGraph : 0) |
        (event.getModifierState("NumLock") ? MODIFIER.numLock : 0);
}

/**
 * Reloading, the address bar, other tabs, the developer's tools, and pasting.
 * @param {KeyboardEvent} event
 */
function isForBrowser(event) {
    if (event.metaKey || event.code === "F5" || event.code === "F12") return true;
    if (event.code === "Insert") return event.shiftKey && !field.hidden;
    return event.ctrlKey && /^([rltv0-9]|Tab)$/i.test(event.key);
}

/** @param {KeyboardEvent} event */
function takeKey(event) {
    const code = SCANCODES.get(event.code) ?? SCANCODES.get(event.key);
    const isDown = event.type === "keydown", writes = [...event.key].length === 1;
    if (!code || event.isComposing || event.keyCode === INPUT_METHOD_KEY || (isDown && isForBrowser(event))) return;
    if (isDown && !field.hidden) field.focus({ preventScroll: true });
    const edits = !field.hidden && (!event.ctrlKey || event.altKey) && (writes || event.key === "Dead" || code === KEY.backspace);
    if (!edits) event.preventDefault();
    if (edits && code === KEY.backspace) return; // The field reports it.
    const character = writes && !event.code.startsWith("Numpad") ? event.key.toLowerCase().codePointAt(0) : 0;
    const kind = !isDown ? "keyUp" : event.repeat ? "keyRepeat" : "keyDown";
    post({ kind, at: event.timeStamp, code, character, modifiers: modifiersOf(event) });
    if (kind === "keyDown" && code === KEY.enter) answerGesture();
}

/**
 * Tells the game how the field has changed, whether by a key, a correction or dictation.
 * @param {boolean} composes
 */
function followField(composes) {
    const before = [...sent], after = [...field.value];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    post({ kind: "composition", text: "" });
    before.slice(same).forEach(() => postKey(KEY.backspace));
    const added = after.slice(same).filter((character) => character !== FILLER[0]);
    if (composes) post({ kind: "composition", text: added.join("") });
    else added.forEach((text) => post({ kind: "text", text }));
    sent = composes ? after.slice(0, same).join("") : field.value;
}

function resetField() {
    field.value = sent = FILLER;
}

/** @param {ClipboardEvent} event */
function paste(event) {
    event.preventDefault();
    pasted = event.clipboardData?.getData("text") ?? "";
    if (!field.hidden) postKey(KEY.v, MODIFIER.control);
    resetField();
}

export function listenToKeyboard() {
    // Capturing, and stopping each here, keeps them from SDL's own listeners.
    for (const type of /** @type {const} */ (["keydown", "keyup", "keypress"])) {
        addEventListener(type, (event) => {
            event.stopPropagation();
            if (type !== "keypress") takeKey(event);
        }, { capture: true });
    }
    field.addEventListener("input", (event) => followField(/** @type {InputEvent} */ (event).isComposing));
    field.addEventListener("compositionend", () => followField(false));
    // The game's field grows and shrinks only at its end.
    field.addEventListener("click", () => field.setSelectionRange(field.value.length, field.value.length));
    document.addEventListener("paste", paste);
}

export const calls = {
    /** @param {number} enabled */
    js_text_enable(enabled) {
        resetField();
        field.hidden = !enabled;
        if (enabled) field.focus({ preventScroll: true });
        else field.blur();
    },
    /** @param {number} top @param {number} height */
    js_text_place(top, height) {
        field.style.top = `${top}px`;
        field.style.height = `${height}px`;
    },
    /**
     * navigator.clipboard needs HTTPS.
     * @param {number} text
     */
    js_clipboard_write(text) {
        const holder = Object.assign(document.createElement("textarea"), { value: textAt(text), readOnly: true });
        holder.style.cssText = "position: fixed; top: 0; opacity: 0; user-select: text; -webkit-user-select: text";
        document.body.append(holder);
        holder.select();
        const copied = document.execCommand("copy");
        holder.remove();
        return copied;
    },
    /** @param {number} out @param {number} size */
    js_clipboard_read: (out, size) => game.stringToUTF8(pasted, out, size),
};
