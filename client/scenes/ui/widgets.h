/* The pieces that screens are drawn from, in the style of the HUD. */
#pragma once

#include "scenes/ui/page.h"
#include "view/paint/easing.h"
#include "view/paint/label.h"
#include "view/paint/shapes.h"

#define COLOR_FOCUS color_of_player(0)

enum { LINE_SIZE = 256 };

static inline TextStyle style_caption(Align align, Color color) {
    return (TextStyle){FONT_BOLD, 14, 3, align, color, 0};
}
static inline TextStyle style_body(Align align, Color color) { return (TextStyle){FONT_TEXT, 19, 0, align, color, 0}; }

float draw_capitals(Canvas *canvas, const char *text, Vec at, TextStyle style);

/* Closes up the letters, then shrinks them by up to a quarter, until the text is within `style.width_max`. */
TextStyle style_to_fit(Canvas *canvas, const char *text, TextStyle style);
float draw_text_to_fit(Canvas *canvas, const char *text, Vec at, TextStyle style);
float draw_capitals_to_fit(Canvas *canvas, const char *text, Vec at, TextStyle style);

/* Copies as much as fits `style.width_max`, and returns the rest. It breaks at a space if there is one, and otherwise
 * between characters, as some scripts need. The text must have been through text_copy. */
const char *take_line(Canvas *canvas, const char *text, TextStyle style, char line[LINE_SIZE]);

/* Breaks lines to fit `style.width_max`, and centres the block's height on `at`. */
void draw_paragraph(Canvas *canvas, const char *text, Vec at, TextStyle style);

/* The same, ending in an ellipsis if it needs more than `lines_max`. */
void draw_lines(Canvas *canvas, const char *text, Vec at, TextStyle style, int lines_max);

/* Darkens all that is drawn so far, most at the top and bottom and behind the middle column. */
void draw_veil(Canvas *canvas, float strength);

/* The same, almost wholly but for the sides, for a screen that fills the screen. */
void draw_curtain(Canvas *canvas);

/* A line about the item with the focus. Takes NULL. */
void draw_hint(Canvas *canvas, const char *hint, Vec at);

/* A centred title over a rule with a star, which spread as `age` in seconds rises. */
void draw_heading(Canvas *canvas, const char *text, Vec at, float size, Color color, float age);

/* Plain text in the page's column. */
void draw_prose(Canvas *canvas, const char *text, float y, float size, Color color);

void draw_frame(Canvas *canvas, Rect place, float width, Color color);

/* Marks the tab whose page shows. */
void draw_tab_mark(Canvas *canvas, Rect tab);

void draw_star(Canvas *canvas, Vec centre, float radius, Color color);

/* The coloured bar on a panel's left edge. */
void draw_edge_bar(Canvas *canvas, Rect panel, Color color);

/* A key's or button's name on a plate, from `at` rightward. */
float keycap_width(Canvas *canvas, const char *name);
void draw_keycap(Canvas *canvas, const char *name, Vec at, float alpha);
