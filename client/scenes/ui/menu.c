#include "scenes/ui/menu.h"

#include "core/text.h"
#include "scenes/ui/widgets.h"

#include <assert.h>

static const Pick NO_PICK = {NO_ITEM, 0};

void menu_add(Menu *menu, MenuItem item) {
    assert(menu->count < MENU_ITEMS_MAX);
    menu->items[menu->count++] = item;
}

void menu_add_page_turn(Menu *menu, int id, Rect place, int page, int page_count) {
    if (page_count <= 1) { return; }
    const char *label = menu_keep(menu, line_of("Page %d/%d", page + 1, page_count).text);
    menu_add(menu, (MenuItem){.id = id, .kind = ITEM_KEY, .place = place, .label = label});
}

void menu_add_back(Menu *menu, Vec screen) {
    Rect place = page_footer(screen);
    place.width = 132;
    menu_add(menu, (MenuItem){.id = GO_BACK, .kind = ITEM_KEY, .place = place, .label = "Back"});
}

const char *menu_keep(Menu *menu, const char *text) {
    assert(menu->count < MENU_ITEMS_MAX);
    text_copy(menu->kept[menu->count], sizeof menu->kept[0], text);
    return menu->kept[menu->count];
}

const MenuItem *menu_focused(const Menu *menu) {
    return menu->count ? &menu->items[MIN(menu->focus, menu->count - 1)] : NULL;
}

bool menu_lights(const Menu *menu, int index) {
    return &menu->items[index] == menu_focused(menu) && (menu->pressed || !menu->hides_focus);
}

static void move_focus(Menu *menu, Vec way) {
    const float wrap = 10000; /* Puts everything behind the focus beyond everything ahead of it. */
    Vec from = rect_centre(menu_focused(menu)->place);
    float least = INFINITY;
    for (int index = 0; index < menu->count; index++) {
        Vec offset = vec_sub(rect_centre(menu->items[index].place), from);
        float ahead = vec_dot(offset, way), aside = fabsf(vec_dot(offset, vec(way.y, way.x)));
        bool other_row = way.y == 0 && aside > 1;
        float cost = ahead + aside / 10 + (ahead < 0 ? wrap : 0);
        if (fabsf(ahead) > 1 && !other_row && cost < least) {
            least = cost;
            menu->focus = index;
        }
    }
    menu->pressed = false;
}

Pick menu_navigate(Menu *menu, Navigation navigation) {
    const MenuItem *item = menu_focused(menu);
    int across = (navigation == NAVIGATE_RIGHT) - (navigation == NAVIGATE_LEFT);
    int down = (navigation == NAVIGATE_DOWN) - (navigation == NAVIGATE_UP);
    if (!item) { return NO_PICK; }
    if (navigation == NAVIGATE_CONFIRM) { return (Pick){item->id, 1}; }
    if (across && item->kind == ITEM_CHOICE) { return (Pick){item->id, across}; }
    /* Left and right are taken, so up and down lead between choices that stand side by side. */
    int next = (int)(item - menu->items) + down;
    if (item->kind == ITEM_CHOICE && next >= 0 && next < menu->count && menu->items[next].kind == ITEM_CHOICE &&
        menu->items[next].place.y == item->place.y) {
        menu->focus = next;
    } else if (across || down) {
        move_focus(menu, vec((float)across, (float)down));
    }
    return NO_PICK;
}

/* Of a choice's value with its two arrows. */
static float value_width(Rect place) { return MIN(190, place.width * 0.42F); }

static Vec value_centre(Rect place) {
    return vec(place.x + place.width - value_width(place) / 2 - 16, rect_centre(place).y);
}

Pick menu_point(Menu *menu, SignalKind kind, Vec at) {
    bool was_pressed = menu->pressed;
    menu->pressed = false;
    for (int index = 0; index < menu->count; index++) {
        Rect place = menu->items[index].place;
        if (!rect_holds(place, at)) { continue; }
        was_pressed = was_pressed && index == menu->focus;
        menu->focus = index;
        menu->pressed = kind == SIGNAL_DOWN || (kind == SIGNAL_MOVE && was_pressed);
        bool on_left_arrow = fabsf(at.x - (value_centre(place).x - value_width(place) / 2)) < value_width(place) / 4;
        if (kind == SIGNAL_UP && was_pressed) { return (Pick){menu->items[index].id, on_left_arrow ? -1 : 1}; }
    }
    return NO_PICK;
}

static void draw_value(Canvas *canvas, const MenuItem *item, Rect place, TextStyle style) {
    Vec centre = value_centre(place);
    style.size = 16;
    style.tracking = 2;
    style.align = ALIGN_CENTRE;
    style.width_max = value_width(place) - 36;
    draw_capitals_to_fit(canvas, item->value, vec(centre.x, centre.y - (item->has_gauge ? 4.0F : 0.0F)), style);
    if (item->has_gauge) {
        Rect gauge = rect_around(vec(centre.x, centre.y + 10), value_width(place) - 56, 3);
        canvas_rect(canvas, gauge, color_fade(style.color, 0.25F));
        gauge.width *= item->gauge;
        canvas_rect(canvas, gauge, style.color);
    }
    for (int side = -1; side <= 1; side += 2) {
        Vec tip = vec_add(centre, vec_facing(vec(value_width(place) / 2 - 6, 0), side));
        const Vec arrow[] = {tip, vec_add(tip, vec_facing(vec(-8, -6), side)),
                             vec_add(tip, vec_facing(vec(-8, 6), side))};
        canvas_polygon(canvas, arrow, 3, style.color);
    }
}

static void draw_item(Canvas *canvas, const MenuItem *item, float glow, float shown) {
    Rect place = item->place;
    place.x -= 28 * (1 - shown);
    Vec centre = rect_centre(place);
    Color lit = color_fade(COLOR_FOCUS, shown);
    canvas_glow(canvas, centre, vec(place.width * 0.66F, place.height * 1.1F), color_light(lit, 0.13F * glow));
    canvas_panel(canvas, place, color_fade(color_mix(color_fade(COLOR_PANEL, 0.84F), COLOR_TEXT, glow), shown),
                 color_fade(color_mix(COLOR_PANEL_EDGE, COLOR_WHITE, glow), shown));

    TextStyle style = {FONT_BOLD, 19, 3, ALIGN_LEFT, color_fade(color_mix(COLOR_TEXT, COLOR_INK, glow), shown), 0};
    if (item->kind == ITEM_KEY) {
        style = (TextStyle){FONT_BOLD,   place.height >= 80 ? 25 : 17,          1, ALIGN_CENTRE,
                            style.color, place.width - MIN(24, place.width / 5)};
        draw_text_to_fit(canvas, item->label, centre, style);
        return;
    }
    draw_edge_bar(canvas, place, color_mix(color_fade(COLOR_PANEL_EDGE, shown), lit, glow));
    TextStyle value = {
        FONT_BOLD,          17, 1, ALIGN_RIGHT, color_fade(color_mix(COLOR_ACCENT, COLOR_INK, glow), shown),
        place.width * 0.55F};
    style.width_max = place.width - 52;
    if (item->kind == ITEM_CHOICE) {
        draw_value(canvas, item, place, value);
        style.width_max -= value_width(place) + 4;
    } else if (item->kind == ITEM_TILE) {
        value = (TextStyle){FONT_TEXT, 16, 0, ALIGN_LEFT, value.color, style.width_max};
        draw_text_to_fit(canvas, item->value, vec(place.x + 34 + 6 * glow, centre.y + 13), value);
        centre.y -= 11;
        place.x += 6;
    } else if (item->value) {
        Vec end = vec(place.x + place.width - 28, centre.y);
        style.width_max -= draw_text_to_fit(canvas, item->value, end, value) + 24;
    }
    Vec start = vec(place.x + 30 + 6 * glow, centre.y);
    if (item->kind == ITEM_NAME) {
        style.tracking = 1;
        draw_text_to_fit(canvas, item->label, start, style);
    } else {
        draw_capitals_to_fit(canvas, item->label, start, style);
    }
}

void menu_draw(Menu *menu, Canvas *canvas, float age, float seconds) {
    for (int index = 0; index < menu->count; index++) {
        const MenuItem *item = &menu->items[index];
        float delay = 0.18F * (float)index / (float)menu->count;
        menu->glow[index] = chase(menu->glow[index], menu_lights(menu, index) ? 1 : 0, 28, seconds);
        if (item->kind == ITEM_CARD) { continue; }
        draw_item(canvas, item, menu->glow[index], ease_out(progress(age, delay, delay + 0.22F)));
    }
}
