#include "scenes/ui/corner_button.h"

#include "scenes/ui/page.h"

#include <string.h>

enum { CORNER_WIDTH = 116, CORNER_HEIGHT = 36, CORNER_GAP = 4, LETTER_WIDTH = 11, LABEL_MARGINS = 16 };

void menu_add_corner(Menu *menu, Vec screen, int id, const char *label) {
    /* On a narrow screen, two of the full width would reach the page's caption. */
    bool is_narrow = screen.x < 900;
    float width = is_narrow ? (float)(LETTER_WIDTH * strlen(label) + LABEL_MARGINS) : CORNER_WIDTH;
    Rect place = {screen.x - width - COLUMN_GAP, is_narrow ? 6 : 48, width, CORNER_HEIGHT};
    for (int index = 0; index < menu->count; index++) {
        Rect other = menu->items[index].place;
        if (rect_holds(other, rect_centre(place))) { place.x = other.x - width - CORNER_GAP; }
    }
    menu_add(menu, (MenuItem){.id = id, .kind = ITEM_KEY, .place = place, .label = label});
}
