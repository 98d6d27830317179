/* Turns pieces of text into sprites, which it keeps. */
#pragma once

#include "view/paint/atlas.h"
#include "view/paint/text_line.h"

typedef struct Fonts Fonts;

/* In real pixels, from the start of the text, halfway up a capital letter. */
typedef struct {
    Sprite sprite;
    float advance;
    bool has_own_colors; /* An emoji. The rest are white. */
} Lettering;

Fonts *fonts_create(Error *error);
void fonts_destroy(Fonts *fonts);

/* False when there is no room for it: draw whatever uses earlier ones, call fonts_forget, and ask again. */
bool fonts_letter(Fonts *fonts, Atlas *atlas, Font font, int pixels, TextPiece piece, Lettering *out);

void fonts_forget(Fonts *fonts, Atlas *atlas);
