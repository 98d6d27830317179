/* `riposte-bot sim`: the real server and clients in one process, on a simulated clock. */
#pragma once

#include "qa/report.h"
#include "qa/trial.h"

/* Run N is seeded with `seed` + N, and shares nothing with the others, so the report is the same on any
 * number of threads. */
void sim_trial(const Trial *trial, int threads, Report *report);
