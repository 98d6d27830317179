#include "local/task.h"

#include "core/basics.h"
#include "platform/clock.h"
#include "platform/thread.h"

#include <stdatomic.h>
#include <stdlib.h>

struct SteppedTask {
    TaskStep *step;
    void *context;
    Thread *thread; /* NULL when the frame runs the steps. */
    atomic_bool stopping, done;
};

static void run_steps(void *context) {
    SteppedTask *task = context;
    for (Micros due; !task->stopping && (due = task->step(task->context, clock_now())) != TASK_DONE;) {
        clock_sleep_until(due);
    }
    task->done = true;
}

SteppedTask *task_start(TaskStep *step, void *context) {
    SteppedTask *task = allocate(1, sizeof *task);
    task->step = step;
    task->context = context;
    task->thread = thread_try_start(run_steps, task);
    return task;
}

void task_update(SteppedTask *task) {
    if (!task->thread && !task->done) { task->done = task->step(task->context, clock_now()) == TASK_DONE; }
}

bool task_is_done(const SteppedTask *task) { return task->done; }

void task_stop(SteppedTask *task) {
    task->stopping = true;
    if (task->thread) { thread_join(task->thread); }
    free(task);
}
