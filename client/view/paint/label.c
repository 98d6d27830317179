#include "view/paint/label.h"

enum { LETTER_PIXELS_MAX = 200 };

typedef struct {
    Canvas *canvas;
    TextStyle style;
    int pixels;
    float scale; /* From a piece's pixels to the canvas's units. */
} TextWriter;

static TextWriter writer_for(Canvas *canvas, TextStyle style) {
    float wanted = MAX(roundf(style.size / canvas->pixel), 1), pixels = MIN(wanted, LETTER_PIXELS_MAX);
    return (TextWriter){canvas, style, (int)pixels, canvas->pixel * wanted / pixels};
}

static Lettering lettering_of(const TextWriter *writer, TextPiece piece) {
    Canvas *canvas = writer->canvas;
    Lettering lettering;
    if (!fonts_letter(canvas->fonts, &canvas->atlas, writer->style.font, writer->pixels, piece, &lettering)) {
        canvas_flush(canvas);
        fonts_forget(canvas->fonts, &canvas->atlas);
        fonts_letter(canvas->fonts, &canvas->atlas, writer->style.font, writer->pixels, piece, &lettering);
    }
    return lettering;
}

static float step_of(const TextWriter *writer, Lettering lettering) {
    return lettering.advance > 0 ? lettering.advance * writer->scale + writer->style.tracking : 0;
}

static float width_of(const TextWriter *writer, const TextLine *line) {
    float width = 0;
    for (int i = 0; i < line->piece_count; i++) { width += step_of(writer, lettering_of(writer, line->pieces[i])); }
    return MAX(width - writer->style.tracking, 0);
}

/* How many of its first characters fit in `room`. */
static int characters_within(const TextWriter *writer, const TextLine *line, float room) {
    int count = 0;
    for (const TextPiece *whole = line->pieces; whole < line->pieces + line->piece_count; whole++) {
        TextPiece part = *whole;
        while (part.count > 0 && step_of(writer, lettering_of(writer, part)) > room) {
            part = text_piece_shortened(part);
        }
        count += part.count;
        if (part.count < whole->count) { break; }
        room -= step_of(writer, lettering_of(writer, part));
    }
    return count;
}

/* Each piece starts on a whole pixel, to stay sharp. */
static void write_line(const TextWriter *writer, const TextLine *line, Vec at) {
    float pixel = writer->canvas->pixel;
    for (int i = 0; i < line->piece_count; i++) {
        Lettering lettering = lettering_of(writer, line->pieces[line->order[i]]);
        Vec snapped = vec(roundf(at.x / pixel) * pixel, roundf(at.y / pixel) * pixel);
        Color color = lettering.has_own_colors ? color_fade(COLOR_WHITE, writer->style.color.a) : writer->style.color;
        canvas_sprite(writer->canvas, &lettering.sprite, transform_at(snapped, 0, writer->scale), color);
        at.x += step_of(writer, lettering);
    }
}

float canvas_text_width(Canvas *canvas, const char *text, TextStyle style) {
    TextWriter writer = writer_for(canvas, style);
    TextLine line;
    text_line_read(&line, text);
    return width_of(&writer, &line);
}

float canvas_text(Canvas *canvas, const char *text, Vec at, TextStyle style) {
    TextWriter writer = writer_for(canvas, style);
    TextLine line;
    text_line_read(&line, text);
    float width = width_of(&writer, &line);
    if (style.width_max > 0 && width > style.width_max) {
        float room = style.width_max - canvas_text_width(canvas, "\u2026", style);
        text_line_cut(&line, characters_within(&writer, &line, room));
        width = width_of(&writer, &line);
    }
    at.x -= width * (float)style.align / ALIGN_RIGHT;
    write_line(&writer, &line, at);
    return width;
}
