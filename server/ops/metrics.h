/* The server's figures, in Prometheus's text format. No label holds anything that a player chose. */
#pragma once

#include "server/server.h"

typedef struct {
    ServerCounts counts;
    LinkTraffic traffic;
    Histogram tick_times;
    int64_t ticks_overrun;
    Micros longest_tick_work;
    int rooms_max;
    bool draining;
    int64_t runs_won, runs_given_up, times_saved, storage_failures;
} Metrics;

struct evbuffer;
void metrics_write(const Metrics *metrics, struct evbuffer *out);
