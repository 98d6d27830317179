/* The settings, in pages. Each change takes effect and is saved at once. */
#pragma once

#include "audio/audio.h"
#include "scenes/couch_player.h"
#include "scenes/profile/profile.h"
#include "scenes/screen.h"

extern const ScreenType SETTINGS_SCREEN;

/* The name, the buttons and the personal values are those of `player`.
 * `page` is where it remembers which page was open, from 0. */
Screen *settings_screen(Profile *profile, const CouchPlayer *player, Audio *audio, int *page);
