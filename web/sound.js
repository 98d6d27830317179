// A browser keeps a page silent until a press, and a phone silences it again with each call or lock.
import { game } from "./game.js";

const SAMPLE_RATE = 48000; // The mixer's, so that the browser resamples, and not the frame's thread.

export const calls = {
    js_sound_prepare() {
        if (!window.AudioContext) return;
        const audioContext = new AudioContext({ sampleRate: SAMPLE_RATE });
        game.SDL2 = { audioContext };
        const resume = () => audioContext.state === "running" || audioContext.resume().catch(() => {});
        for (const type of ["keydown", "mousedown", "touchend"]) addEventListener(type, resume, { capture: true });
    },
};
