#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for CPU_COUNT. */
#include "platform/system.h"

#include "core/basics.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

static volatile sig_atomic_t stop_requested;

static void request_stop(int signal_number) {
    (void)signal_number;
    stop_requested = stop_requested ? 2 : 1;
}

const volatile sig_atomic_t *system_watch_for_stop(void) {
    struct sigaction stop = {.sa_handler = request_stop};
    sigaction(SIGTERM, &stop, NULL);
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
    return &stop_requested;
}

int system_core_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void system_allow_many_files(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) { return; }
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

int system_process_id(void) { return getpid(); }

bool system_runs_other_process(int id) { return id > 0 && id != getpid() && kill(id, 0) == 0; }
