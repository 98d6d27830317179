/* Who made the game, and with what. */
#pragma once

#include "scenes/screen.h"

extern const ScreenType CREDITS_SCREEN;

Screen *credits_screen(void);
