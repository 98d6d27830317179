/* Finds the parts that the artist named, and writes the documents that the system's renderer draws. */
#pragma once

#include "view/svg/measure.h"

/* Marks the lit parts and the pivots, and returns the pivot that counts, or NULL. */
const SvgElement *svg_parts_find(SvgTree *tree);

typedef enum { SVG_PART_BASE, SVG_PART_LIT } SvgPart;

/* As platform/svg_renderer.h describes it, and released with free(). */
char *svg_parts_write(const SvgTree *tree, SvgPage page, SvgPart part);
