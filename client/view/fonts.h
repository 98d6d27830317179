/* Finds fonts through fontconfig, and turns text into sprites piece by piece. A piece is one letter of the
 * game's own fonts, or a whole run in another script, which has to be shaped together. */
#pragma once

#include "view/atlas.h"

typedef enum { FONT_TEXT, FONT_BOLD, FONT_TITLE, FONT_COUNT } Font;

typedef struct Fonts Fonts;

typedef enum { FLOW_NEUTRAL, FLOW_DIGIT, FLOW_LEFT_TO_RIGHT, FLOW_RIGHT_TO_LEFT } Flow;

/* In real pixels, from a pen that stands halfway up a capital letter. */
typedef struct {
    Sprite sprite;
    float advance;
    size_t length; /* Bytes of text that it stands for; at least 1. */
    Flow flow;
} TextPiece;

Fonts *fonts_create(Error *error);
void fonts_destroy(Fonts *fonts);

/* The piece that starts `text`, which must not be empty. False when there is no room for it:
 * draw whatever uses earlier pieces, call fonts_forget, and ask again. */
bool fonts_piece(Fonts *fonts, Atlas *atlas, Font font, int pixels, const char *text, TextPiece *out);

void fonts_forget(Fonts *fonts, Atlas *atlas);
