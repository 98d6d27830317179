/* Single words that rise from the fight: what the team has just done, and why a parry missed. */
#pragma once

#include "view/overlays/overlays.h"

enum { CALLOUTS_MAX = 4 };

typedef struct {
    const char *word; /* NULL for an empty slot. */
    int times;        /* Follows the word when it is above 1. */
    Vec at;           /* Art pixels. */
    Color color;
    bool is_large;
    float age;
} Callout;

/* All zero is a valid start. */
typedef struct {
    Callout items[CALLOUTS_MAX];
} Callouts;

void callouts_react(Callouts *callouts, const Frame *frame, const Cue *cue);
void callouts_advance(Callouts *callouts, float seconds);

/* `camera` leads from art pixels to the screen's. */
void callouts_draw(const OverlayContext *overlay, const Callouts *callouts, Transform camera);
