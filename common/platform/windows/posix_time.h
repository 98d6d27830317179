/* Compiled ahead of posix/clock.c and posix/thread.c: what mingw-w64 lacks of their calls, or has in name only. */
#pragma once

#define _POSIX
#include <pthread.h>
#include <signal.h>
#include <time.h>

/* mingw-w64's clock_nanosleep refuses the monotonic clock, so every wait would spin. */
void windows_sleep_until(const struct timespec *wake);
#define clock_nanosleep(clock, flags, wake, rest) windows_sleep_until(wake)

#define timegm _mkgmtime

/* mingw-w64's are inline only, and have no address. */
#define gmtime_r windows_utc_time
#define localtime_r windows_local_time
struct tm *gmtime_r(const time_t *moment, struct tm *parts);
struct tm *localtime_r(const time_t *moment, struct tm *parts);

/* No signal is sent to a thread here. */
#undef pthread_sigmask
#define pthread_sigmask(how, set, before) ((void)(set), (void)(before))
#define sigfillset(set) ((void)(set))
