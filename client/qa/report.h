/* The figures of a job. docs/bot-reference.md defines each. */
#pragma once

#include "qa/results.h"
#include "qa/run_trace.h"
#include "qa/test_plan.h"
#include "sync/client.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum {
    SERIES_BOTS,
    SERIES_ROUND_TRIP,
    SERIES_LOSS,
    SERIES_TICK_TIME,
    SERIES_LATE_TICKS,
    SERIES_MEMORY,
    SERIES_COUNT
} Series;

/* An error means that the job could not be carried out, so that it shows nothing about the game. */
typedef enum { CASE_PASSED, CASE_FAILED, CASE_ERROR, CASE_OUTCOME_COUNT } CaseOutcome;

typedef struct {
    int64_t runs, victories, defeats, stalls;
    int64_t bots_joined, refusals, disconnects;
    int64_t fights_won; /* In Gauntlets. */
    int64_t damage_taken, hitless_victories;
    int64_t team_checks_tried, team_checks_won;
    int64_t ticks_fought, ticks_crowded; /* Outside gathers and stuns. */
    ClientStats stats;
    Spread seconds, run_damage; /* Of the runs that were won or lost. */
    Results results;
    json_t *run_seconds;          /* Of each run that ended. */
    json_t *actions;              /* "enemy/action": times chosen. */
    json_t *invites;              /* Only `join` has any. */
    json_t *damage;               /* "enemy/action": health lost to it. */
    json_t *boons;                /* "boon": times picked in a Gauntlet. */
    json_t *downs;                /* "level": the places where players went down. */
    json_t *series[SERIES_COUNT]; /* Pairs of seconds and a value. Only `join` has any. */
    json_t *failures;             /* Each has "what", "tick", "replay" and "command". */
    json_t *cases; /* One for each file, or one for all the runs: "name", "passed", "outcome" and "finding". */
    RunTrace *unexpected[2]; /* The first defeat and the first victory, if the plan keeps them; or NULL. */
    int64_t replays_lost;
    bool has_state_hash;
    uint64_t state_hash;
} Report;

Report report_create(void);
void report_free(Report *report);

/* Call once for each client, before it is destroyed. One that `failed` is a refusal, or if it played, a disconnect. */
void report_add_client(Report *report, const Client *client, bool failed);

/* Adds to one of `actions`, `damage` or `boons`. */
void report_count(json_t *counts, const char *name, int64_t more);

void report_add_down(Report *report, const char *level, Vec at);
void report_add_sample(Report *report, Series series, double seconds, double value);

void report_add_case(Report *report, const char *name, CaseOutcome outcome, const char *finding);

/* Adds a line to the finding of the latest case. */
void report_extend_case(Report *report, const char *line);

CaseOutcome case_outcome(const json_t *test);
size_t report_count_cases(const Report *report, CaseOutcome outcome);

/* Adds a case for an error of the job as a whole. */
void report_add_error(Report *report, const char *finding);
bool case_is_of_job(const json_t *test);

/* It has a case, and every one passed. */
bool report_passed(const Report *report);

/* Saves the replay, and tells of the failure on stderr. */
void report_add_failure(Report *report, const TestPlan *plan, const RunTrace *trace);

/* Copies the trace into `unexpected`, unless one is there. */
void report_keep_unexpected(Report *report, bool won, const RunTrace *trace);

/* Saves or keeps a finished run's replay, as the plan asks. `ending` is RUN_WAITING if it was neither won nor lost. */
void report_file_run(Report *report, const TestPlan *plan, const RunTrace *trace, RunState ending);

/* A member of a failure or a case; empty when it has none. */
const char *report_text(const json_t *object, const char *key);

static inline double number_at(const json_t *array, size_t index) {
    return json_number_value(json_array_get(array, index));
}

/* The order of merging decides the hash, and nothing else. */
void report_merge(Report *report, const Report *part);

/* 0 when no run ended. */
double report_median_seconds(const Report *report);

/* A new object with the figures, but no cases or failures. */
json_t *report_to_json(const Report *report);
void report_print_table(const Report *report, OutputBuffer *out);

void report_print_cases(const Report *report, bool with_passed, OutputBuffer *out);
