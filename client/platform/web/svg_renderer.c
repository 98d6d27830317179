#include "platform/svg_renderer.h"

#include "platform/web/js_client_calls.h"

bool svg_renderer_needs_requests(void) { return true; }
void svg_renderer_request(const char *document) { js_svg_request(document); }
bool svg_renderer_is_ready(void) { return js_svg_is_ready(); }

bool svg_renderer_draw(const char *document, SDL_Surface *image, Error *error) {
    if (!js_svg_draw(document, image->w, image->h)) { return error_set(error, "this browser could not decode it"); }
    js_picture_take(image->pixels, true);
    return true;
}
