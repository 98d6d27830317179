#include "qa/compare_job.h"

#include "core/text.h"
#include "qa/difference.h"

#include <stdlib.h>
#include <string.h>

enum { REPORT_SIZE_MAX = 16 << 20, ROWS_MAX = 2000 };
static const double FALSE_ALARM_RISK = 0.05; /* Of a whole comparison. Its figures share it equally. */
static const double COUNT_MAX = 1e15;

/* A share has a `whole`. A mean has NAME_mean and NAME_deviation, over the runs that were won or lost. */
typedef struct {
    const char *name, *whole;
} ComparedFigure;

static const ComparedFigure FIGURES[] = {
    {"victories", "runs"},
    {"stalls", "runs"},
    {"hitless_victories", "runs"},
    {"run_seconds", NULL},
    {"run_damage", NULL},
    {"parries_won", "parries_tried"},
    {"team_checks_won", "team_checks_tried"},
    {"outcomes_mismatched", "hits_judged"},
    {"defences_overruled", "hits_judged"},
    {"windups_cut", "windups_shown"},
};

/* The first pass has no report, and only counts the figures. */
typedef struct {
    Report *report;
    int count;
    double risk;
} ReportChanges;

static bool read_number(const json_t *object, const char *key, double *out) {
    *out = json_number_value(json_object_get(object, key));
    return json_is_number(json_object_get(object, key)) && *out >= 0 && *out < COUNT_MAX;
}

static bool read_share(const json_t *object, const ComparedFigure *figure, SampledShare *out) {
    return read_number(object, figure->name, &out->part) && read_number(object, figure->whole, &out->whole) &&
           out->whole >= MAX(out->part, 1);
}

static bool read_mean(const json_t *object, const ComparedFigure *figure, SampledMean *out) {
    double defeats;
    if (!read_number(object, "victories", &out->count) || !read_number(object, "defeats", &defeats)) { return false; }
    out->count += defeats;
    return out->count >= 2 && read_number(object, line_of("%s_mean", figure->name).text, &out->mean) &&
           read_number(object, line_of("%s_deviation", figure->name).text, &out->deviation);
}

static void add_case(Report *report, const char *name, double before, double after, Interval change, bool is_share) {
    double scale = is_share ? 100 : 1;
    const char *unit = is_share ? "%" : "";
    bool changed = change.low > 0 || change.high < 0;
    Line finding =
        line_of("%s: %.4g%s to %.4g%s, by %+.3g to %+.3g%s", changed ? "changed" : "noise", scale * before, unit,
                scale * after, unit, scale * change.low, scale * change.high, is_share ? " points" : "");
    report_add_case(report, name, changed ? CASE_FAILED : CASE_PASSED, finding.text);
}

static void compare_figures(ReportChanges *comparison, const char *prefix, const json_t *before, const json_t *after) {
    for (const ComparedFigure *figure = FIGURES; figure < FIGURES + COUNT_OF(FIGURES); figure++) {
        SampledShare shares[2];
        SampledMean means[2];
        bool is_in_both = figure->whole
                              ? read_share(before, figure, &shares[0]) && read_share(after, figure, &shares[1])
                              : read_mean(before, figure, &means[0]) && read_mean(after, figure, &means[1]);
        comparison->count += is_in_both;
        if (!is_in_both || !comparison->report) { continue; }
        Line name = line_of("%s%s%s", prefix, figure->name, figure->whole ? "" : "_mean");
        if (figure->whole) {
            add_case(comparison->report, name.text, shares[0].part / shares[0].whole, shares[1].part / shares[1].whole,
                     difference_of_shares(shares[0], shares[1], comparison->risk), true);
        } else {
            add_case(comparison->report, name.text, means[0].mean, means[1].mean,
                     difference_of_means(means[0], means[1], comparison->risk), false);
        }
    }
}

static void name_unmatched_rows(Report *report, const json_t *rows, const json_t *others, const char *finding) {
    const char *name;
    const json_t *row;
    json_object_foreach((json_t *)rows, name, row) {
        if (!json_object_get(others, name)) {
            report_add_case(report, line_of("results.%s", name).text, CASE_FAILED, finding);
        }
    }
}

/* A lone row is the whole report over again, so two of those are compared whatever their names. */
static void compare_all(ReportChanges *comparison, const json_t *before, const json_t *after) {
    compare_figures(comparison, "", before, after);
    const json_t *old_rows = json_object_get(before, "results"), *new_rows = json_object_get(after, "results"), *row;
    if (!old_rows || !new_rows || MAX(json_object_size(old_rows), json_object_size(new_rows)) < 2) { return; }
    const char *name;
    json_object_foreach((json_t *)old_rows, name, row) {
        compare_figures(comparison, line_of("results.%s.", name).text, row, json_object_get(new_rows, name));
    }
    if (!comparison->report) { return; }
    name_unmatched_rows(comparison->report, old_rows, new_rows, "changed: only the old report has it");
    name_unmatched_rows(comparison->report, new_rows, old_rows, "changed: only the new report has it");
}

static bool check_report(const json_t *report, const char *which, Error *error) {
    double runs;
    if (!read_number(report, "runs", &runs)) {
        return error_set(error, "the %s file is not a --json report of sim, join or soak", which);
    }
    if (runs < 2) {
        return error_set(error, "the %s report has under 2 runs, so chance cannot be judged; give it --runs", which);
    }
    if (json_object_size(json_object_get(report, "results")) > ROWS_MAX) {
        return error_set(error, "the %s report has over %d rows", which, ROWS_MAX);
    }
    size_t index;
    const json_t *test;
    json_array_foreach(json_object_get(report, "cases"), index, test) {
        if (case_outcome(test) != CASE_ERROR) { continue; }
        return error_set(error, "the %s report's job was not carried out: %s", which, report_text(test, "finding"));
    }
    return true;
}

bool compare_reports(const json_t *before, const json_t *after, Report *report, Error *error) {
    if (!check_report(before, "old", error) || !check_report(after, "new", error)) { return false; }
    ReportChanges counted = {0};
    compare_all(&counted, before, after);
    if (counted.count == 0) { return error_set(error, "the reports have no figure in common"); }
    compare_all(&(ReportChanges){report, .risk = FALSE_ALARM_RISK / counted.count}, before, after);
    return true;
}

/* A shell may have written it in UTF-16, or with a byte order mark. */
static json_t *read_report(const char *path, Error *error) {
    Bytes file;
    if (!file_read(path, REPORT_SIZE_MAX, &file, error)) { return NULL; }
    char *converted = text_from_utf16(file.data, file.size);
    const char *text = converted ? converted : (const char *)file.data;
    size_t size = converted ? strlen(converted) : file.size, mark = text_mark_size(text, size);
    json_error_t why;
    json_t *report = json_loadb(text + mark, size - mark, 0, &why);
    if (!report) { error_set(error, "%s:%d: %s; compare reads what --json prints", path, why.line, why.text); }
    free(converted);
    free(file.data);
    return report;
}

bool compare_job_run(const char *old_path, const char *new_path, Report *report, Error *error) {
    json_t *before = read_report(old_path, error), *after = before ? read_report(new_path, error) : NULL;
    bool ok = after && compare_reports(before, after, report, error);
    json_decref(before);
    json_decref(after);
    return ok;
}
