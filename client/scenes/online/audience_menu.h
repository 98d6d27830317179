/* Asks a host who will join. */
#pragma once

#include "scenes/screen.h"

extern const ScreenType AUDIENCE_MENU_SCREEN;

Screen *audience_menu_screen(Difficulty difficulty);
