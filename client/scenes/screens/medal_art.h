/* Medals as they are drawn, and the banner that announces new ones. */
#pragma once

#include "scenes/profile/medals.h"
#include "view/paint/canvas.h"

/* Its ribbon reaches 1.5 radii below `at`. */
void draw_medal(Canvas *canvas, int medal, bool is_earned, Vec at, float radius, float alpha);

/* Shows each of `fresh` in turn, with what it unlocks, as `age` in seconds rises. `owned` counts them too. */
void draw_new_medals(Canvas *canvas, const Kits *kits, MedalSet fresh, int owned, Rect place, float age);
