/* The ways into an online room: hosting, an invite, a recent server, or one found nearby. */
#pragma once

#include "scenes/profile/profile.h"
#include "scenes/screen.h"

extern const ScreenType JOIN_MENU_SCREEN;

/* How the player joins. At most one is set. */
typedef struct {
    bool spectates, opens_private;
} JoinSwitches;

/* `switches` is where it remembers them. */
Screen *join_menu_screen(Profile *profile, const LaunchOptions *options, JoinSwitches *switches);
