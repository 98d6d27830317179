/* Asks for the player's name. */
#pragma once

#include "scenes/profile/profile.h"
#include "scenes/screen.h"

extern const ScreenType NAME_SCREEN;

Screen *name_screen(Profile *profile);
