/* The game reads its art in steps, between frames; a test wants it at once. */
#pragma once

#include "view/art/art.h"

static inline bool art_load(Art *art, Canvas *canvas, ContentFolders folders, Error *error) {
    art_loader_reset(&art->loader, canvas, folders);
    return art_read(art, error);
}
