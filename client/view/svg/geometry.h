/* SVG's numbers, lengths and transforms, and the room that a shape takes. Any text may be NULL. */
#pragma once

#include "view/paint/transform.h"
#include "view/svg/tree.h"

#define SVG_IDENTITY ((Transform){{1, 0}, {0, 1}, {0, 0}})
#define SVG_NO_EXTENT ((SvgExtent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

typedef struct {
    Vec low, high;
} SvgExtent;

typedef struct {
    SvgExtent extent; /* Without its stroke. */
    float length;
    int segment_count;
} SvgOutline;

static inline bool svg_extent_is_empty(SvgExtent extent) { return !(extent.low.x <= extent.high.x); }
static inline Vec svg_extent_size(SvgExtent extent) {
    return svg_extent_is_empty(extent) ? vec(0, 0) : vec_sub(extent.high, extent.low);
}
SvgExtent svg_extent_joined(SvgExtent a, SvgExtent b);
SvgExtent svg_extent_placed(SvgExtent extent, Transform place);

/* Reads up to `count` numbers of a list, and moves `text` past them. Returns how many there were. */
int svg_read_numbers(const char **text, float *numbers, int count);

/* In pixels, at 96 to the inch. A percentage is of `whole`. */
float svg_length(const char *text, float whole, float fallback);

Transform svg_transform(const char *text);

/* False if the element has none with an area. */
bool svg_view_box(const SvgElement *element, Rect *out);

/* In the element's own coordinates. Percentages are of `viewport`. Text is just the point where it starts. */
SvgOutline svg_outline(const SvgElement *shape, Vec viewport);
