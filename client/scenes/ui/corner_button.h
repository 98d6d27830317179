/* Small buttons at the top right of a menu, out of the way of its main choices. */
#pragma once

#include "scenes/ui/menu.h"

/* There is room for two. */
void menu_add_corner(Menu *menu, Vec screen, int id, const char *label);

/* Choosing it should return NEXT_REPORT. */
static inline void menu_add_report(Menu *menu, Vec screen, int id) { menu_add_corner(menu, screen, id, "Report"); }
