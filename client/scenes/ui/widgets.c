#include "scenes/ui/widgets.h"

#include "core/text.h"

enum { LINES_MAX = 20 };

float draw_capitals(Canvas *canvas, const char *text, Vec at, TextStyle style) {
    char capitals[LINE_SIZE];
    text_copy_capitals(capitals, sizeof capitals, text);
    return canvas_text(canvas, capitals, at, style);
}

TextStyle style_to_fit(Canvas *canvas, const char *text, TextStyle style) {
    if (canvas_text_width(canvas, text, style) <= style.width_max) { return style; }
    style.tracking /= 3;
    float least = style.size * 0.75F;
    while (style.size - 1 >= least && canvas_text_width(canvas, text, style) > style.width_max) { style.size--; }
    return style;
}

float draw_text_to_fit(Canvas *canvas, const char *text, Vec at, TextStyle style) {
    return canvas_text(canvas, text, at, style_to_fit(canvas, text, style));
}

float draw_capitals_to_fit(Canvas *canvas, const char *text, Vec at, TextStyle style) {
    char capitals[LINE_SIZE];
    text_copy_capitals(capitals, sizeof capitals, text);
    return draw_text_to_fit(canvas, capitals, at, style);
}

const char *take_line(Canvas *canvas, const char *text, TextStyle style, char line[LINE_SIZE]) {
    size_t fits = 4, too_long = MIN(strlen(text) + 1, LINE_SIZE); /* In bytes. Any one character is let through. */
    for (size_t trial = too_long - 1; fits + 1 < too_long; trial = (fits + too_long) / 2) {
        text_copy(line, trial + 1, text);
        *(canvas_text_width(canvas, line, style) <= style.width_max ? &fits : &too_long) = trial;
    }
    text_copy(line, fits + 1, text);
    char *space = strrchr(line, ' '), next = text[strlen(line)];
    if (next && next != ' ' && space) { *space = '\0'; }
    text += strlen(line);
    return text + strspn(text, " ");
}

/* The last line that is allowed takes all the rest. */
static int break_lines(Canvas *canvas, const char *text, TextStyle style, int lines_max, char lines[][LINE_SIZE]) {
    int count = 0;
    while (*text && count < lines_max - 1) { text = take_line(canvas, text, style, lines[count++]); }
    if (*text) { text_copy(lines[count++], LINE_SIZE, text); }
    return count;
}

void draw_paragraph(Canvas *canvas, const char *text, Vec at, TextStyle style) {
    draw_lines(canvas, text, at, style, LINES_MAX);
}

void draw_lines(Canvas *canvas, const char *text, Vec at, TextStyle style, int lines_max) {
    char whole[sizeof(Line)], lines[LINES_MAX][LINE_SIZE];
    text_copy(whole, sizeof whole, text);
    int count = break_lines(canvas, whole, style, MIN(lines_max, LINES_MAX), lines);
    /* Two even lines read better than a full one and a word. */
    TextStyle even = style;
    even.width_max = MIN(canvas_text_width(canvas, whole, style) * 0.62F, style.width_max);
    if (count == 2 && break_lines(canvas, whole, even, 3, lines) != count) {
        break_lines(canvas, whole, style, 2, lines);
    }
    for (int line = 0; line < count; line++) {
        float below = ((float)line - (float)(count - 1) / 2) * style.size * 1.4F;
        canvas_text(canvas, lines[line], vec(at.x, at.y + below), style);
    }
}

/* The top and bottom take `ends`, the middle column `middle`, and what is left at each side `sides`. */
static void darken(Canvas *canvas, float ends, float middle, float sides) {
    enum { COLUMNS = 4, ROWS = 5 };
    Vec size = canvas->size;
    float margin = MAX(size.x - PAGE_SIDE, 0) * 0.64F;
    const float across[COLUMNS] = {0, margin, size.x - margin, size.x}, down[ROWS] = {0, 0.09F, 0.5F, 0.88F, 1};
    Vertex sheet[ROWS * COLUMNS];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            bool behind_text = column == 1 || column == 2;
            Color color = row == ROWS / 2 ? color_fade(color_hex(0x0C0832), behind_text ? middle : sides)
                                          : color_fade(COLOR_INK, ends);
            sheet[row * COLUMNS + column] = (Vertex){vec(across[column], size.y * down[row]), color};
        }
    }
    canvas_sheet(canvas, sheet, COLUMNS, ROWS);
}

void draw_veil(Canvas *canvas, float strength) {
    darken(canvas, saturate(strength * 1.26F), strength * 1.05F, strength * 0.3F);
}

void draw_curtain(Canvas *canvas) { darken(canvas, 0.95F, 0.86F, 0.25F); }

void draw_hint(Canvas *canvas, const char *hint, Vec at) {
    float width = 2 * MIN(at.x, canvas->size.x - at.x) - 40;
    if (hint) { draw_paragraph(canvas, hint, at, (TextStyle){FONT_TEXT, 17, 0, ALIGN_CENTRE, COLOR_TEXT, width}); }
}

void draw_prose(Canvas *canvas, const char *text, float y, float size, Color color) {
    draw_paragraph(canvas, text, page_at(canvas->size, y),
                   (TextStyle){FONT_TEXT, size, 0, ALIGN_CENTRE, color, page_width(canvas->size)});
}

void draw_frame(Canvas *canvas, Rect place, float width, Color color) {
    float right = place.x + place.width, bottom = place.y + place.height;
    canvas_outline(canvas, (Vec[]){{place.x, place.y}, {right, place.y}, {right, bottom}, {place.x, bottom}}, 4, width,
                   color);
}

void draw_tab_mark(Canvas *canvas, Rect tab) {
    canvas_rect(canvas, (Rect){tab.x, tab.y + tab.height + 3, tab.width - tab.height / 4, 4}, COLOR_FOCUS);
}

void draw_star(Canvas *canvas, Vec centre, float radius, Color color) {
    for (int turn = 0; turn < 2; turn++) {
        Vec along = vec_scale(heading(90 * (float)turn), radius), across = vec_scale(vec(along.y, along.x), 0.26F);
        const Vec points[] = {vec_add(centre, along), vec_add(centre, across), vec_sub(centre, along),
                              vec_sub(centre, across)};
        canvas_polygon(canvas, points, 4, color);
    }
}

void draw_heading(Canvas *canvas, const char *text, Vec at, float size, Color color, float age) {
    float shown = ease_out(progress(age, 0, 0.5F));
    Color lit = color_fade(color, shown), clear = color_fade(color, 0);
    float scale = MIN(page_squeeze(canvas->size), canvas->size.x / PAGE_SIDE); /* It is large enough as it is. */
    size *= scale;
    char capitals[LINE_SIZE];
    text_copy_capitals(capitals, sizeof capitals, text);
    TextStyle style = {FONT_TITLE,         size, size * 0.26F, ALIGN_CENTRE, color_fade(COLOR_TEXT, shown),
                       canvas->size.x - 40};
    style = style_to_fit(canvas, capitals, style);
    style.tracking *= lerp(0.54F, 1, shown);
    canvas_glow(canvas, at, vec(size * 7, size * 1.6F), color_light(lit, 0.16F));
    canvas_text(canvas, capitals, at, style);
    Vec star = vec(at.x, at.y + size * 0.5F + 18 * scale);
    float reach = 300 * scale * shown;
    canvas_gradient_across(canvas, (Rect){star.x - 16 - reach, star.y - 1, reach, 2}, clear, lit);
    canvas_gradient_across(canvas, (Rect){star.x + 16, star.y - 1, reach, 2}, lit, clear);
    draw_star(canvas, star, 10 * scale, lit);
}

void draw_edge_bar(Canvas *canvas, Rect panel, Color color) {
    panel.width = panel.height / 4 + 6;
    canvas_panel(canvas, panel, color, color);
}

static const TextStyle KEYCAP_STYLE = {.font = FONT_BOLD, .size = 13, .tracking = 1, .align = ALIGN_CENTRE};

float keycap_width(Canvas *canvas, const char *name) { return canvas_text_width(canvas, name, KEYCAP_STYLE) + 22; }

void draw_keycap(Canvas *canvas, const char *name, Vec at, float alpha) {
    Rect place = {at.x, at.y - 12, keycap_width(canvas, name), 24};
    TextStyle style = KEYCAP_STYLE;
    style.color = color_fade(COLOR_TEXT, alpha);
    canvas_panel(canvas, place, color_fade(color_hex(0x1E1C38), alpha), color_fade(COLOR_TEXT_DIM, alpha * 0.7F));
    canvas_text(canvas, name, rect_centre(place), style);
}
