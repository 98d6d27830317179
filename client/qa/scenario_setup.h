/* Turns a scenario's set-ups into inputs for the server's world, and knows which of them it took. */
#pragma once

#include "qa/scenario.h"
#include "sim/world_input.h"

/* Starts zeroed. */
typedef struct {
    bool offered[SCENARIO_LINES_MAX], taken[SCENARIO_LINES_MAX];
    int latest; /* To be offered. */
} SetupProgress;

/* The next that is due before the world moves on from the run's `tick`. */
bool setups_next(SetupProgress *progress, const Scenario *scenario, const World *world, Tick tick, WorldInput *out);

/* For every input that the world has taken. */
void setups_note_taken(SetupProgress *progress, WorldInput input);

bool setup_was_done(const SetupProgress *progress, const Scenario *scenario, int index, const Content *content,
                    Error *why_not);
