#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for strptime. */
#include "platform/clock.h"

#include <time.h>

static Micros read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * MICROS_PER_SECOND + now.tv_nsec / 1000;
}

Micros clock_now(void) { return read_clock(CLOCK_MONOTONIC); }
Micros clock_thread_time(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

void clock_sleep_until(Micros when) {
    struct timespec wake = {.tv_sec = (time_t)(when / MICROS_PER_SECOND),
                            .tv_nsec = (long)(when % MICROS_PER_SECOND * 1000)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &wake, NULL);
}

int64_t clock_wall_seconds(void) { return time(NULL); }

#define COMPACT_FORMAT "%Y%m%dT%H%M%SZ"

Stamp date_format(int64_t wall_seconds, DateStyle style) {
    Stamp stamp = {0};
    time_t moment = (time_t)wall_seconds;
    struct tm parts;
    if (!(style == DATE_LOCAL ? localtime_r : gmtime_r)(&moment, &parts)) { return stamp; }
    strftime(stamp.text, sizeof stamp.text,
             style == DATE_COMPACT ? COMPACT_FORMAT
             : style == DATE_ISO   ? "%Y-%m-%dT%H:%M:%SZ"
                                   : "%Y-%m-%d  %H:%M",
             &parts);
    return stamp;
}

Stamp clock_stamp(void) { return date_format(clock_wall_seconds(), DATE_COMPACT); }

const char *stamp_read(const char *text, int64_t *wall_seconds) {
    struct tm parts = {0};
    const char *rest = strptime(text, COMPACT_FORMAT, &parts);
    *wall_seconds = timegm(&parts);
    return rest;
}
