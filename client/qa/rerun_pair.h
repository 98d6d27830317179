/* Runs a replay's inputs on its own content and on changed content side by side, and finds where they part. */
#pragma once

#include "qa/outcome.h"

/* Starts zeroed. */
typedef struct {
    RerunOutcome before, after;
    Error first_difference; /* Empty while there is none. */
} RerunPair;

/* Takes each part in turn. `changed` may be the part's own content. False when it cannot be run to its end. */
bool rerun_pair_take_part(RerunPair *pair, const Replay *part, const Content *changed, Error *error);
