/* A picture too large for the atlas, in a texture of its own: a layer of scenery, or a decoration. */
#pragma once

#include "view/art/art_loader.h"

typedef struct {
    SDL_Texture *texture;
    Rect bounds; /* Around its pivot. */
} Panel;

/* From assets/art/NAME.svg, with its lit group tinted once and for all. A `sharpness` below 1 blurs it. */
bool panel_load(Panel *panel, ArtLoader *loader, const char *name, Color lit, float sharpness, Error *error);
void panel_release(Panel *panel);
