/* The picture of one fight: all that the view remembers from frame to frame, and the order in which it is drawn. */
#pragma once

#include "view/compositor.h"
#include "view/figures/figure_set.h"
#include "view/overlays/hud.h"

/* All zero is a valid start. */
typedef struct {
    bool has_begun;
    int attempt;
    uint64_t cue_cursor;
    double clock;
    Camera camera;
    FigureSet cast;
    Effects effects;
    Hud hud;
} Fight;

void fight_advance(Fight *fight, const Art *art, const Frame *frame, Viewport viewport, float seconds);

/* `frame` is the one last advanced to. */
void fight_draw(Canvas *canvas, Compositor *compositor, const Fight *fight, const Art *art, const Frame *frame,
                ViewOptions options);
