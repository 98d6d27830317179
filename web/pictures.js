// The browser draws the game's art and text.
import { game, textAt } from "./game.js";

const FALLBACK = '"Noto Sans", system-ui, sans-serif';
/** In the order of client/platform/font.h. */
const FONTS = [["normal", "Play"], ["bold", "Play"], ["bold", '"League Spartan", Play']];

// The game asks only whether letters join, and where one script gives way to another. All others count as Zzzz.
const SCRIPTS = ("Zyyy Latn Cyrl Grek Hani Hira Kana Hang Zinh Arab Hebr Syrc Thaa Nkoo Adlm Armn Geor Ethi Deva Beng Guru " +
    "Gujr Orya Taml Telu Knda Mlym Sinh Thai Laoo Tibt Mymr Khmr Mong").split(" ");
const EMOJI = /\p{Emoji_Presentation}|\ufe0f/u;
const INVISIBLE = /^\p{Default_Ignorable_Code_Point}/u;

/** @type {Map<string, HTMLImageElement>} */
const decoded = new Map();
let decoding = 0;

const sheet = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);
let drawn = { width: 0, height: 0 };

/**
 * This resets the sheet's font and colour.
 * @param {number} width @param {number} height
 */
function clearSheet(width, height) {
    drawn = { width, height };
    Object.assign(sheet.canvas, drawn);
}

/** @param {string} font @param {boolean} isLeftward */
function setPen(font, isLeftward) {
    Object.assign(sheet, { font, fillStyle: "#fff", textAlign: "left", direction: isLeftward ? "rtl" : "ltr" });
}

export const calls = {
    /** @param {number} pointer */
    js_svg_request(pointer) {
        const text = textAt(pointer);
        if (decoded.has(text)) return;
        const image = new Image();
        decoded.set(text, image);
        decoding++;
        image.onload = image.onerror = () => decoding--;
        image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
    },
    js_svg_is_ready: () => decoding === 0,
    /** @param {number} pointer @param {number} width @param {number} height */
    js_svg_draw(pointer, width, height) {
        const image = decoded.get(textAt(pointer));
        if (!image?.complete || !image.naturalWidth) return false;
        clearSheet(width, height);
        sheet.drawImage(image, 0, 0, width, height);
        return true;
    },
    /** @param {number} index @param {number} pixels @param {number} pointer @param {number} isLeftward @param {number} out */
    js_text_draw(index, pixels, pointer, isLeftward, out) {
        const text = textAt(pointer), font = `${FONTS[index][0]} ${pixels}px ${FONTS[index][1]}, ${FALLBACK}`;
        setPen(font, isLeftward !== 0);
        const ink = sheet.measureText(text);
        const left = -Math.ceil(ink.actualBoundingBoxLeft) - 1, top = Math.ceil(ink.actualBoundingBoxAscent) + 1;
        const width = Math.ceil(ink.actualBoundingBoxRight) + 1 - left, height = top + Math.ceil(ink.actualBoundingBoxDescent) + 1;
        clearSheet(Math.max(width, 1), Math.max(height, 1));
        setPen(font, isLeftward !== 0);
        sheet.fillText(text, -left, top);
        game.HEAP32.set([INVISIBLE.test(text) ? 0 : drawn.width, drawn.height, left, top, Math.round(ink.width), +EMOJI.test(text)], out / 4);
    },
    /** @param {number} out @param {number} premultiplied */
    js_picture_take(out, premultiplied) {
        const from = new Int32Array(sheet.getImageData(0, 0, drawn.width, drawn.height).data.buffer);
        const to = game.HEAP32.subarray(out / 4);
        for (let at = 0; at < from.length; at++) {
            const pixel = from[at], alpha = pixel >>> 24;
            if (alpha === 0) {
                to[at] = premultiplied ? 0 : 0xffffff; // Clear white, so that filtering leaves letters no dark edge.
                continue;
            }
            const gain = 257 * (premultiplied ? alpha : 255); // In 65,536ths.
            to[at] = (alpha << 24) | (((pixel & 255) * gain + 0x8000) & 0xff0000) |
                (((((pixel >> 8) & 255) * gain + 0x8000) >> 8) & 0xff00) | ((((pixel >> 16) & 255) * gain + 0x8000) >> 16);
        }
    },
    /** @param {number} character */
    js_script_of(character) {
        const text = String.fromCodePoint(character);
        const script = SCRIPTS.find((name) => new RegExp(`\\p{Script=${name}}`, "u").test(text)) ?? "Zzzz";
        return [...script].reduce((tag, letter) => (tag << 8) | letter.charCodeAt(0), 0);
    },
};
