/* Curves that shape motion and fades. */
#pragma once

#include <math.h>

static inline float saturate(float share) { return share > 0 ? fminf(share, 1) : 0; }

/* How far `value` has come from `from` to `to`, held between 0 and 1. */
static inline float progress(float value, float from, float to) { return saturate((value - from) / (to - from)); }

static inline float ease_in(float share) { return share * share * share; }
static inline float ease_out(float share) { return 1 - ease_in(1 - share); }
static inline float ease_both(float share) { return share * share * (3 - 2 * share); }

/* Closes the gap to `goal` at `rate` per second, by the same path at any frame rate. */
static inline float chase(float value, float goal, float rate, float seconds) {
    return goal + (value - goal) * expf(-rate * seconds);
}
