#include "scenes/ui/corner_button.h"

#include "scenes/ui/page.h"

enum { CORNER_WIDTH = 116, CORNER_HEIGHT = 36, CORNER_PITCH = 124 };

static bool is_taken(const Menu *menu, Rect place) {
    bool taken = false;
    for (int index = 0; index < menu->count; index++) {
        Rect other = menu->items[index].place;
        taken |= other.x < place.x + place.width && place.x < other.x + other.width &&
                 other.y < place.y + place.height && place.y < other.y + other.height;
    }
    return taken;
}

void menu_add_corner(Menu *menu, Vec screen, int id, const char *label) {
    bool is_narrow = screen.x < 900;
    Rect place = {screen.x - CORNER_WIDTH - COLUMN_GAP, is_narrow ? 6 : 48, CORNER_WIDTH, CORNER_HEIGHT};
    if (is_taken(menu, place)) {
        /* On a narrow screen, two side by side would reach the page's caption. */
        Rect opposite = {COLUMN_GAP, place.y, place.width, place.height};
        place.x = is_narrow && !is_taken(menu, opposite) ? opposite.x : place.x - CORNER_PITCH;
    }
    menu_add(menu, (MenuItem){.id = id, .kind = ITEM_KEY, .place = place, .label = label});
}
