/* An SVG file whose pivot is its 0,0, with a group "base" and perhaps a later, grey group "lit" to be tinted. */
#pragma once

#include "core/files.h"
#include "view/transform.h"

#include <SDL.h>

enum { SVG_SIDE_MAX = 2048 };

typedef struct {
    Rect bounds;
    SDL_Surface *base;
    SDL_Surface *lit; /* NULL when the file has no such group. */
} SvgImages;

/* Makes `density` pixels of each unit of the viewBox. Refuses what the rasteriser would silently get wrong. */
bool svg_rasterise(const char *path, float density, SvgImages *out, Error *error);
void svg_release(SvgImages *images);
