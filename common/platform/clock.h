/* The real clock. Only the programs' outer loops read it; everything else is told the time. */
#pragma once

#include "core/tick.h"

/* Monotonic, from an arbitrary start. */
Micros clock_now(void);

/* How long the calling thread has been on a processor. */
Micros clock_thread_time(void);

/* Returns at `when`, or earlier if a signal arrives. */
void clock_sleep_until(Micros when);

typedef struct {
    char text[20];
} Stamp;

/* The date and time in UTC, as "20270102T053000Z": fit for a file's name, and it sorts by age. */
Stamp clock_stamp(void);
