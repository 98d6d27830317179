/* The one texture behind every part, icon, shape and letter, so that a whole layer is one draw call. */
#pragma once

#include "core/error.h"
#include "view/paint/sprite.h"

#include <SDL.h>

/* Each is emptied on its own: art when a level loads, letters when they fill up. */
typedef enum { ATLAS_SHAPES, ATLAS_LETTERS, ATLAS_ART, ATLAS_AREA_COUNT } AtlasArea;

enum { ATLAS_COLUMNS = 512, SMALL_ATLAS_SIDE = 2048, LARGE_ATLAS_SIDE = 4096 };

typedef struct {
    int top, bottom;
    int filled_to[ATLAS_COLUMNS];
} AtlasSkyline;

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
