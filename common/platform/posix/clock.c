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
    struct timespec wake = {.tv_sec = when / MICROS_PER_SECOND, .tv_nsec = when % MICROS_PER_SECOND * 1000};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &wake, NULL);
}

Stamp clock_stamp(void) {
    Stamp stamp;
    time_t now = time(NULL);
    struct tm parts;
    strftime(stamp.text, sizeof stamp.text, "%Y%m%dT%H%M%SZ", gmtime_r(&now, &parts));
    return stamp;
}
