/* The one texture behind every part, icon, shape and letter, so that a whole layer is one draw call. */
#pragma once

#include "core/error.h"
#include "view/paint/atlas_layout.h"
#include "view/paint/sprite.h"

#include <SDL.h>

typedef struct {
    SDL_Texture *texture;
    int side;
    AtlasSkyline areas[ATLAS_AREA_COUNT];
} Atlas;

bool atlas_open(Atlas *atlas, SDL_Renderer *renderer, int side, Error *error);
void atlas_close(Atlas *atlas);

/* Copies in the visible part of an ARGB8888 image that spans `bounds`. False when the area is full. */
bool atlas_add(Atlas *atlas, AtlasArea area, const SDL_Surface *image, Rect bounds, Sprite *out);

void atlas_empty(Atlas *atlas, AtlasArea area);
