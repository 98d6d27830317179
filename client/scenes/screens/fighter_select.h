/* Choosing a fighter for each player at this screen and for their bots. It changes the settings, which a session
 * follows. A card goes to whoever presses it. */
#pragma once

#include "scenes/couch.h"
#include "scenes/screen.h"
#include "scenes/session.h"
#include "view/view.h"

extern const ScreenType FIGHTERS_SCREEN;

/* `session` is the online one whose fighters and bots are offered; with NULL they are the catalog's and the settings'.
 */
Screen *fighter_select_screen(View *view, const Couch *couch, const Catalog *catalog, const Session *session);
