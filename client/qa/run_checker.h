/* Records an embedded server's run, and checks the invariants after every input. */
#pragma once

#include "qa/run_trace.h"

/* Starts zeroed. */
typedef struct {
    RunTrace trace;
    Invariants invariants;
    bool has_begun;
    Tick began;
    uint64_t state_hash; /* Of the exact state after every input so far. */
    Tick tick;           /* The world's, from the run's start. */
    /* May be NULL. Told of each input after the run's start. */
    void (*observe)(void *context, const World *world, WorldInput input, const Deeds *deeds);
    /* May be NULL. As in RunSink, after the run's start. */
    bool (*inject)(void *context, const World *world, WorldInput *out);
    void *context;
} RunChecker;

RunSink run_checker_sink(RunChecker *checker);
