/* The way into the Gauntlet: its seed and handicaps, a saved run to go on with, and online the daily's board. */
#pragma once

#include "scenes/profile/profile.h"
#include "scenes/screen.h"
#include "scenes/session.h"
#include "view/view.h"

extern const ScreenType RUN_SETUP_SCREEN, SEED_SCREEN;

/* For a solo run, when `session` is NULL or a solo one, whose choices it then begins with. Otherwise for the room's
 * next run, which those who may not start only see. */
Screen *run_setup_screen(const Session *session, const Catalog *catalog, Profile *profile, View *view);

/* `setup`, without the boons that the player has yet to unlock. */
GauntletSetup setup_with_locks(GauntletSetup setup, const Kits *kits, const Profile *profile);

/* As "Daily Gauntlet +4", with its rank. */
Line run_title(const GauntletNews *run);

/* Call at every update of a lobby. Whenever the player comes to lead a Gauntlet's, tells the server which boons they
 * have yet to unlock. `has_told` starts false. */
void run_setup_tell_locks(const Session *session, const Profile *profile, bool *has_told);
