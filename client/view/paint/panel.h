/* A picture too large for the atlas, in a texture of its own: a layer of scenery, or a decoration. */
#pragma once

#include "view/art/art_loader.h"

typedef struct Panel {
    struct SDL_Texture *texture;
    Rect bounds; /* Around its pivot. */
    void (*destroy)(struct SDL_Texture *texture);
} Panel;

/* The game's ArtPainter.panel. */
bool panel_load(Panel *panel, ArtLoader *loader, const char *name, Color lit, float sharpness, Error *error);

static inline void panel_release(Panel *panel) {
    if (panel->texture) { panel->destroy(panel->texture); }
    panel->texture = NULL;
}
