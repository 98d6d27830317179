// Fetches the program, its content and its fonts, all at once, and shows how far they have come.
import { showProgress } from "./cover.js";
import { ROOT } from "./place.js";

const CONTENT_FOLDER = "/usr/share/riposte";
const TOTAL = [SITE.program, SITE.content, ...SITE.fonts].reduce((sum, file) => sum + file.size, 0);
let loaded = 0;

/** @param {SiteFile} file */
async function request(file) {
    const answer = await fetch(new URL(file.name, ROOT));
    if (!answer.ok) throw new Error(`${file.name}: ${answer.status} ${answer.statusText}`);
    return answer;
}

/** @param {Response} answer */
async function count(answer) {
    const reader = /** @type {ReadableStream<Uint8Array>} */ (answer.body).getReader();
    for (let part; (part = (await reader.read()).value); ) showProgress((loaded += part.length) / TOTAL);
}

/** @param {SiteFile} file */
async function bytesOf(file) {
    const answer = await request(file);
    const [bytes] = await Promise.all([answer.clone().arrayBuffer(), count(answer)]);
    return bytes;
}

/** Compiled as it comes, which a browser does only for a host that names the file's type. */
export async function loadProgram() {
    const answer = await request(SITE.program);
    const counting = count(answer.clone());
    const streams = answer.headers.get("Content-Type") === "application/wasm";
    const compiling = streams ? WebAssembly.compileStreaming(answer) : answer.arrayBuffer().then(WebAssembly.compile);
    return (await Promise.all([compiling, counting]))[0];
}

export const loadFonts = () => Promise.all(SITE.fonts.map(async (font) => {
    document.fonts.add(await new FontFace(font.family, await bytesOf(font), { weight: font.weight }).load());
}));

export const loadContent = () => bytesOf(SITE.content);

/**
 * The pack is one line of JSON, which gives each file's size, and then the files.
 * @param {ArrayBuffer} pack @param {GameFiles} files
 */
export function unpackContent(pack, files) {
    const bytes = new Uint8Array(pack);
    let at = bytes.indexOf(10) + 1;
    /** @type {Record<string, number>} */
    const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
    for (const folder of new Set(Object.keys(sizes).map((name) => name.slice(0, name.lastIndexOf("/"))))) {
        files.mkdirTree(`${CONTENT_FOLDER}/${folder}`);
    }
    for (const [name, size] of Object.entries(sizes)) {
        files.writeFile(`${CONTENT_FOLDER}/${name}`, bytes.subarray(at, (at += size)));
    }
}
