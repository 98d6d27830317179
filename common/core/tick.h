/* The two kinds of time. Both are wide enough never to wrap; only their low bits travel. */
#pragma once

#include <stdint.h>

typedef int64_t Tick;   /* One step of the simulation. */
typedef int64_t Micros; /* A real or simulated clock's reading, or a span of it. */

enum { TICKS_PER_SECOND = 60 };
#define TICK_NEVER (INT64_MAX / 2)
#define MICROS_PER_MILLI INT64_C(1000)
#define MICROS_PER_SECOND INT64_C(1000000)

/* Rounds up, so that ticks_in(micros_of(n)) is n. */
static inline Micros micros_of(Tick ticks) {
    return (ticks * MICROS_PER_SECOND + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}
static inline Tick ticks_in(Micros span) { return span * TICKS_PER_SECOND / MICROS_PER_SECOND; }
