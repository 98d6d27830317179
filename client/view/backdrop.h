/* The animated picture behind the menus: a hero facing a boss, on the right of the stage. */
#pragma once

#include "view/art/art.h"
#include "view/compositor.h"
#include "view/figures/figure.h"

/* All zero is a valid start. */
typedef struct {
    Figure boss, hero;
    Effects effects;
    double clock;
    bool hides_figures; /* The stage alone. */
} Backdrop;

void backdrop_draw(Canvas *canvas, Compositor *compositor, Backdrop *backdrop, const Art *art, ViewOptions options,
                   float seconds);
