/* The list of the player's last runs. */
#pragma once

#include "scenes/screen.h"
#include "view/view.h"

extern const ScreenType REPLAYS_SCREEN;

Screen *replays_screen(View *view);
