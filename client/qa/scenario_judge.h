/* Holds a scenario's expectations against what happened. One with nothing to judge does not hold. */
#pragma once

#include "qa/scenario_log.h"

/* The last tick that any line bears on, as far as can be told yet. */
Tick scenario_last_tick(const Scenario *scenario, const ScenarioLog *log);

/* Says what happened instead, and when, for a claim that does not hold. */
bool claim_holds(const Claim *claim, const Scenario *scenario, const ScenarioLog *log, Error *instead, Tick *when);
