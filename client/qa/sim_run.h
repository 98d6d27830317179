/* One run of a trial, on the simulated clock. */
#pragma once

#include "qa/report.h"
#include "qa/trial.h"

/* Plays the trial's level with its seed, for at most `limit` of game time, and returns how long it took. */
Micros sim_run(const Trial *trial, Micros limit, Report *report);
