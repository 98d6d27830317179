/* One run of a plan, on the simulated clock. */
#pragma once

#include "qa/report.h"
#include "qa/test_plan.h"

/* Plays the plan's level with its seed, for at most `limit` of game time, and returns how long it took. */
Micros sim_run(const TestPlan *plan, Micros limit, Report *report);
