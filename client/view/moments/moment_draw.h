/* What is drawn for the big moments. */
#pragma once

#include "view/moments/moments.h"
#include "view/overlays/overlays.h"

/* Through the camera, between the stage and the fighters: the dimming that singles a moment out. */
void draw_moment_backing(const OverlayContext *overlay, const Moments *moments);

/* Through the camera, over the enemies: the cuts of a team finisher or of a kill. */
void draw_moment_cuts(const OverlayContext *overlay, const Moments *moments);

/* Over everything: the black bars, and the card that names a boss, a phase or a blow. */
void draw_moment_card(const OverlayContext *overlay, const Moments *moments);
