/* An SVG file as two images: the parts named "lit", which are grey and are to be tinted, and all the rest. Its pivot is
 * the middle of the part named "pivot", which is not drawn, or else its 0,0. See docs/art.md. */
#pragma once

#include "view/svg/document.h"

typedef struct {
    Rect bounds; /* The page in art pixels, from the pivot. */
    struct SDL_Surface *base;
    struct SDL_Surface *lit; /* NULL when the file has no such part. */
} SvgImages;

/* Makes `density` pixels of each art pixel. `spent` is the cost of the level's pictures so far, to which this one's is
 * added. One that passes a limit is refused undrawn. Opens no file that this one links to. */
bool svg_rasterise(const char *path, float density, SvgCost *spent, SvgImages *out, Error *error);
void svg_release(SvgImages *images);

/* Passes the file to svg_renderer_request. One that is wrong is left for svg_rasterise to report. */
void svg_request(const char *path, SvgCost *spent);
