/* `riposte-bot rhythms`: searches for a loop of buttons that beats the intended play. */
#pragma once

#include "qa/report.h"

/* Enters a case for each dummy, and for each boss of the plan. Its `runs` multiplies the search. */
bool rhythms_job_run(const TestPlan *plan, Report *report, Error *error);
