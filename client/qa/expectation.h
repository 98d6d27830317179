/* One `--expect`: `victory|defeat[:PERCENT]`, `KEY<N` or `KEY>N`. */
#pragma once

#include "core/error.h"
#include "qa/report.h"

typedef struct {
    RunState ending; /* At least `limit` per cent of runs must end so. RUN_WAITING for a comparison. */
    char key[320];   /* A number of the JSON report; dots lead into its tables. */
    bool is_above;
    double limit;
} Expectation;

/* `blank` has the job's figures, whatever their values. */
bool expectation_parse(const char *text, const json_t *blank, Expectation *out, Error *error);

/* A figure that nothing was measured for meets none. */
bool expectation_check(const Expectation *expectation, const Report *report, Error *error);

/* For a comparison. */
bool expectation_check_figure(const Expectation *expectation, const json_t *figures, Error *error);

/* For one that names an ending. */
bool expectation_check_share(const Expectation *expectation, const ResultRow *row, Error *error);
