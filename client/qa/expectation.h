/* `--expect victory|defeat[:PERCENT]`: at least that share of runs must end so. */
#pragma once

#include "core/error.h"
#include "qa/report.h"

typedef struct {
    bool victory;
    double percent;
} Expectation;

bool expectation_parse(const char *text, Expectation *out);

/* A report with no finished run meets none. */
bool expectation_check(Expectation expectation, const Report *report, Error *error);
