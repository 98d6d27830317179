/* The ways into an online room: hosting, an invite, a recent server, or one found nearby. */
#pragma once

#include "scenes/profile/profile.h"
#include "scenes/screen.h"

extern const ScreenType JOIN_MENU_SCREEN;

/* `spectates` is where it remembers whether the player joins to watch. */
Screen *join_menu_screen(Profile *profile, const LanScope *scope, bool *spectates);
