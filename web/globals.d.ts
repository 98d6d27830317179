// What the compiled game and web/make-site give the page's scripts.

interface GameFiles {
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array;
    writeFile(path: string, data: Uint8Array | string): void;
    unlink(path: string): void;
    stat(path: string): { size: number; mtime: Date };
    utime(path: string, accessed: number, modified: number): void;
}

interface Game {
    // The views are replaced whenever the memory grows.
    HEAPU8: Uint8Array;
    HEAP32: Int32Array;
    HEAPF64: Float64Array;
    FS: GameFiles;
    SDL2?: { audioContext: AudioContext };
    UTF8ToString(pointer: number): string;
    stringToUTF8(text: string, pointer: number, size: number): void;
    callMain(words: string[]): void;
    _frame_loop_step(waitedMillis: number): number;
}

declare function createGame(settings: object): Promise<Game>;

interface SiteFile {
    name: string;
    size: number;
}

declare const SITE: {
    version: string;
    program: SiteFile;
    content: SiteFile;
    fonts: (SiteFile & { family: string; weight: string })[];
};

// Newer than TypeScript's own list.
interface Gamepad {
    vibrationActuator?: { playEffect(kind: string, effect: object): Promise<string> };
}

interface Navigator {
    wakeLock?: { request(kind: "screen"): Promise<{ release(): Promise<void> }> };
}
