#include "qa/results.h"

#include "core/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void spread_merge(Spread *spread, Spread more) {
    *spread = (Spread){spread->count + more.count, spread->sum + more.sum, spread->squares + more.squares};
}

void spread_add(Spread *spread, double value) { spread_merge(spread, (Spread){1, value, value * value}); }
double spread_mean(Spread spread) { return spread.sum / MAX(spread.count, 1); }

void spread_to_json(Spread spread, const char *name, json_t *object) {
    double variance = MAX(spread.squares - spread.sum * spread_mean(spread), 0) / MAX(spread.count - 1, 1);
    json_object_set_new(object, line_of("%s_mean", name).text,
                        spread.count > 0 ? json_real(spread_mean(spread)) : json_null());
    json_object_set_new(object, line_of("%s_deviation", name).text,
                        spread.count > 1 ? json_real(sqrt(variance)) : json_null());
}

/* Of two rows of one level. */
static int compare_rows(const ResultRow *first, const ResultRow *second) {
    int by_skill = first->skill_rank - second->skill_rank;
    return by_skill ? by_skill : strcmp(first->fighter, second->fighter);
}

void results_add(Results *results, const ResultRow *more) {
    size_t place = 0;
    while (place < results->count && strcmp(results->rows[place].level, more->level) != 0) { place++; }
    for (; place < results->count && strcmp(results->rows[place].level, more->level) == 0; place++) {
        ResultRow *row = &results->rows[place];
        int order = compare_rows(row, more);
        if (order > 0) { break; }
        if (order < 0) { continue; }
        row->victories += more->victories;
        row->defeats += more->defeats;
        row->stalls += more->stalls;
        spread_merge(&row->seconds, more->seconds);
        spread_merge(&row->damage, more->damage);
        return;
    }
    results->rows = reallocate(results->rows, results->count + 1, sizeof *more);
    memmove(results->rows + place + 1, results->rows + place, (results->count++ - place) * sizeof *more);
    results->rows[place] = *more;
}

RowName row_name(const ResultRow *row) {
    RowName name;
    snprintf(name.text, sizeof name.text, "%s/%s/%s", row->level, row->skill, row->fighter);
    return name;
}

json_t *results_to_json(const Results *results) {
    json_t *rows = json_object();
    for (size_t index = 0; index < results->count; index++) {
        const ResultRow *row = &results->rows[index];
        json_t *object = json_pack(
            "{ss ss ss sI sI sI sI sf}", "level", row->level, "skill", row->skill, "fighter", row->fighter, "runs",
            (json_int_t)row_runs(row), "victories", (json_int_t)row->victories, "defeats", (json_int_t)row->defeats,
            "stalls", (json_int_t)row->stalls, "victory_share", (double)row->victories / (double)row_runs(row));
        spread_to_json(row->seconds, "run_seconds", object);
        spread_to_json(row->damage, "run_damage", object);
        json_object_set_new(rows, row_name(row).text, object);
    }
    return rows;
}

void results_print(const Results *results, OutputBuffer *out) {
    if (results->count < 2) { return; }
    static const char HEADING[] = "Level, skill and fighter";
    int width = sizeof HEADING;
    const ResultRow *end = results->rows + results->count;
    for (const ResultRow *row = results->rows; row < end; row++) {
        width = MAX(width, (int)strlen(row_name(row).text));
    }
    output_format(out, "\n%-*s %7s %5s %12s %12s\n", width, HEADING, "Runs", "Won", "Mean length", "Mean damage");
    for (const ResultRow *row = results->rows; row < end; row++) {
        output_format(out, "%-*s %7" PRId64 " %4.0f%% %10.0f s %12.0f\n", width, row_name(row).text, row_runs(row),
                      100 * (double)row->victories / (double)row_runs(row), spread_mean(row->seconds),
                      spread_mean(row->damage));
    }
}
