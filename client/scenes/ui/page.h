/* Where things go on a menu's screen. Menus are designed for a page of 720 by 720 around the screen's centre. A larger
 * interface leaves a smaller screen, which is short or slim but never both: the gaps close up, and the text does not.
 */
#pragma once

#include "view/paint/canvas.h"

enum {
    PAGE_SIDE = CANVAS_HEIGHT,
    PAGE_WIDTH = 660,
    BUTTON_WIDTH = 410,
    BUTTON_HEIGHT = 48,
    BUTTON_PITCH = 58,
    COLUMN_GAP = 12,
};

static inline Vec rect_centre(Rect rect) { return vec(rect.x + rect.width / 2, rect.y + rect.height / 2); }
static inline Rect rect_around(Vec centre, float width, float height) {
    return (Rect){centre.x - width / 2, centre.y - height / 2, width, height};
}
static inline bool rect_holds(Rect rect, Vec at) {
    return at.x >= rect.x && at.x < rect.x + rect.width && at.y >= rect.y && at.y < rect.y + rect.height;
}

/* One of `count` equal parts of a row. */
Rect rect_column(Rect row, int index, int count);

/* The same for small plates, whose slanted edges may stand closer. */
Rect rect_key(Rect row, int index, int count);

/* By how much `screen` must be enlarged to hold `needed`: at least 1. */
float growth_to_hold(Vec screen, Vec needed);

/* The screen's size in a window of that shape, at that share of the usual interface size. */
Vec screen_for_menu(Vec window, float interface_size);
Vec screen_for_hud(Vec window, float interface_size);

/* What is left of the page's heights: from 0.75 to 1. */
static inline float page_squeeze(Vec screen) { return MIN(screen.y / PAGE_SIDE, 1); }
static inline bool page_is_slim(Vec screen) { return screen.x < PAGE_SIDE - 1; }
static inline float page_width(Vec screen) { return MIN(PAGE_WIDTH, screen.x - 40); }

/* In all of these, `y` is how far below the middle of the page. */
static inline Vec page_at(Vec screen, float y) { return vec(screen.x / 2, screen.y / 2 + y * page_squeeze(screen)); }
static inline Rect page_band(Vec screen, float y, float height) {
    return rect_around(page_at(screen, y), page_width(screen), height * page_squeeze(screen));
}
static inline Rect page_row(Vec screen, float y) { return page_band(screen, y, BUTTON_HEIGHT); }

/* Button `index` of a column whose first is at `y`. */
Rect page_button(Vec screen, float y, int index);

/* The line along the bottom of the screen, with the way back on its left and the prompts on its right. */
Rect page_footer(Vec screen);

/* A finger's buttons in a fight: down the right side, below the run's time. */
static inline Rect fight_button_place(Vec screen, int index) {
    return (Rect){screen.x - 88, (float)(64 + 68 * index), 72, 56};
}
