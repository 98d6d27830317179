#include "platform/font.h"

#include "platform/web/js_client_calls.h"

#include <stdlib.h>

/* The page has loaded the fonts before the game starts. */
SystemFonts *font_open_all(Error *error) { return (void)error, allocate(1, 1); }
void font_close_all(SystemFonts *fonts) { free(fonts); }

DrawnText font_draw(SystemFonts *fonts, Font font, int pixels, TextPiece piece, const char *text) {
    (void)fonts;
    DomText drawn;
    js_text_draw((int)font, pixels, text, piece.is_leftward, &drawn);
    SDL_Surface *image =
        drawn.width > 0 ? SDL_CreateRGBSurfaceWithFormat(0, drawn.width, drawn.height, 32, SDL_PIXELFORMAT_ARGB8888)
                        : NULL;
    if (!image) { return (DrawnText){0}; }
    js_picture_take(image->pixels, false);
    return (DrawnText){image, drawn.has_own_colors, drawn.left, drawn.top, drawn.advance};
}

/* Asked for every letter of every frame, so the page's answers are kept. */
uint32_t font_script_of(uint32_t character) {
    static struct { uint32_t character, script; } known[1024];
    size_t slot = character % COUNT_OF(known);
    if (known[slot].character != character || !known[slot].script) {
        known[slot].character = character;
        known[slot].script = js_script_of(character);
    }
    return known[slot].script;
}
