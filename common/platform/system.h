/* What the programs ask of the operating system about their own process. */
#pragma once

#include "core/basics.h"
#include "core/tick.h"

/* From now on SIGTERM and SIGINT are only counted, and a closed pipe ends nothing. */
void system_watch_for_stop(void);

/* How often the program has been asked to stop since that call: 0, 1, or 2 for more. Any thread may ask. */
int system_stop_requests(void);

/* From now on a hang-up (SIGHUP) asks it to stop too, unless it was started to ignore those, as by nohup. */
void system_stop_on_hang_up(void);

/* From now on neither a hang-up (SIGHUP) nor a file that grows past this user's limit ends the program. */
void system_run_as_service(void);

/* Whether such a service has had a hang-up since this was last called. */
bool system_take_hang_up(void);

/* NULL if the environment has no such variable. */
const char *system_variable(const char *name);

/* Every NAME=VALUE, and then NULL. */
const char *const *system_environment(void);

/* Writes to stderr and holds no lock while it waits, so the program can end meanwhile. */
void system_write_error(const char *text);

typedef struct {
    Micros processor_time;
    int64_t peak_resident_bytes;
} ProcessUsage;

ProcessUsage system_process_usage(void);

int system_core_count(void); /* That this process may use. */

int system_process_id(void);

/* Whether this user has a process with that id, other than this one. */
bool system_runs_other_process(int id);

/* From now on a large block gets pages of its own, so that those of them which are never written cost no memory. */
void system_keep_blocks_apart(void);

/* Hands the system every page that holds nothing allocated. */
void system_return_free_memory(void);

/* Raises the limit on open files, sockets included, as far as this user may. */
void system_allow_many_files(void);
