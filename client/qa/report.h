/* The figures of a trial. docs/testing.md defines each. */
#pragma once

#include "sync/stats.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    int64_t runs, victories, defeats, stalls;
    int64_t bots_joined, refusals, disconnects;
    int64_t damage_taken, hitless_victories;
    ClientStats stats;
    json_t *run_seconds; /* Of each run that ended. */
    json_t *actions;     /* "enemy/action": times chosen. */
    json_t *invites;     /* Only `join` has any. */
    bool has_state_hash;
    uint64_t state_hash;
} Report;

Report report_create(void);
void report_free(Report *report);

void report_add_stats(Report *report, const ClientStats *stats);
void report_count_action(Report *report, const char *name, int64_t times);

/* The order of merging decides the hash, and nothing else. */
void report_merge(Report *report, const Report *part);

/* 0 when no run ended. */
double report_median_seconds(const Report *report);

json_t *report_to_json(const Report *report);
void report_print_table(const Report *report, FILE *out);
