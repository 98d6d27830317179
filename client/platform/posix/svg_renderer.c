#include "platform/svg_renderer.h"

#include <librsvg/rsvg.h>

enum { CSS_PIXELS_PER_INCH = 96 };

bool svg_renderer_needs_requests(void) { return false; }
void svg_renderer_request(const char *document) { (void)document; }
bool svg_renderer_is_ready(void) { return true; }

bool svg_renderer_draw(const char *document, SDL_Surface *image, Error *error) {
    GError *failure = NULL;
    RsvgHandle *svg = rsvg_handle_new_from_data((const uint8_t *)document, strlen(document), &failure);
    if (svg) {
        cairo_surface_t *surface =
            cairo_image_surface_create_for_data(image->pixels, CAIRO_FORMAT_ARGB32, image->w, image->h, image->pitch);
        cairo_t *cairo = cairo_create(surface);
        rsvg_handle_set_dpi(svg, CSS_PIXELS_PER_INCH);
        RsvgRectangle whole = {0, 0, image->w, image->h};
        rsvg_handle_render_document(svg, cairo, &whole, &failure);
        cairo_destroy(cairo);
        cairo_surface_destroy(surface);
        g_object_unref(svg);
    }
    if (!failure) { return true; }
    error_set(error, "%s", g_strchomp(failure->message));
    g_error_free(failure);
    return false;
}
