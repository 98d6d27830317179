/* The player's records: each level's times and grades, the medals, and what those have unlocked. */
#pragma once

#include "content/catalog.h"
#include "scenes/profile/profile.h"
#include "scenes/screen.h"
#include "view/view.h"

extern const ScreenType RECORDS_SCREEN;

Screen *records_screen(const Catalog *catalog, Profile *profile, View *view);
