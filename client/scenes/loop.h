/* Runs the App on a clock: the only place that reads the real one. */
#pragma once

#include "scenes/app.h"
#include "scenes/window.h"

typedef struct {
    bool headless;          /* Nobody can press anything, so a failure or the run's end ends the program. */
    const char *screenshot; /* NULL for none. */
    Tick at_tick;           /* Since the players appeared; at the title, since it did. */
    Micros began;           /* When, by clock_now, the app's clock read 0. */
} LoopConfig;

/* Returns when the player quits or the job is done. A headless run prints its result. */
bool loop_run(App *app, const Window *window, const LoopConfig *config, Error *error);
