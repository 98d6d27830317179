/* One line of UTF-8 text on a Canvas, in any script. It is drawn as it is: nothing in it is markup. */
#pragma once

#include "view/paint/canvas.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    Font font;
    float size;     /* The em. Each size is rasterised anew, so animate a fade or the tracking instead. */
    float tracking; /* Extra space between letters. */
    Align align;
    Color color;
    float width_max; /* Longer text ends in an ellipsis. 0 is no limit. */
} TextStyle;

/* `at.y` is halfway up a capital letter. Returns the width drawn. */
float canvas_text(Canvas *canvas, const char *text, Vec at, TextStyle style);

/* The width with no limit. */
float canvas_text_width(Canvas *canvas, const char *text, TextStyle style);
