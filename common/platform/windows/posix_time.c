#include "platform/windows/posix_time.h"

#include "platform/clock.h"
#include "platform/windows/win32.h"

enum { HIGH_RESOLUTION_TIMER = 2, TIMER_UNITS_PER_MICRO = 10 };

void windows_sleep_until(const struct timespec *wake) {
    Micros left = wake->tv_sec * MICROS_PER_SECOND + wake->tv_nsec / 1000 - clock_now();
    if (left <= 0) { return; }
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
    LARGE_INTEGER from_now = {.QuadPart = -left * TIMER_UNITS_PER_MICRO};
    if (SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE)) { WaitForSingleObject(timer, INFINITE); }
    CloseHandle(timer);
}

struct tm *gmtime_r(const time_t *moment, struct tm *parts) {
    return gmtime_s(parts, moment) ? NULL : parts;
}
struct tm *localtime_r(const time_t *moment, struct tm *parts) {
    return localtime_s(parts, moment) ? NULL : parts;
}
