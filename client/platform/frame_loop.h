/* Calls one function for each frame: from a loop on a desktop, and from the page's own frames in a browser. */
#pragma once

#include "core/tick.h"

enum { FRAME_LOOP_END = -1 };

typedef struct {
    void *context;
    /* Runs one frame and never sleeps. Returns when the next is due, by clock_now, or FRAME_LOOP_END. */
    Micros (*frame)(void *context);
    /* Runs after the last frame, and returns the program's exit status. NULL stands for success. */
    int (*finish)(void *context);
} FrameLoop;

/* Returns the exit status. In a browser it returns before the first frame, so `context` must not be on the stack. */
int frame_loop_run(FrameLoop loop);

/* For how long the display held this frame back, where that wait is not within SDL_RenderPresent. */
Micros frame_loop_display_wait(void);
