/* A rate limit in one number: the time up to which past deeds are paid for. Zero is a fresh one. */
#pragma once

#include "core/basics.h"

/* `burst` deeds at once, then one each `interval`, in the unit of the caller's clock. */
typedef struct {
    int64_t interval, burst;
} Rate;

static inline bool allowance_remains(int64_t paid_until, Rate rate, int64_t now) {
    return paid_until - now <= (rate.burst - 1) * rate.interval;
}

/* False, at no cost, when none remains. */
static inline bool allowance_take(int64_t *paid_until, Rate rate, int64_t now) {
    if (!allowance_remains(*paid_until, rate, now)) { return false; }
    *paid_until = MAX(*paid_until, now) + rate.interval;
    return true;
}
