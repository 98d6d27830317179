/* `riposte-bot rerun`: runs a replay's inputs on changed content, and says what differs. */
#pragma once

#include "qa/expectation.h"
#include "replay/replay_file.h"

typedef struct {
    ContentFolders folders; /* Open. Their overlays are the change. */
    const Expectation *expectations;
    int expectation_count;
} RerunPlan;

/* Adds one case. It passes if all the expectations hold; or, with none, if nothing differs. */
void rerun_job_run(const Replay *replay, const char *name, const RerunPlan *plan, Report *report);
