#include "view/paint/svg.h"

#include "view/paint/image.h"

#include <librsvg/rsvg.h>
#include <stdlib.h>

enum { SVG_BYTES_MAX = 1 << 20 };
static const char HIDE_NAMED_PARTS[] = "#lit, #pivot { display: none !important }";

/* Inkscape keeps the name that its Layers panel shows apart from the id. */
static bool check_labels(const char *path, const char *text, RsvgHandle *svg, Error *error) {
    static const char *const PARTS[][2] = {{"inkscape:label=\"lit\"", "#lit"}, {"inkscape:label=\"pivot\"", "#pivot"}};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        if (strstr(text, PARTS[i][0]) && !rsvg_handle_has_sub(svg, PARTS[i][1])) {
            return error_set(error, "%s: \"%s\" is only a label; in Inkscape's Object Properties, make it the ID too",
                             path, PARTS[i][1] + 1);
        }
    }
    return true;
}

static bool read_view_box(const char *path, RsvgHandle *svg, Rect *out, Error *error) {
    gboolean has_box = FALSE;
    RsvgRectangle box = {0};
    rsvg_handle_get_intrinsic_dimensions(svg, NULL, NULL, NULL, NULL, &has_box, &box);
    *out = (Rect){(float)box.x, (float)box.y, (float)box.width, (float)box.height};
    double largest = MAX(MAX(fabs(box.x), fabs(box.y)), MAX(box.width, box.height));
    return (has_box && box.width >= 1 && box.height >= 1 && largest <= SVG_SIDE_MAX) ||
           error_set(error, "%s: needs a viewBox of four numbers, at most %d each", path, SVG_SIDE_MAX);
}

/* The element `id`, or everything for NULL. */
static SDL_Surface *rasterise(RsvgHandle *svg, const char *id, const RsvgRectangle *page, float density,
                              GError **failure) {
    SDL_Surface *image =
        image_create((int)ceil(page->width * (double)density), (int)ceil(page->height * (double)density));
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(image->pixels, CAIRO_FORMAT_ARGB32, image->w, image->h, image->pitch);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, image->w / page->width, image->h / page->height);
    rsvg_handle_render_layer(svg, cairo, id, page, failure);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    image_straighten_alpha(image);
    return image;
}

static void draw_parts(RsvgHandle *svg, float density, SvgImages *out, GError **failure) {
    RsvgRectangle page = {0, 0, (double)out->bounds.width, (double)out->bounds.height}, pivot;
    if (rsvg_handle_has_sub(svg, "#pivot")) {
        if (!rsvg_handle_get_geometry_for_layer(svg, "#pivot", &page, NULL, &pivot, failure)) { return; }
        out->bounds.x = (float)-CLAMP(pivot.x + pivot.width / 2, -SVG_SIDE_MAX, SVG_SIDE_MAX);
        out->bounds.y = (float)-CLAMP(pivot.y + pivot.height / 2, -SVG_SIDE_MAX, SVG_SIDE_MAX);
    }
    if (rsvg_handle_has_sub(svg, "#lit")) { out->lit = rasterise(svg, "#lit", &page, density, failure); }
    if (!*failure &&
        rsvg_handle_set_stylesheet(svg, (const uint8_t *)HIDE_NAMED_PARTS, strlen(HIDE_NAMED_PARTS), failure)) {
        out->base = rasterise(svg, NULL, &page, density, failure);
    }
}

bool svg_rasterise(const char *path, float density, SvgImages *out, Error *error) {
    *out = (SvgImages){0};
    Bytes file;
    if (!file_read(path, SVG_BYTES_MAX, &file, error)) { return false; }
    GError *failure = NULL;
    RsvgHandle *svg = rsvg_handle_new_from_data(file.data, file.size, &failure);
    bool ok =
        svg && read_view_box(path, svg, &out->bounds, error) && check_labels(path, (const char *)file.data, svg, error);
    if (ok) { draw_parts(svg, density, out, &failure); }
    if (failure) {
        ok = error_set(error, "%s: %s", path, g_strchomp(failure->message));
        g_error_free(failure);
        svg_release(out);
    }
    if (svg) { g_object_unref(svg); }
    free(file.data);
    return ok;
}

void svg_release(SvgImages *images) {
    SDL_FreeSurface(images->base);
    SDL_FreeSurface(images->lit);
    images->base = images->lit = NULL;
}
