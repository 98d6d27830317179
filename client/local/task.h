/* Work that goes on in steps beside the window: a hosted room, or a bot ally.
 * The frame runs the steps. A system that has threads lends one instead, because a frame can stall for seconds while it
 * loads a level or waits for the display, and other players would feel that. */
#pragma once

#include "core/tick.h"

#include <stdbool.h>

enum { TASK_DONE = -1 };

/* `now` is by clock_now. Returns when the next step is due, or TASK_DONE. */
typedef Micros TaskStep(void *context, Micros now);

typedef struct SteppedTask SteppedTask;

/* `context` is the task's alone, until it is done or stopped. */
SteppedTask *task_start(TaskStep *step, void *context);

/* Call in every frame. Runs a step, unless a thread does that. */
void task_update(SteppedTask *task);

bool task_is_done(const SteppedTask *task);

/* Waits for any step under way, and releases the task. */
void task_stop(SteppedTask *task);
