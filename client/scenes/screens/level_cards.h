/* How the level select shows a level: as a card among others, and in detail with its best times. */
#pragma once

#include "scenes/app.h"

/* Paints the level's poster if it is at hand and has none yet, and returns whether that took any work. */
bool level_paint_poster(App *app, const LevelEntry *entry);

void draw_level_card(const App *app, Canvas *canvas, const LevelEntry *entry, Rect place, float glow);
void draw_level_detail(const App *app, Canvas *canvas, const LevelEntry *entry, Rect place);
