/* Goes through a picture as a renderer would, following every reference, to learn where it is and what it costs before
 * any of it is drawn. */
#pragma once

#include "view/svg/geometry.h"

/* The part of the drawing that is the picture. */
typedef struct {
    Rect box; /* In the drawing's own units. */
    Vec size; /* In art pixels. */
} SvgPage;

typedef struct {
    SvgExtent drawing, lit, pivot; /* In art pixels from the page's top left corner. */
    double work;
} SvgMeasures;

/* `pivot` may be NULL. Fails as soon as a limit is passed. */
bool svg_measure(const SvgTree *tree, SvgPage page, const SvgElement *pivot, SvgMeasures *out, Error *error);
