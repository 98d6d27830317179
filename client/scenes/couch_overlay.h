/* Over any screen: how to join, how far a hold has come, whose pad is missing, and in the menus who is on the couch. */
#pragma once

#include "scenes/couch.h"

/* Outside a fight there is room to say more. */
void couch_overlay_draw(const Couch *couch, Canvas *canvas, CouchRules rules, Micros now);

/* The colour of their seat, or of their place while they have none. */
Color couch_color_of(const CouchPlayer *player);
