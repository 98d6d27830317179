/* SDL_image draws shapes, strokes and gradients, and gets all else wrong in silence. So it is given a copy of the
 * document with only what it knows, and the rest is named. */
#include "platform/svg_renderer.h"

#include "content/plain_svg.h"

#include <SDL_image.h>
#include <stdlib.h>

bool svg_renderer_needs_requests(void) { return false; }
void svg_renderer_request(const char *document) { (void)document; }
bool svg_renderer_is_ready(void) { return true; }

bool svg_renderer_draw(const char *document, SDL_Surface *image, Error *error) {
    PlainSvg copy = plain_svg_of(document, image->w, image->h);
    SDL_RWops *source = SDL_RWFromConstMem(copy.text, (int)copy.size);
    SDL_Surface *drawn = source ? IMG_LoadSVG_RW(source) : NULL;
    SDL_FreeRW(source);
    free(copy.text);
    if (!drawn) { return error_set(error, "%s", SDL_GetError()); }
    SDL_BlitSurface(drawn, NULL, image, NULL); /* Blending over a clear image premultiplies. */
    SDL_FreeSurface(drawn);
    if (copy.left_out[0]) { error_set(error, "Windows draws it without %s", copy.left_out); }
    return true;
}
