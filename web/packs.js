// The packs of art and sound that servers have sent. See client/scenes/mods/pack_cache.h.
import { keepFolder } from "./kept_folder.js";
import { DATA_FOLDER } from "./storage.js";

// A browser's store may never answer, and the packs can be fetched again.
const PATIENCE_MILLIS = 4000;

export const keepPacks = () => Promise.race([
    keepFolder({ folder: `${DATA_FOLDER}/packs`, database: "riposte-packs", table: "packs" }),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLIS)),
]);
