/* A level's solids and one-way platforms, in its scenery's colours. Lengths are art pixels. */
#pragma once

#include "view/stage/scenery.h"

enum { DECKS_MAX = 32 };
#define DECK_BEHIND 20.0F /* A deck is seen a little from above: it reaches this far up the screen from the feet, */
#define DECK_AHEAD 36.0F  /* and this far down. */

/* The level tops of thick solids that are on screen, each from the line on which feet stand to its near edge. */
typedef struct {
    Rect items[DECKS_MAX];
    int count;
} Decks;

/* Solids that touch the level's bounds run on to the edge of the screen, and solids that touch each other are drawn
 * as one. Where gravity can turn over, ceilings are decks too. */
Decks ground_draw(Canvas *canvas, const Level *level, const GroundStyle *style, Rect view, bool has_hanging_decks);

/* A level floor at height 0, for figures that are only posed. */
Decks ground_draw_floor(Canvas *canvas, const GroundStyle *style, Rect view);
