#include "view/label.h"

enum { LETTER_PIXELS_MAX = 200 };
static const char ELLIPSIS[] = "\u2026";

typedef struct {
    Canvas *canvas;
    TextStyle style;
    int pixels;
    float scale; /* From a piece's pixels to the canvas's units. */
} Pen;

static Pen pen_for(Canvas *canvas, TextStyle style) {
    float wanted = MAX(roundf(style.size / canvas->pixel), 1), pixels = MIN(wanted, LETTER_PIXELS_MAX);
    return (Pen){canvas, style, (int)pixels, canvas->pixel * wanted / pixels};
}

static TextPiece piece_at(const Pen *pen, const char *text) {
    Canvas *canvas = pen->canvas;
    TextPiece piece;
    if (!fonts_piece(canvas->fonts, &canvas->atlas, pen->style.font, pen->pixels, text, &piece)) {
        canvas_flush(canvas);
        fonts_forget(canvas->fonts, &canvas->atlas);
        fonts_piece(canvas->fonts, &canvas->atlas, pen->style.font, pen->pixels, text, &piece);
    }
    return piece;
}

/* The width of as much text as fits in `room`, which ends at `*end`. */
static float measure(const Pen *pen, const char *text, float room, const char **end) {
    float width = 0;
    for (*end = text; **end != '\0';) {
        TextPiece piece = piece_at(pen, *end);
        float wider = width + (*end == text ? 0 : pen->style.tracking) + piece.advance * pen->scale;
        if (wider > room) { break; }
        width = wider;
        *end += piece.length;
    }
    return width;
}

/* Each letter starts on a whole pixel, to stay sharp. */
static Vec write_pieces(const Pen *pen, const char *text, const char *end, Vec at) {
    float pixel = pen->canvas->pixel;
    while (text < end) {
        TextPiece piece = piece_at(pen, text);
        Vec snapped = vec(roundf(at.x / pixel) * pixel, roundf(at.y / pixel) * pixel);
        canvas_sprite(pen->canvas, &piece.sprite, transform_at(snapped, 0, pen->scale), pen->style.color);
        at.x += piece.advance * pen->scale + pen->style.tracking;
        text += piece.length;
    }
    return at;
}

float canvas_text_width(Canvas *canvas, const char *text, TextStyle style) {
    Pen pen = pen_for(canvas, style);
    const char *end = NULL;
    return measure(&pen, text, INFINITY, &end);
}

float canvas_text(Canvas *canvas, const char *text, Vec at, TextStyle style) {
    Pen pen = pen_for(canvas, style);
    const char *end = NULL;
    float width = measure(&pen, text, style.width_max > 0 ? style.width_max : INFINITY, &end);
    bool is_cut = *end != '\0';
    if (is_cut) {
        float ellipsis = canvas_text_width(canvas, ELLIPSIS, style) + style.tracking;
        width = measure(&pen, text, style.width_max - ellipsis, &end) + ellipsis;
    }
    at.x -= width * (float)style.align / ALIGN_RIGHT;
    at = write_pieces(&pen, text, end, at);
    if (is_cut) { write_pieces(&pen, ELLIPSIS, ELLIPSIS + strlen(ELLIPSIS), at); }
    return width;
}
