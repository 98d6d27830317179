/* Two ways to make a boss more approachable: practising a phase that has been reached, and online, playing on an easier
 * difficulty than the room's. */
#pragma once

#include "scenes/profile/profile.h"
#include "scenes/screen.h"
#include "scenes/session.h"

extern const ScreenType ASSIST_SCREEN;

/* Online it offers the room's boss, and otherwise each of the catalog's. So online `catalog` may be NULL, and otherwise
 * `session` may. */
typedef struct {
    const Session *session;
    const Catalog *catalog;
    const Profile *profile;
} AssistOffer;

/* Adds the button that leads to it, in the screen's top right corner, if it has anything to offer. */
void assist_add_button(const Screen *screen, Menu *menu, int id, AssistOffer offer);

Screen *assist_screen(AssistOffer offer);
