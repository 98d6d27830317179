#include "platform/clock.h"

#include <stdbool.h>
#include <string.h>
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

Stamp date_format(int64_t wall_seconds, DateStyle style) {
    Stamp stamp = {0};
    time_t moment = (time_t)wall_seconds;
    struct tm parts = {0};
    if (!(style == DATE_LOCAL ? localtime_r : gmtime_r)(&moment, &parts)) { return stamp; }
    strftime(stamp.text, sizeof stamp.text,
             style == DATE_COMPACT ? "%Y%m%dT%H%M%SZ"
             : style == DATE_ISO   ? "%Y-%m-%dT%H:%M:%SZ"
                                   : "%Y-%m-%d  %H:%M",
             &parts);
    return stamp;
}

Stamp clock_stamp(void) { return date_format(clock_wall_seconds(), DATE_COMPACT); }

static int number_at(const char *digits, int count) {
    int number = 0;
    for (int at = 0; at < count; at++) { number = 10 * number + digits[at] - '0'; }
    return number;
}

/* Not by strptime: a browser's misreads numbers that have nothing between them. */
const char *stamp_read(const char *text, int64_t *wall_seconds) {
    static const char SHAPE[] = "00000000T000000Z";
    for (size_t at = 0; SHAPE[at]; at++) {
        if (SHAPE[at] == '0' ? text[at] < '0' || text[at] > '9' : text[at] != SHAPE[at]) { return NULL; }
    }
    struct tm parts = {.tm_year = number_at(text, 4) - 1900,
                       .tm_mon = number_at(text + 4, 2) - 1,
                       .tm_mday = number_at(text + 6, 2),
                       .tm_hour = number_at(text + 9, 2),
                       .tm_min = number_at(text + 11, 2),
                       .tm_sec = number_at(text + 13, 2)};
    *wall_seconds = timegm(&parts);
    bool is_a_date = strncmp(date_format(*wall_seconds, DATE_COMPACT).text, text, strlen(SHAPE)) == 0;
    return is_a_date ? text + strlen(SHAPE) : NULL;
}
