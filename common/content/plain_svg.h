/* An SVG document cut down to shapes, strokes and gradients, which are all that the game can draw on Windows. */
#pragma once

#include "core/basics.h"

typedef struct {
    char *text; /* Released with free(). */
    size_t size;
    char left_out[256]; /* The features that it lacks, as a list for people; empty if none. */
} PlainSvg;

/* `document` is sound XML in UTF-8. The copy is given that size in pixels. */
PlainSvg plain_svg_of(const char *document, int width, int height);
