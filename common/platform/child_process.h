/* Another program, run by the system's shell, with pipes to its stdin and from its stdout. It shares our stderr. */
#pragma once

#include "core/error.h"
#include "core/tick.h"

typedef struct ChildProcess ChildProcess;

enum { CHILD_CLOSED = -1, CHILD_KILLED = -1 };

/* NULL on failure. A command that the shell cannot find starts all the same, and soon ends. */
ChildProcess *child_start(const char *command, Error *error);

/* Neither waits. They return how many bytes passed, or CHILD_CLOSED. */
int child_write(ChildProcess *child, const void *bytes, size_t size);
int child_read(ChildProcess *child, void *bytes, size_t size);

/* Returns by `deadline`, and sooner if there is room to write or, unless `writes`, something to read. */
void child_wait(ChildProcess *child, bool writes, Micros deadline);

/* Closes the pipes, gives it until `deadline` to end, and then ends it and all that it started.
 * Returns its exit status, 128 plus the signal that ended it, or CHILD_KILLED if it had to be ended. */
int child_stop(ChildProcess *child, Micros deadline);
