/* Spans of time, counted in buckets that each reach twice as far as the one before. */
#pragma once

#include "core/tick.h"

enum { HISTOGRAM_BOUNDS = 12 };

typedef struct {
    Micros first_bound, sum;
    int64_t counts[HISTOGRAM_BOUNDS + 1]; /* The last is of those beyond every bound. */
} Histogram;

static inline Micros histogram_bound(const Histogram *histogram, int bucket) {
    return histogram->first_bound << bucket;
}

static inline void histogram_add(Histogram *histogram, Micros span) {
    int bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && span > histogram_bound(histogram, bucket)) { bucket++; }
    histogram->counts[bucket]++;
    histogram->sum += span;
}
