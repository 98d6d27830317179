/* Runs the shell on the real clock, one frame at a time. It never waits: whoever calls it does. */
#pragma once

#include "scenes/shell.h"

typedef struct {
    bool headless;          /* Nobody can press anything, so a failure or the run's end ends the program. */
    const char *screenshot; /* NULL for none. */
    Tick at_tick;           /* Since the players appeared; at the title, since it did. */
    Micros began;           /* When, by clock_now, the shell's clock read 0. */
} LoopConfig;

typedef struct Loop Loop;

Loop *loop_create(Shell *shell, Window *window, const LoopConfig *config);

/* Reads the input, updates and draws. Returns when the next frame is due, by clock_now; or FRAME_LOOP_END once the
 * player has quit or the job is done. A headless run prints its result. */
Micros loop_frame(Loop *loop);

/* Destroys it. False if its job failed. */
bool loop_finish(Loop *loop, Error *error);
