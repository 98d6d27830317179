/* Asks before a run from the command line takes the place of the saved one. */
#pragma once

#include "scenes/profile/gauntlet_save.h"
#include "scenes/screen.h"

extern const ScreenType REPLACE_RUN_SCREEN;

/* Plays `asked`, or first asks if it would replace a saved run. */
Next play_unless_run_is_saved(const Profile *profile, const SessionSetup *asked);
