/* riposte-bot's command line. */
#pragma once

#include "core/options.h"
#include "protocol/invite.h"
#include "qa/expectation.h"
#include "qa/test_plan.h"

typedef enum {
    JOB_SIM,
    JOB_JOIN,
    JOB_SOAK,
    JOB_SCRIPT,
    JOB_VERIFY,
    JOB_RHYTHMS,
    JOB_COMPARE,
    JOB_EVENTS,
    JOB_RERUN,
    JOB_COUNT
} JobKind;
extern const char *const JOB_NAMES[JOB_COUNT];

static inline bool job_takes_files(JobKind job) {
    return job == JOB_SCRIPT || job == JOB_VERIFY || job == JOB_COMPARE || job == JOB_EVENTS || job == JOB_RERUN;
}
static inline bool job_has_figures(JobKind job) { return !job_takes_files(job) && job != JOB_RHYTHMS; }

enum { EXPECTATIONS_MAX = 32 };

typedef struct {
    JobKind job;
    Path command; /* The whole line, quoted for a shell. */
    Invite invite;
    Operands files;
    Expectation expectations[EXPECTATIONS_MAX];
    int expectation_count;
    ContentFolders folders; /* Only the overlays are set. */
    const char *level, *password_file, *identity, *record, *junit, *html, *metrics, *controller, *handicaps;
    int64_t players, bots, seed, runs, threads;
    int difficulty, skill, teammate;
    KitPlan kits;
    RoundTrips seat_round_trips, swept_round_trips;
    double seconds, hours, round_trip, jitter, loss, outage, churn;
    bool no_parry, selfish, mixed, json, daily;
    bool names_level, names_difficulty, names_seed;
} BotArguments;

/* Ends the program on wrong usage. */
BotArguments arguments_parse(int argc, char **argv);

/* All but the level. */
TestPlan arguments_plan(const BotArguments *arguments, const Catalog *catalog);
