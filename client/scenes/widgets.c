#include "scenes/widgets.h"

#include "core/text.h"

enum { LINES_MAX = 6, LINE_SIZE = 256 };

Rect button_in_row(Vec centre, float width, int index, int count) {
    const float gap = 12, each = (width + gap) / (float)count;
    return (Rect){centre.x - width / 2 + each * (float)index, centre.y - BUTTON_HEIGHT / 2.0F, each - gap,
                  BUTTON_HEIGHT};
}

float draw_capitals(Canvas *canvas, const char *text, Vec at, TextStyle style) {
    char capitals[LINE_SIZE];
    text_copy_capitals(capitals, sizeof capitals, text);
    return canvas_text(canvas, capitals, at, style);
}

/* Copies as many words as fit, and at least one. Returns the rest. */
static const char *take_line(Canvas *canvas, const char *text, TextStyle style, char line[LINE_SIZE]) {
    size_t fits = strcspn(text, " ");
    while (text[fits]) {
        size_t longer = fits + 1 + strcspn(text + fits + 1, " ");
        text_copy_bytes(line, LINE_SIZE, text, longer);
        if (canvas_text_width(canvas, line, style) > style.width_max) { break; }
        fits = longer;
    }
    text_copy_bytes(line, LINE_SIZE, text, fits);
    return text + fits + strspn(text + fits, " ");
}

void draw_paragraph(Canvas *canvas, const char *text, Vec at, TextStyle style) {
    char lines[LINES_MAX][LINE_SIZE];
    int count = 0;
    while (*text && count < LINES_MAX) { text = take_line(canvas, text, style, lines[count++]); }
    for (int line = 0; line < count; line++) {
        float below = ((float)line - (float)(count - 1) / 2) * style.size * 1.4F;
        canvas_text(canvas, lines[line], vec(at.x, at.y + below), style);
    }
}

void draw_veil(Canvas *canvas, float strength) {
    enum { COLUMNS = 4, ROWS = 3 };
    Vec size = canvas->size;
    float margin = MAX(size.x - SCREEN_WIDTH_MIN + 160, 0) / 2;
    const float across[COLUMNS] = {0, margin, size.x - margin, size.x};
    Vertex sheet[ROWS * COLUMNS];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            bool behind_text = column == 1 || column == 2;
            Color color = row == 1 ? color_fade(color_hex(0x0C0832), strength * (behind_text ? 1.05F : 0.3F))
                                   : color_fade(COLOR_INK, saturate(strength * 1.2F));
            sheet[row * COLUMNS + column] = (Vertex){vec(across[column], size.y * (float)row / 2), color};
        }
    }
    canvas_sheet(canvas, sheet, COLUMNS, ROWS);
}

void draw_curtain(Canvas *canvas) {
    canvas_gradient_down(canvas, (Rect){0, 0, canvas->size.x, canvas->size.y}, color_fade(color_hex(0x0C0828), 0.84F),
                         color_fade(COLOR_INK, 0.94F));
}

void draw_hint(Canvas *canvas, const char *hint, Vec at) {
    if (hint) {
        canvas_text(canvas, hint, at, (TextStyle){FONT_TEXT, 17, 0, ALIGN_CENTRE, COLOR_TEXT, canvas->size.x - 40});
    }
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
    canvas_glow(canvas, at, vec(size * 7, size * 1.6F), color_light(lit, 0.16F));
    draw_capitals(canvas, text, at,
                  (TextStyle){FONT_TITLE, size, size * lerp(0.14F, 0.26F, shown), ALIGN_CENTRE,
                              color_fade(COLOR_TEXT, shown), canvas->size.x - 40});
    Vec star = vec(at.x, at.y + size * 0.5F + 18);
    float reach = 300 * shown;
    canvas_gradient_across(canvas, (Rect){star.x - 16 - reach, star.y - 1, reach, 2}, clear, lit);
    canvas_gradient_across(canvas, (Rect){star.x + 16, star.y - 1, reach, 2}, lit, clear);
    draw_star(canvas, star, 10, lit);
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
