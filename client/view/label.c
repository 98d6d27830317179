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

static float step_of(const Pen *pen, const TextPiece *piece) {
    return piece->advance * pen->scale + pen->style.tracking;
}

/* Each letter starts on a whole pixel, to stay sharp. */
static void write_rightward(const Pen *pen, const char *text, const char *end, Vec at) {
    float pixel = pen->canvas->pixel;
    while (text < end) {
        TextPiece piece = piece_at(pen, text);
        Vec snapped = vec(roundf(at.x / pixel) * pixel, roundf(at.y / pixel) * pixel);
        canvas_sprite(pen->canvas, &piece.sprite, transform_at(snapped, 0, pen->scale), pen->style.color);
        at.x += step_of(pen, &piece);
        text += piece.length;
    }
}

typedef struct {
    const char *end;
    float width;
} Stretch;

/* The first piece, and all that goes with it: a number, or a right-to-left phrase with its punctuation and numbers. */
static Stretch stretch_at(const Pen *pen, const char *text, const char *end, Flow joined) {
    TextPiece piece = piece_at(pen, text);
    Stretch stretch = {text + piece.length, step_of(pen, &piece)}, seen = stretch;
    if (piece.flow != joined) { return stretch; }
    while (seen.end < end) {
        piece = piece_at(pen, seen.end);
        if (joined == FLOW_DIGIT ? piece.flow != FLOW_DIGIT : piece.flow == FLOW_LEFT_TO_RIGHT) { break; }
        seen = (Stretch){seen.end + piece.length, seen.width + step_of(pen, &piece)};
        if (piece.flow != FLOW_NEUTRAL) { stretch = seen; }
    }
    return stretch;
}

static Vec write_pieces(const Pen *pen, const char *text, const char *end, Vec at) {
    while (text < end) {
        Stretch phrase = stretch_at(pen, text, end, FLOW_RIGHT_TO_LEFT);
        at.x += phrase.width;
        for (Vec left = at; text < phrase.end;) {
            Stretch part = stretch_at(pen, text, phrase.end, FLOW_DIGIT);
            left.x -= part.width;
            write_rightward(pen, text, part.end, left);
            text = part.end;
        }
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
