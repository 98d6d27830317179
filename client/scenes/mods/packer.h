/* Makes packs of loose content folders. It loads the content as the game would, and takes the files that were read:
 * so nothing unused goes in, and nothing from outside the folder. SVG pictures are drawn to PNG. */
#pragma once

#include "content/catalog.h"

/* The last of the overlays, with all that any level of them all uses of it. NULL if any of that is wrong. */
Pack *packer_pack_last(ContentFolders folders, Error *error);

/* For hosting: makes the catalog offer the art of its loose folders too. What is wrong is logged and left out.
 * `folders` are the catalog's, with any adopted map. */
bool packer_offer_art(Catalog *catalog, ContentFolders folders, Error *error);

/* Whether a mod's file is one that is packed as a PNG. */
bool is_svg_art(const char *name);
