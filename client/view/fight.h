/* The picture of one fight: all that the view remembers from frame to frame, and the order in which it is drawn. */
#pragma once

#include "view/compositor.h"
#include "view/moments/moments.h"
#include "view/overlays/callouts.h"
#include "view/overlays/hud.h"

/* All zero is a valid start. */
typedef struct {
    bool has_begun;
    int attempt;
    uint64_t cue_cursor;
    double clock;
    Camera camera;
    FigureSet figures;
    Effects effects;
    Moments moments;
    Color sky;    /* Follows that of the boss's look. */
    Name scenery; /* That is drawn. It changes under a veil, */
    float veil;   /* which is this far down. */
    Callouts callouts;
    Hud hud;
} FightView;

void fight_advance(FightView *fight, const Art *art, const Frame *frame, Viewport viewport, float seconds);

/* `frame` is the one last advanced to. */
void fight_draw(Canvas *canvas, Compositor *compositor, const FightView *fight, const Art *art, const Frame *frame,
                ViewOptions options);
