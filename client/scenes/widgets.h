/* The pieces that scenes are drawn from, in the style of the HUD. */
#pragma once

#include "view/easing.h"
#include "view/label.h"
#include "view/shapes.h"

#define COLOR_FOCUS color_of_player(0)

enum {
    SCREEN_WIDTH_MIN = 720, /* In a narrower window, scenes shrink until this fits. */
    BUTTON_WIDTH = 410,
    BUTTON_HEIGHT = 48,
    BUTTON_PITCH = 58,
};

static inline Vec rect_centre(Rect rect) { return vec(rect.x + rect.width / 2, rect.y + rect.height / 2); }
static inline Rect rect_around(Vec centre, float width, float height) {
    return (Rect){centre.x - width / 2, centre.y - height / 2, width, height};
}
static inline bool rect_holds(Rect rect, Vec at) {
    return at.x >= rect.x && at.x < rect.x + rect.width && at.y >= rect.y && at.y < rect.y + rect.height;
}

/* The place of button `index` in a column whose first is centred on `top`. */
static inline Rect button_in_column(Vec top, int index) {
    return rect_around(vec(top.x, top.y + (float)(index * BUTTON_PITCH)), BUTTON_WIDTH, BUTTON_HEIGHT);
}

/* The same, in a row of `count` that is `width` wide in all. */
Rect button_in_row(Vec centre, float width, int index, int count);

/* The small button that leads a pointer back, level with a heading. */
static inline Rect back_button_place(float left, float y) { return (Rect){left, y - 20, 124, 40}; }

static inline TextStyle style_caption(Align align, Color color) {
    return (TextStyle){FONT_BOLD, 14, 3, align, color, 0};
}
static inline TextStyle style_body(Align align, Color color) { return (TextStyle){FONT_TEXT, 19, 0, align, color, 0}; }

float draw_capitals(Canvas *canvas, const char *text, Vec at, TextStyle style);

/* Breaks lines to fit `style.width_max`, and centres the block's height on `at`. */
void draw_paragraph(Canvas *canvas, const char *text, Vec at, TextStyle style);

/* Darkens all that is drawn so far, most at the top and bottom and behind the middle column. */
void draw_veil(Canvas *canvas, float strength);

/* The same, evenly and almost wholly, for a scene that fills the screen. */
void draw_curtain(Canvas *canvas);

/* A line about the item with the focus. Takes NULL. */
void draw_hint(Canvas *canvas, const char *hint, Vec at);

/* A centred title over a rule with a star, which spread as `age` in seconds rises. */
void draw_heading(Canvas *canvas, const char *text, Vec at, float size, Color color, float age);

void draw_star(Canvas *canvas, Vec centre, float radius, Color color);

/* The coloured bar on a panel's left edge. */
void draw_edge_bar(Canvas *canvas, Rect panel, Color color);

/* A key's or button's name on a plate, from `at` rightward. */
float keycap_width(Canvas *canvas, const char *name);
void draw_keycap(Canvas *canvas, const char *name, Vec at, float alpha);
