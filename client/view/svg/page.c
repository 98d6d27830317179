#include "view/svg/page.h"

#include "view/svg/limits.h"

#include <string.h>

#define PIXELS_PER_MILLIMETRE (96 / 25.4F)

static bool fits(Vec size) { return MIN(size.x, size.y) >= 1 && MAX(size.x, size.y) <= SVG_SIDE_MAX; }

/* To a hundredth, so that 16.933333 mm is 64 pixels. Without a length, or with a percentage, it is 0. */
static float read_side(const SvgElement *root, const char *name) {
    return roundf(svg_length(svg_attribute(root, name), 0, 0) * 100) / 100;
}

/* Inkscape's default document stays in millimetres inside when its page is given a size in pixels. */
static bool is_sized_in_pixels_over_millimetres(const SvgTree *tree, Rect box, Vec size) {
    const char *width = svg_attribute(tree->elements[0], "width");
    bool shows_pixels = tree->editor_shows_pixels || (width && !strpbrk(width, "cimt"));
    return shows_pixels && fabsf(size.x / box.width / PIXELS_PER_MILLIMETRE - 1) < 0.001F;
}

/* A side that nothing states reaches as far as the drawing does. */
static bool read_without_view_box(const SvgTree *tree, SvgPage *page, Error *error) {
    if (page->size.x <= 0 || page->size.y <= 0) {
        SvgMeasures measures;
        if (!svg_measure(tree, (SvgPage){{0, 0, 1, 1}, {1, 1}}, NULL, &measures, error)) { return false; }
        if (page->size.x <= 0) { page->size.x = ceilf(measures.drawing.high.x); }
        if (page->size.y <= 0) { page->size.y = ceilf(measures.drawing.high.y); }
        if (!(page->size.x > 1 && page->size.y > 1)) {
            return error_set(error, "needs a viewBox, or a width and a height");
        }
    }
    page->box = (Rect){0, 0, page->size.x, page->size.y};
    return true;
}

bool svg_page_read(const SvgTree *tree, bool is_embedded, SvgPage *out, Error *error) {
    const SvgElement *root = tree->elements[0];
    Vec stated = vec(read_side(root, "width"), read_side(root, "height"));
    *out = (SvgPage){.size = stated};
    if (svg_view_box(root, &out->box)) {
        Vec own = vec(out->box.width, out->box.height);
        float scale = fminf(stated.x > 0 ? stated.x / own.x : INFINITY, stated.y > 0 ? stated.y / own.y : INFINITY);
        Vec scaled = vec(roundf(own.x * scale * 100) / 100, roundf(own.y * scale * 100) / 100);
        bool prefers_stated = is_embedded || !fits(own) || is_sized_in_pixels_over_millimetres(tree, out->box, stated);
        out->size = prefers_stated && fits(scaled) ? scaled : own;
    } else if (!read_without_view_box(tree, out, error)) {
        return false;
    }
    return fits(out->size) || error_set(error, "its viewBox or size is %g by %g; the limit is 1 to %d pixels a side",
                                        (double)out->size.x, (double)out->size.y, SVG_SIDE_MAX);
}
