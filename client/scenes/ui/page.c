#include "scenes/ui/page.h"

static const Vec SHORTEST = {PAGE_SIDE, 540}, SLIMMEST = {540, 820};

/* A menu has less room to spare than a fight, so it grows by this share of what the HUD does. */
static const float MENU_GROWTH = 2.0F / 3;

Rect rect_column(Rect row, int index, int count) {
    float pitch = (row.width + COLUMN_GAP) / (float)count;
    return (Rect){row.x + pitch * (float)index, row.y, pitch - COLUMN_GAP, row.height};
}

Rect rect_key(Rect row, int index, int count) {
    const float closer = 8;
    row.width -= closer;
    Rect key = rect_column(row, index, count);
    key.width += closer;
    return key;
}

float growth_to_hold(Vec screen, Vec needed) { return MAX(MAX(needed.x / screen.x, needed.y / screen.y), 1); }

static Vec zoomed(Vec window, float zoom) { return vec_scale(window, PAGE_SIDE / MIN(window.x, window.y) / zoom); }

Vec screen_for_menu(Vec window, float interface_size) {
    Vec screen = zoomed(window, 1 + (interface_size - 1) * MENU_GROWTH);
    return vec_scale(screen, MIN(growth_to_hold(screen, SHORTEST), growth_to_hold(screen, SLIMMEST)));
}

Vec screen_for_hud(Vec window, float interface_size) {
    Vec screen = zoomed(window, interface_size);
    return vec_scale(screen, growth_to_hold(screen, vec(PAGE_SIDE, 0)));
}

Rect page_button(Vec screen, float y, int index) {
    Rect row = page_row(screen, y + (float)(index * BUTTON_PITCH));
    return rect_around(rect_centre(row), BUTTON_WIDTH, row.height);
}

Rect page_footer(Vec screen) {
    float squeeze = page_squeeze(screen);
    return rect_around(vec(screen.x / 2, screen.y - 34 * squeeze), screen.x - (page_is_slim(screen) ? 40.0F : 64.0F),
                       44 * squeeze);
}
