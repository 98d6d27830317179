/* F1, for people who make levels and enemies: hitboxes, hit windows and each brain's state, with pause, single step
 * and slow motion. It needs the server's own world, so online it does nothing. */
#pragma once

#include "sim/world.h"
#include "sync/frame.h"
#include "view/paint/canvas.h"

/* Starts zeroed. */
typedef struct {
    bool shown, paused;
    int steps;    /* Ticks asked for while paused. */
    int halvings; /* Of the speed. */
} Inspector;

/* Returns whether it was one of its keys. */
bool inspector_press(Inspector *inspector, SDL_Keycode key, bool repeats);

/* The game time of the single steps asked for since the last call. */
Micros inspector_take_steps(Inspector *inspector);

static inline float inspector_speed(const Inspector *inspector) {
    return inspector->paused ? 0 : 1 / (float)(1 << inspector->halvings);
}

void inspector_draw(const Inspector *inspector, const World *world, const Frame *frame, Canvas *canvas);
