/* What the programs ask of the operating system about their own process. */
#pragma once

#include <signal.h>
#include <stdbool.h>

/* From now on SIGTERM and SIGINT only set the returned flag: to 1, then to 2. A closed pipe ends nothing. */
const volatile sig_atomic_t *system_watch_for_stop(void);

int system_core_count(void); /* That this process may use. */

int system_process_id(void);

/* Whether this user has a process with that id, other than this one. */
bool system_runs_other_process(int id);

/* Raises the limit on open files, sockets included, as far as this user may. */
void system_allow_many_files(void);
