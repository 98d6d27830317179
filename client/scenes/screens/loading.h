/* From the first press to the first Frame: finding the server, fetching its content and loading the art. */
#pragma once

#include "scenes/mods/mod_set.h"
#include "scenes/screen.h"
#include "scenes/session.h"
#include "view/view.h"

extern const ScreenType LOADING_SCREEN;

Screen *loading_screen(Session *session, View *view, ModSet *mods, const Bindings *bindings);
