/* Every best time and grade that the player has for one level, under today's rules and under earlier ones. */
#pragma once

#include "scenes/profile/clears.h"
#include "scenes/screen.h"

extern const ScreenType LEVEL_TIMES_SCREEN;

/* `content` is NULL for a level that is no longer there. */
Screen *level_times_screen(const Clears *clears, Name level, const Content *content);
