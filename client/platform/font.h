/* The system's fonts. They draw one piece of text at a time: a letter with its marks, an emoji, or a word of a script
 * whose letters join. The view orders, spaces and caches the pieces. */
#pragma once

#include "core/error.h"

#include <SDL.h>

/* Play, Play in bold, and League Spartan in bold. What these lack comes from any other font of the system. */
typedef enum { FONT_TEXT, FONT_BOLD, FONT_TITLE, FONT_COUNT } Font;

/* An ISO 15924 code, such as 'L', 'a', 't', 'n'. */
#define FONT_SCRIPT(a, b, c, d) ((uint32_t)(a) << 24 | (uint32_t)(b) << 16 | (uint32_t)(c) << 8 | (uint32_t)(d))

typedef struct {
    const uint32_t *characters;
    int count;
    uint32_t script;
    bool is_leftward; /* Within itself. */
} TextPiece;

typedef struct {
    SDL_Surface *image;  /* ARGB8888 with straight alpha, for the caller to free. NULL when there is nothing to draw. */
    bool has_own_colors; /* An emoji, of any size, for which the rest is unused. Other text is white. */
    int left, top;       /* The image's top left corner, right of the text's start and above its baseline. */
    int advance;         /* To the start of the next piece. */
} DrawnText;

typedef struct SystemFonts SystemFonts;

/* NULL on failure. */
SystemFonts *font_open_all(Error *error);
void font_close_all(SystemFonts *fonts);

/* `text` is the piece in UTF-8, and `pixels` the size of an em. */
DrawnText font_draw(SystemFonts *fonts, Font font, int pixels, TextPiece piece, const char *text);

/* Unicode's Script property: Zyyy for what many scripts share, and Zzzz for what is unassigned. */
uint32_t font_script_of(uint32_t character);
