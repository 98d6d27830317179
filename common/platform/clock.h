/* The real clock. Only the programs' outer loops read it; everything else is told the time. */
#pragma once

#include "core/tick.h"

/* Monotonic, from an arbitrary start. */
Micros clock_now(void);

/* How long the calling thread has been on a processor. */
Micros clock_thread_time(void);

/* Returns at `when`, or earlier if a signal arrives. */
void clock_sleep_until(Micros when);

/* Seconds since 1970. It can be set back, so it dates things and never orders or times them. */
int64_t clock_wall_seconds(void);

typedef enum {
    DATE_COMPACT, /* In UTC, as "20270102T053000Z": fit for a file's name. */
    DATE_ISO,     /* In UTC, as "2027-01-02T05:30:00Z". */
    DATE_LOCAL,   /* In the user's time zone, as "2027-01-02  06:30". */
} DateStyle;

typedef struct {
    char text[32];
} Stamp;

Stamp date_format(int64_t wall_seconds, DateStyle style);

/* The present, as DATE_COMPACT. */
Stamp clock_stamp(void);

/* Reads the DATE_COMPACT with which `text` begins. Returns what follows it, or NULL if there is none. */
const char *stamp_read(const char *text, int64_t *wall_seconds);
