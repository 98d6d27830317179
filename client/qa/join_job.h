/* `riposte-bot join`: many bots in one process, over real UDP, in real time. */
#pragma once

#include "protocol/invite.h"
#include "qa/report.h"
#include "qa/test_plan.h"

typedef struct {
    Invite invite; /* With a code, every bot joins that room; without, they make rooms of their own. */
    int bots;
    const char *password;
    const char *metrics;  /* The server's HTTP address, or NULL. */
    const char *identity; /* A secret phrase from which the bots' identities follow; or NULL for new ones. */
} JoinTarget;

/* False when the server's name is unknown, sockets cannot be had, a room plays another level or difficulty than was
 * asked for, or the metrics never came. Refusals and lost connections are in the report. */
bool join_job_run(const TestPlan *plan, const JoinTarget *target, Report *report, Error *error);
