#include "platform/frame_loop.h"

#include "platform/clock.h"

#include <stdlib.h>

int frame_loop_run(FrameLoop loop) {
    for (Micros due; (due = loop.frame(loop.context)) != FRAME_LOOP_END;) { clock_sleep_until(due); }
    return loop.finish ? loop.finish(loop.context) : EXIT_SUCCESS;
}

Micros frame_loop_display_wait(void) { return 0; }
