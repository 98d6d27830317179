/* F1, for people who make levels and enemies: hitboxes, hit windows and each brain's state, with pause, single step
 * and slow motion. It needs the server's own world, so online it does nothing. */
#pragma once

#include "view/paint/canvas.h"

typedef struct App App;

/* Starts zeroed. */
typedef struct {
    bool shown, paused;
    int steps;    /* Ticks asked for while paused. */
    int halvings; /* Of the speed. */
} Inspector;

/* Returns whether the event was one of its keys. */
bool inspector_handle(App *app, const SDL_Event *event);

/* Call at every update: it closes once there is no local game. */
void inspector_follow(App *app);

static inline float inspector_speed(const Inspector *inspector) {
    return inspector->paused ? 0 : 1 / (float)(1 << inspector->halvings);
}

void inspector_draw(const App *app, Canvas *canvas);
