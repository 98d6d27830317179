/* A fighter who shows their moves over and over, for a menu: the chain, the air attack, the skill and the finisher. */
#pragma once

#include "view/art/art.h"
#include "view/figures/figure.h"

/* All zero is a valid start. It points into the Art. */
typedef struct {
    Figure figure;
    Effects effects;
    float pull_back; /* How much more than usual is shown, so that a long weapon stays in view. */
    float clock;     /* When it was last drawn. */
} FighterPreview;

typedef struct {
    const Kits *kits;
    int fighter;
    Rect place; /* Nothing is drawn outside it. */
    Color color;
    float clock; /* Seconds for which it has shown. */
} PreviewRequest;

/* The fighter's rig must be loaded. Returns the name of the move that shows, or "". */
const char *fighter_preview_draw(FighterPreview *preview, Canvas *canvas, const Art *art, PreviewRequest request,
                                 ViewOptions options);
