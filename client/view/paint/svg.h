/* An SVG file, drawn by librsvg in two parts: the element "lit", which is grey and is to be tinted, and all the rest.
 * Its pivot is the middle of the element "pivot", which is not drawn, or else its 0,0. */
#pragma once

#include "platform/files.h"
#include "view/paint/transform.h"

#include <SDL.h>

enum { SVG_SIDE_MAX = 2048 };

typedef struct {
    Rect bounds; /* The viewBox, from the pivot. */
    SDL_Surface *base;
    SDL_Surface *lit; /* NULL when the file has no such element. */
} SvgImages;

/* Makes `density` pixels of each unit of the viewBox. Opens no file that this one links to. */
bool svg_rasterise(const char *path, float density, SvgImages *out, Error *error);
void svg_release(SvgImages *images);
