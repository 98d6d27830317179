/* `riposte-bot sim`: the real server and clients in one process, on a simulated clock. */
#pragma once

#include "qa/report.h"
#include "qa/test_plan.h"

/* Run N is seeded with `seed` + N, and shares nothing with the others, so the report is the same on any
 * number of threads. False if its time ran out before every level, skill and fighter had been tried. */
bool sim_job_run(const TestPlan *plan, int threads, Report *report, Error *error);
