/* riposte-bot's command line. */
#pragma once

#include "core/options.h"
#include "protocol/invite.h"
#include "qa/expectation.h"
#include "qa/test_plan.h"

typedef enum { JOB_SIM, JOB_JOIN, JOB_SOAK, JOB_SCRIPT, JOB_VERIFY, JOB_COUNT } JobKind;
extern const char *const JOB_NAMES[JOB_COUNT];

static inline bool job_takes_files(JobKind job) { return job == JOB_SCRIPT || job == JOB_VERIFY; }

typedef struct {
    JobKind job;
    Invite invite;
    Operands files;
    Expectation expectation; /* When `expect` is set. */
    const char *level, *content, *password_file, *expect, *record, *junit, *html, *metrics;
    int64_t players, bots, seed, runs, threads;
    int difficulty, skill;
    double seconds, hours, round_trip, jitter, loss, outage, churn;
    bool no_parry, mixed, json;
} BotArguments;

/* Ends the program on wrong usage. */
BotArguments arguments_parse(int argc, char **argv);

/* All but the level. */
TestPlan arguments_plan(const BotArguments *arguments, const Catalog *catalog);
