/* What kind of content a file is, for `check`. */
#pragma once

#include "platform/files.h"

typedef enum {
    KIND_UNKNOWN,
    KIND_MAP,
    KIND_MAP_PART, /* A tileset or a template. */
    KIND_MAP_IMAGE,
    KIND_EDITOR_FILE, /* Only Tiled reads it. */
    KIND_CAMPAIGN,    /* Or the Gauntlet: what strings levels together. */
    KIND_RULES,       /* A boon, or the player. */
    KIND_FIGURE,      /* An enemy or a fighter, which names art too. */
    KIND_RIG,
    KIND_SCENERY,
    KIND_COMMON_ART, /* Effects, and the menus' backdrop. */
    KIND_PICTURE,
    KIND_SOUNDS,
    KIND_MUSIC,
} ContentKind;

/* By its name in the content, such as "assets/rigs/bell.json". A map that ends in .json counts as a part. */
ContentKind kind_of_name(const char *name);

/* The folder of the content, such as "assets/rigs", that the file at `path` counts as being in. It goes by where the
 * file is; or, outside any content folder, by what it holds. */
Path folder_of_file(const char *path);
