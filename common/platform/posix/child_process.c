#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for pipe2. */
#include "platform/child_process.h"

#include "platform/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIGNAL_STATUS = 128 };

struct ChildProcess {
    pid_t id; /* Also of its process group. */
    int input, output;
};

/* Returns 0, or an errno. */
static int spawn(const char *command, int input, int output, pid_t *id) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    sigset_t ignored_by_us;
    sigemptyset(&ignored_by_us);
    sigaddset(&ignored_by_us, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored_by_us);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
    char *words[] = {"sh", "-c", (char *)command, NULL};
    int failure = posix_spawn(id, "/bin/sh", &files, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

ChildProcess *child_start(const char *command, Error *error) {
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    pid_t id = 0;
    int failure =
        pipe2(input, O_CLOEXEC) || pipe2(output, O_CLOEXEC) ? errno : spawn(command, input[0], output[1], &id);
    close(input[0]);
    close(output[1]);
    if (failure) {
        close(input[1]);
        close(output[0]);
        error_set(error, "%s", strerror(failure));
        return NULL;
    }
    fcntl(input[1], F_SETFL, O_NONBLOCK);
    fcntl(output[0], F_SETFL, O_NONBLOCK);
    ChildProcess *child = allocate(1, sizeof *child);
    *child = (ChildProcess){id, input[1], output[0]};
    return child;
}

static int count_of(ssize_t result) {
    return result > 0 ? (int)result : result < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : CHILD_CLOSED;
}

int child_write(ChildProcess *child, const void *bytes, size_t size) {
    return count_of(write(child->input, bytes, size));
}

int child_read(ChildProcess *child, void *bytes, size_t size) { return count_of(read(child->output, bytes, size)); }

void child_wait(ChildProcess *child, bool writes, Micros deadline) {
    struct pollfd pipe = {writes ? child->input : child->output, writes ? POLLOUT : POLLIN, 0};
    poll(&pipe, 1, (int)MAX((deadline - clock_now()) / MICROS_PER_MILLI + 1, 0));
}

int child_stop(ChildProcess *child, Micros deadline) {
    close(child->input);
    close(child->output);
    siginfo_t end = {0};
    /* It is reaped last, so that its id cannot pass to another process before the kill. */
    while (waitid(P_PID, (id_t)child->id, &end, WEXITED | WNOHANG | WNOWAIT) == 0 && !end.si_pid &&
           clock_now() < deadline) {
        clock_sleep_until(clock_now() + MICROS_PER_MILLI);
    }
    kill(-child->id, SIGKILL);
    waitpid(child->id, NULL, 0);
    free(child);
    return !end.si_pid ? CHILD_KILLED : end.si_status + (end.si_code == CLD_EXITED ? 0 : SIGNAL_STATUS);
}
