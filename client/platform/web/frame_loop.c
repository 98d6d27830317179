#include "platform/frame_loop.h"

#include "platform/web/js_client_calls.h"

#include <stdlib.h>

static FrameLoop running;
static Micros display_wait;

int frame_loop_run(FrameLoop loop) {
    running = loop;
    js_frames_start();
    return EXIT_SUCCESS;
}

Micros frame_loop_display_wait(void) { return display_wait; }

/* web/frames.js calls this. Returns when the next frame is due, or a negative number after the last. */
double frame_loop_step(double waited_millis);

double frame_loop_step(double waited_millis) {
    display_wait = (Micros)(waited_millis * (double)MICROS_PER_MILLI);
    Micros due = running.frame(running.context);
    if (due == FRAME_LOOP_END && running.finish) { running.finish(running.context); }
    return (double)due / (double)MICROS_PER_MILLI;
}
