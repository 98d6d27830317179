/* Whether a `sim`, `soak` or `join` passed. */
#pragma once

#include "qa/expectation.h"

/* Enters one case in the report, whose finding lists every reason for failing. */
void verdict_add(Report *report, const TestPlan *plan, const char *name, const Expectation *expectations, int count);
