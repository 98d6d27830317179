/* The first screen. */
#pragma once

#include "content/catalog.h"
#include "scenes/profile/profile.h"
#include "scenes/screen.h"

extern const ScreenType TITLE_SCREEN;

Screen *title_screen(const Catalog *catalog, const Profile *profile);
