#include "qa/report.h"

#include "core/basics.h"
#include "core/random.h"
#include "core/tick.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *key;
    size_t offset;
} ReportCounter;

#define COUNTER(name)                                                                                                  \
    { #name, offsetof(Report, name) }
#define CLIENT_COUNTER(name)                                                                                           \
    { #name, offsetof(Report, stats.name) }
static const ReportCounter COUNTERS[] = {
    COUNTER(runs),
    COUNTER(victories),
    COUNTER(defeats),
    COUNTER(stalls),
    COUNTER(fights_won),
    COUNTER(bots_joined),
    COUNTER(refusals),
    CLIENT_COUNTER(reconnects),
    CLIENT_COUNTER(seats_lost),
    COUNTER(disconnects),
    COUNTER(damage_taken),
    COUNTER(hitless_victories),
    COUNTER(team_checks_tried),
    COUNTER(team_checks_won),
    COUNTER(ticks_fought),
    COUNTER(ticks_crowded),
    CLIENT_COUNTER(parries_tried),
    CLIENT_COUNTER(parries_won),
    CLIENT_COUNTER(hits_judged),
    CLIENT_COUNTER(outcomes_mismatched),
    CLIENT_COUNTER(defences_shown),
    CLIENT_COUNTER(defences_overruled),
    CLIENT_COUNTER(windups_shown),
    CLIENT_COUNTER(windups_cut),
    CLIENT_COUNTER(corrections),
    CLIENT_COUNTER(ticks_played),
    CLIENT_COUNTER(ticks_mispredicted),
};

static int64_t count_of(const Report *report, const ReportCounter *counter) {
    return *(const int64_t *)((const char *)report + counter->offset);
}

static void add_counts(Report *report, const Report *part) {
    for (const ReportCounter *counter = COUNTERS; counter < COUNTERS + COUNT_OF(COUNTERS); counter++) {
        *(int64_t *)((char *)report + counter->offset) += count_of(part, counter);
    }
}

Report report_create(void) {
    Report report = {.run_seconds = json_array(),
                     .actions = json_object(),
                     .invites = json_array(),
                     .damage = json_object(),
                     .boons = json_object(),
                     .downs = json_object(),
                     .failures = json_array(),
                     .cases = json_array()};
    for (int series = 0; series < SERIES_COUNT; series++) { report.series[series] = json_array(); }
    return report;
}

void report_free(Report *report) {
    json_t *const lists[] = {report->run_seconds, report->actions,  report->invites, report->damage,
                             report->downs,       report->failures, report->cases,   report->boons};
    for (size_t index = 0; index < COUNT_OF(lists); index++) { json_decref(lists[index]); }
    free(report->results.rows);
    for (int series = 0; series < SERIES_COUNT; series++) { json_decref(report->series[series]); }
    for (int won = 0; won <= 1; won++) {
        if (report->unexpected[won]) { free(report->unexpected[won]->replay.data); }
        free(report->unexpected[won]);
    }
}

void report_add_client(Report *report, const Client *client, bool failed) {
    const ClientStats *stats = client_stats(client);
    bool played = client_frame(client) || stats->ticks_played > 0;
    add_counts(report, &(Report){.bots_joined = played,
                                 .refusals = failed && !played,
                                 .disconnects = failed && played,
                                 .stats = *stats});
}

void report_count(json_t *counts, const char *name, int64_t more) {
    json_object_set_new(counts, name, json_integer(json_integer_value(json_object_get(counts, name)) + more));
}

static void merge_lists(Report *report, const Report *part) {
    const char *name;
    const json_t *value;
    json_object_foreach(part->actions, name, value) { report_count(report->actions, name, json_integer_value(value)); }
    json_object_foreach(part->damage, name, value) { report_count(report->damage, name, json_integer_value(value)); }
    json_object_foreach(part->boons, name, value) { report_count(report->boons, name, json_integer_value(value)); }
    json_object_foreach(part->downs, name, value) {
        for (size_t index = 0; index < json_array_size(value); index++) {
            const json_t *place = json_array_get(value, index);
            report_add_down(report, name, vec((float)number_at(place, 0), (float)number_at(place, 1)));
        }
    }
    json_array_extend(report->run_seconds, part->run_seconds);
    json_array_extend(report->invites, part->invites);
    json_array_extend(report->failures, part->failures);
}

void report_merge(Report *report, const Report *part) {
    add_counts(report, part);
    merge_lists(report, part);
    spread_merge(&report->seconds, part->seconds);
    spread_merge(&report->run_damage, part->run_damage);
    for (size_t index = 0; index < part->results.count; index++) {
        results_add(&report->results, &part->results.rows[index]);
    }
    report->replays_lost += part->replays_lost;
    for (int won = 0; won <= 1; won++) {
        if (part->unexpected[won]) { report_keep_unexpected(report, won, part->unexpected[won]); }
    }
    if (!part->has_state_hash) { return; }
    report->has_state_hash = true;
    report->state_hash = random_stream(report->state_hash, part->state_hash).state;
}

static int ascending(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

double report_median_seconds(const Report *report) {
    size_t count = json_array_size(report->run_seconds);
    if (count == 0) { return 0; }
    double *seconds = allocate(count, sizeof(double));
    for (size_t index = 0; index < count; index++) {
        seconds[index] = json_real_value(json_array_get(report->run_seconds, index));
    }
    qsort(seconds, count, sizeof(double), ascending);
    double median = (seconds[(count - 1) / 2] + seconds[count / 2]) / 2;
    free(seconds);
    return median;
}

static double player_seconds(const Report *report) { return (double)report->stats.ticks_played / TICKS_PER_SECOND; }

typedef struct {
    const char *key, *label;
    Series series;
    bool is_highest; /* Else the mean. */
} SeriesFigure;

static const SeriesFigure SERIES_FIGURES[] = {
    {"round_trip_ms", "Round trip, ms", SERIES_ROUND_TRIP, false},
    {"round_trip_ms_worst", "  worst second", SERIES_ROUND_TRIP, true},
    {"tick_ms", "Tick time, ms", SERIES_TICK_TIME, false},
    {"tick_ms_worst", "  worst second", SERIES_TICK_TIME, true},
    {"ticks_late", "Late ticks", SERIES_LATE_TICKS, true},
    {"server_memory_mib", "Server memory, MiB", SERIES_MEMORY, true},
};

/* False if it has no sample. */
static bool sum_up(const Report *report, const SeriesFigure *figure, double *out) {
    const json_t *samples = report->series[figure->series];
    size_t count = json_array_size(samples);
    *out = 0;
    for (size_t index = 0; index < count; index++) {
        double value = number_at(json_array_get(samples, index), 1);
        *out = figure->is_highest ? MAX(*out, value) : *out + value / (double)count;
    }
    return count > 0;
}

json_t *report_to_json(const Report *report) {
    json_t *object = json_object();
    for (const ReportCounter *counter = COUNTERS; counter < COUNTERS + COUNT_OF(COUNTERS); counter++) {
        json_object_set_new(object, counter->key, json_integer(count_of(report, counter)));
    }
    json_object_set_new(object, "player_seconds", json_real(player_seconds(report)));
    json_object_set_new(object, "run_seconds_median", json_real(report_median_seconds(report)));
    json_object_set_new(object, "crowded_share",
                        json_real((double)report->ticks_crowded / (double)MAX(report->ticks_fought, 1)));
    json_object_set(object, "actions", report->actions);
    json_object_set(object, "damage", report->damage);
    json_object_set(object, "boons", report->boons);
    json_object_set_new(object, "results", results_to_json(&report->results));
    spread_to_json(report->seconds, "run_seconds", object);
    spread_to_json(report->run_damage, "run_damage", object);
    if (report->has_state_hash) {
        json_object_set_new(object, "state_hash", json_sprintf("%016" PRIx64, report->state_hash));
    } else {
        json_object_set(object, "invites", report->invites);
        for (const SeriesFigure *figure = SERIES_FIGURES; figure < SERIES_FIGURES + COUNT_OF(SERIES_FIGURES);
             figure++) {
            double value;
            json_object_set_new(object, figure->key, sum_up(report, figure, &value) ? json_real(value) : json_null());
        }
    }
    return object;
}

static void print_share(OutputBuffer *out, const char *label, int64_t part, int64_t whole) {
    output_format(out, "%-20s %" PRId64 " of %" PRId64, label, part, whole);
    if (whole > 0) { output_format(out, " (%.3g%%)", 100 * (double)part / (double)whole); }
    output_text(out, "\n");
}

void report_print_table(const Report *report, OutputBuffer *out) {
    const ClientStats *stats = &report->stats;
    print_share(out, "Victories", report->victories, report->runs);
    output_format(out, "%-20s %" PRId64 " defeats, %" PRId64 " stalls, %" PRId64 " victories without a hit\n", "Runs",
                  report->defeats, report->stalls, report->hitless_victories);
    if (json_array_size(report->run_seconds) > 0) {
        output_format(out, "%-20s %.3f s\n", "Median run", report_median_seconds(report));
    }
    output_format(out, "%-20s %" PRId64 " joined, %" PRId64 " refused, %" PRId64 " reconnects, %" PRId64 " lost\n",
                  "Bots", report->bots_joined, report->refusals, stats->reconnects, report->disconnects);
    output_format(out, "%-20s %" PRId64 "\n", "Damage taken", report->damage_taken);
    print_share(out, "Parries won", stats->parries_won, stats->parries_tried);
    print_share(out, "Team checks won", report->team_checks_won, report->team_checks_tried);
    print_share(out, "Ticks crowded", report->ticks_crowded, report->ticks_fought);
    print_share(out, "Outcomes mismatched", stats->outcomes_mismatched, stats->hits_judged);
    print_share(out, "Defences overruled", stats->defences_overruled, stats->hits_judged);
    print_share(out, "Wind-ups cut", stats->windups_cut, stats->windups_shown);
    output_format(out, "%-20s %" PRId64 " in %.1f player-minutes\n", "Corrections", stats->corrections,
                  player_seconds(report) / 60);
    for (const SeriesFigure *figure = SERIES_FIGURES; figure < SERIES_FIGURES + COUNT_OF(SERIES_FIGURES); figure++) {
        double value;
        if (sum_up(report, figure, &value)) { output_format(out, "%-20s %.4g\n", figure->label, value); }
    }
    if (report->has_state_hash) { output_format(out, "%-20s %016" PRIx64 "\n", "State hash", report->state_hash); }
}

void report_print_cases(const Report *report, bool with_passed, OutputBuffer *out) {
    size_t index;
    const json_t *test;
    json_array_foreach(report->cases, index, test) {
        if (!with_passed && case_outcome(test) == CASE_PASSED) { continue; }
        const char *name = report_text(test, "name"), *finding = report_text(test, "finding");
        bool names_it = strncmp(finding, name, strlen(name)) == 0;
        output_format(out, "%s %s%s", case_outcome(test) == CASE_PASSED ? "ok  " : "FAIL", names_it ? "" : name,
                      names_it ? "" : ": ");
        for (const char *end; (end = strchr(finding, '\n')); finding = end + 1) {
            output_format(out, "%.*s\n     ", (int)(end - finding), finding);
        }
        output_format(out, "%s\n", finding);
    }
}
