/* Asks for the player's name. */
#pragma once

#include "scenes/profile/profile.h"
#include "scenes/screen.h"
#include "sync/client.h"

extern const ScreenType NAME_SCREEN;

Screen *name_screen(Profile *profile);

/* For the player at that place on the couch. With their `client`, the lobby learns the name at once. */
Screen *name_screen_of(Profile *profile, int place, Client *client);
