/* The colours that a player may wear. They tint only the end of the scarf and the blade's trail, so the seat's colour
 * still tells players apart. None is red or gold, which mean an attack. The wire and replays hold their numbers. */
#pragma once

#include "view/paint/color.h"

enum { SCARF_COLOUR_COUNT = 9 };

extern const char *const SCARF_COLOUR_NAMES[SCARF_COLOUR_COUNT];

/* The first, and any that this release does not know, is the seat's own. */
Color scarf_colour(int colour, int seat);
