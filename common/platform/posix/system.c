#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for CPU_COUNT. */
#include "platform/system.h"

#include "core/basics.h"

#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LARGE_BLOCK_SIZE = 16 << 10 };

static atomic_int stop_requested;
static atomic_bool has_hung_up;

static void request_stop(int signal_number) {
    (void)signal_number;
    stop_requested = stop_requested ? 2 : 1;
}

void system_watch_for_stop(void) {
    struct sigaction stop = {.sa_handler = request_stop};
    sigaction(SIGTERM, &stop, NULL);
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
}

int system_stop_requests(void) { return stop_requested; }

void system_stop_on_hang_up(void) {
    struct sigaction before;
    sigaction(SIGHUP, NULL, &before);
    if (before.sa_handler != SIG_IGN) { sigaction(SIGHUP, &(struct sigaction){.sa_handler = request_stop}, NULL); }
}

static void note_hang_up(int signal_number) {
    (void)signal_number;
    has_hung_up = true;
}

void system_run_as_service(void) {
    sigaction(SIGHUP, &(struct sigaction){.sa_handler = note_hang_up, .sa_flags = SA_RESTART}, NULL);
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
}

bool system_take_hang_up(void) { return atomic_exchange(&has_hung_up, false); }

const char *system_variable(const char *name) { return getenv(name); }
const char *const *system_environment(void) { return (const char *const *)environ; }

void system_write_error(const char *text) {
    for (ssize_t count; *text && (count = write(STDERR_FILENO, text, strlen(text))) > 0;) { text += count; }
}

ProcessUsage system_process_usage(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (ProcessUsage){(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * MICROS_PER_SECOND + usage.ru_utime.tv_usec +
                              usage.ru_stime.tv_usec,
                          usage.ru_maxrss * 1024};
}

int system_core_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void system_keep_blocks_apart(void) {
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_SIZE);
    mallopt(M_TOP_PAD, 0); /* Or they would be cut from the heap's spare end. */
}

void system_return_free_memory(void) { malloc_trim(0); }

void system_allow_many_files(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) { return; }
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

int system_process_id(void) { return getpid(); }

bool system_runs_other_process(int id) { return id > 0 && id != getpid() && kill(id, 0) == 0; }
