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

/* The table that a key such as "actions.cinder/dive" reaches into, or NULL. */
static const json_t *table_of(const json_t *figures, const char *key) {
    const char *dot = strchr(key, '.');
    const json_t *table = dot ? json_object_getn(figures, key, (size_t)(dot - key)) : NULL;
    return json_is_object(table) ? table : NULL;
}

static bool is_known(const char *key) {
    Report empty = report_create();
    json_t *figures = report_to_json(&empty);
    bool known = json_is_number(json_object_get(figures, key)) || table_of(figures, key);
    json_decref(figures);
    report_free(&empty);
    return known;
}

bool expectation_parse(const char *text, Expectation *out, Error *error) {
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
    return is_known(out->key) || error_set(error, "--expect: the --json report has no number '%s'", out->key);
}

static bool check_share(const Expectation *expectation, const Report *report, Error *error) {
    int64_t met = expectation->ending == RUN_VICTORY ? report->victories : report->defeats;
    if (report->runs > 0 && 100 * (double)met >= expectation->limit * (double)report->runs) { return true; }
    return error_set(error, "expected %s in at least %g%% of runs, but got %" PRId64 " of %" PRId64,
                     ending_name(expectation->ending), expectation->limit, met, report->runs);
}

/* On failure, says what was found instead. */
static bool compare(const Expectation *expectation, const json_t *figures, Error *instead) {
    const char *key = expectation->key;
    for (size_t index = 0; index < COUNT_OF(SAMPLED); index++) {
        const char *sample = SAMPLED[index].sample;
        if (strcmp(key, SAMPLED[index].key) == 0 && json_integer_value(json_object_get(figures, sample)) == 0) {
            return error_set(instead, "it was not measured: %s is 0", sample);
        }
    }
    const json_t *table = table_of(figures, key);
    const json_t *figure = table ? json_object_get(table, strchr(key, '.') + 1) : json_object_get(figures, key);
    if (!figure) { return error_set(instead, "the report has no such entry"); }
    double value = json_number_value(figure);
    return (expectation->is_above ? value > expectation->limit : value < expectation->limit) ||
           error_set(instead, "got %.12g", value);
}

bool expectation_check(const Expectation *expectation, const Report *report, Error *error) {
    if (expectation->ending != RUN_WAITING) { return check_share(expectation, report, error); }
    json_t *figures = report_to_json(report);
    bool met = compare(expectation, figures, error);
    json_decref(figures);
    return met || error_set(error, "expected %s%c%.12g, but %s", expectation->key, expectation->is_above ? '>' : '<',
                            expectation->limit, error->text);
}
