/* The rooms that are hosted on the local network. Its socket is open for as long as the screen is. */
#pragma once

#include "scenes/screen.h"

extern const ScreenType NEARBY_SCREEN;

/* Takes over an open search, and joins as `setup` says whichever server is chosen. */
Screen *nearby_screen(const LanSearch *search, const SessionSetup *setup);
