/* One `--expect`: `victory|defeat[:PERCENT]`, `KEY<N` or `KEY>N`. */
#pragma once

#include "core/error.h"
#include "qa/report.h"

typedef struct {
    RunState ending; /* At least `limit` per cent of runs must end so. RUN_WAITING for a comparison. */
    char key[160];   /* A number of the JSON report; `actions.NAME` and `damage.NAME` reach into those two. */
    bool is_above;
    double limit;
} Expectation;

bool expectation_parse(const char *text, Expectation *out, Error *error);

/* A figure that nothing was measured for meets none. */
bool expectation_check(const Expectation *expectation, const Report *report, Error *error);
