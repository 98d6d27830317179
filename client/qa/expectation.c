#include "qa/expectation.h"

#include "core/text.h"

#include <inttypes.h>
#include <string.h>

/* Each of these is 0 for want of a measurement while its `sample` is 0. */
static const struct {
    const char *key, *sample;
} SAMPLED[] = {
    {"victories", "runs"},
    {"defeats", "runs"},
    {"run_seconds_median", "runs"},
    {"damage_taken", "runs"},
    {"hitless_victories", "runs"},
    {"outcomes_mismatched", "hits_judged"},
    {"defences_overruled", "hits_judged"},
    {"windups_cut", "windups_shown"},
    {"team_checks_tried", "runs"},
    {"team_checks_won", "team_checks_tried"},
    {"crowded_share", "ticks_fought"},
    {"ticks_crowded", "ticks_fought"},
};

static bool parse_share(const char *text, Expectation *out) {
    size_t length = strcspn(text, ":");
    char word[16];
    text_copy_bytes(word, sizeof word, text, length);
    int ending = text_find(word, (const char *const[]){"victory", "defeat"}, 2);
    *out = (Expectation){.ending = ending == 0 ? RUN_VICTORY : RUN_DEFEAT, .limit = 100};
    if (ending < 0 || !text[length]) { return ending >= 0; }
    Line number = line_of("%s", text + length + 1);
    char *sign = strchr(number.text, '%');
    if (sign && !sign[1]) { *sign = '\0'; }
    return text_to_number(number.text, &out->limit) && out->limit >= 0 && out->limit <= 100;
}

/* Dots lead into tables, as in "results.cinder/expert/blade.runs", though a name may hold one too. NULL if there is
 * none. */
static const json_t *find_figure(const json_t *figures, const char *key) {
    for (const char *dot = strchr(key, '.'); dot && !json_object_get(figures, key); dot = strchr(dot + 1, '.')) {
        const json_t *table = json_object_getn(figures, key, (size_t)(dot - key));
        if (!json_is_object(table)) { continue; }
        figures = table;
        key = dot + 1;
    }
    const json_t *figure = json_object_get(figures, key);
    return json_is_number(figure) || json_is_null(figure) ? figure : NULL;
}

static bool is_known(const json_t *figures, const char *key) {
    return find_figure(figures, key) ||
           (strchr(key, '.') && json_is_object(json_object_getn(figures, key, strcspn(key, "."))));
}

bool expectation_parse(const char *text, const json_t *blank, Expectation *out, Error *error) {
    const char *sign = strpbrk(text, "<>");
    if (!sign && parse_share(text, out)) { return true; }
    *out = (Expectation){.ending = RUN_WAITING, .is_above = sign && *sign == '>'};
    if (!sign || !text_to_number(sign + 1, &out->limit)) {
        return error_set(error,
                         "--expect takes victory or defeat, then perhaps :PERCENT; or 'KEY<N' or 'KEY>N', "
                         "in quotes; not '%s'",
                         text);
    }
    text_copy_trimmed(out->key, sizeof out->key, line_of("%.*s", (int)(sign - text), text).text);
    return is_known(blank, out->key) || error_set(error, "--expect: the --json report has no number '%s'", out->key);
}

bool expectation_check_share(const Expectation *expectation, const ResultRow *row, Error *error) {
    int64_t met = expectation->ending == RUN_VICTORY ? row->victories : row->defeats, runs = row_runs(row);
    if (runs > 0 && 100 * (double)met >= expectation->limit * (double)runs) { return true; }
    return error_set(error, "expected %s in at least %g%% of runs, but got %" PRId64 " of %" PRId64,
                     ending_name(expectation->ending), expectation->limit, met, runs);
}

/* On failure, says what was found instead. */
static bool compare(const Expectation *expectation, const json_t *figures, Error *instead) {
    const char *key = expectation->key;
    for (size_t index = 0; index < COUNT_OF(SAMPLED); index++) {
        const char *sample = SAMPLED[index].sample;
        const json_t *count = json_object_get(figures, sample);
        if (strcmp(key, SAMPLED[index].key) == 0 && count && json_integer_value(count) == 0) {
            return error_set(instead, "it was not measured: %s is 0", sample);
        }
    }
    const json_t *figure = find_figure(figures, key);
    if (!figure) { return error_set(instead, "the report has no such entry"); }
    if (json_is_null(figure)) { return error_set(instead, "it was not measured"); }
    double value = json_number_value(figure);
    return (expectation->is_above ? value > expectation->limit : value < expectation->limit) ||
           error_set(instead, "got %.12g", value);
}

bool expectation_check_figure(const Expectation *expectation, const json_t *figures, Error *error) {
    return compare(expectation, figures, error) ||
           error_set(error, "expected %s%c%.12g, but %s", expectation->key, expectation->is_above ? '>' : '<',
                     expectation->limit, error->text);
}

bool expectation_check(const Expectation *expectation, const Report *report, Error *error) {
    if (expectation->ending != RUN_WAITING) {
        ResultRow all = {.victories = report->victories,
                         .defeats = report->defeats,
                         .stalls = report->runs - report->victories - report->defeats};
        return expectation_check_share(expectation, &all, error);
    }
    json_t *figures = report_to_json(report);
    bool met = expectation_check_figure(expectation, figures, error);
    json_decref(figures);
    return met;
}
