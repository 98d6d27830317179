/* `riposte-bot script`: plays a scenario on the simulated clock, and judges it by the server's world. */
#pragma once

#include "qa/report.h"
#include "qa/test_plan.h"

/* Enters a case in the report for each seed and round trip of the plan; or one, failed, if the file is wrong.
 * The plan's catalog may be NULL or empty: a level that it lacks is loaded for this file alone. */
void script_run(const char *path, const TestPlan *plan, Report *report);
