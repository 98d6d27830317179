/* A page starts no program, so only child_start is ever called. */
#include "platform/child_process.h"

ChildProcess *child_start(const char *command, Error *error) {
    (void)command;
    error_set(error, "this build cannot start a program");
    return NULL;
}

int child_write(ChildProcess *child, const void *bytes, size_t size) {
    return (void)child, (void)bytes, (void)size, CHILD_CLOSED;
}

int child_read(ChildProcess *child, void *bytes, size_t size) {
    return (void)child, (void)bytes, (void)size, CHILD_CLOSED;
}

void child_wait(ChildProcess *child, bool writes, Micros deadline) { (void)child, (void)writes, (void)deadline; }
int child_stop(ChildProcess *child, Micros deadline) { return (void)child, (void)deadline, CHILD_KILLED; }
