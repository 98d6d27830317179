/* `riposte-bot script`: plays a scenario on the simulated clock, and judges it by the server's world. */
#pragma once

#include "qa/report.h"
#include "qa/test_plan.h"

/* Enters one case in the report, failed if the file is wrong. Of the plan it takes only the folders for content and
 * replays. */
void script_run(const char *path, const TestPlan *plan, Report *report);
