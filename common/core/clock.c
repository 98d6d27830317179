#include "core/clock.h"

#include <time.h>

Micros clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * MICROS_PER_SECOND + now.tv_nsec / 1000;
}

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
