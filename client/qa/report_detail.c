/* A Report's lists: places, samples, failures and cases. */
#include "qa/report.h"

#include "core/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DOWNS_KEPT = 2000 }; /* For each level. */

static const char JOB_CASE_NAME[] = "riposte-bot";
static const char *const OUTCOME_NAMES[CASE_OUTCOME_COUNT] = {"passed", "failed", "error"};

static json_t *text_to_json(const char *text) {
    Path clean;
    text_copy(clean.text, sizeof clean.text, text);
    return json_string(clean.text);
}

const char *report_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

void report_add_down(Report *report, const char *level, Vec at) {
    if (!json_object_get(report->downs, level)) { json_object_set_new(report->downs, level, json_array()); }
    json_t *places = json_object_get(report->downs, level);
    if (json_array_size(places) < DOWNS_KEPT) {
        json_array_append_new(places, json_pack("[ff]", (double)at.x, (double)at.y));
    }
}

void report_add_sample(Report *report, Series series, double seconds, double value) {
    json_array_append_new(report->series[series], json_pack("[ff]", seconds, value));
}

void report_add_case(Report *report, const char *name, CaseOutcome outcome, const char *finding) {
    json_array_append_new(report->cases,
                          json_pack("{so sb ss so}", "name", text_to_json(name), "passed", outcome == CASE_PASSED,
                                    "outcome", OUTCOME_NAMES[outcome], "finding", text_to_json(finding)));
}

void report_extend_case(Report *report, const char *line) {
    json_t *test = json_array_get(report->cases, json_array_size(report->cases) - 1);
    json_object_set_new(test, "finding",
                        json_sprintf("%s\n%s", report_text(test, "finding"), line_of("%s", line).text));
}

CaseOutcome case_outcome(const json_t *test) {
    return (CaseOutcome)text_find(report_text(test, "outcome"), OUTCOME_NAMES, CASE_OUTCOME_COUNT);
}

size_t report_count_cases(const Report *report, CaseOutcome outcome) {
    size_t index, count = 0;
    const json_t *test;
    json_array_foreach(report->cases, index, test) { count += case_outcome(test) == outcome; }
    return count;
}

void report_add_error(Report *report, const char *finding) {
    report_add_case(report, JOB_CASE_NAME, CASE_ERROR, finding);
}

bool case_is_of_job(const json_t *test) { return strcmp(report_text(test, "name"), JOB_CASE_NAME) == 0; }

bool report_passed(const Report *report) {
    size_t count = json_array_size(report->cases);
    return count > 0 && report_count_cases(report, CASE_PASSED) == count;
}

void report_add_failure(Report *report, const TestPlan *plan, const RunTrace *trace) {
    Path replay = trace_save(trace, plan->record ? plan->record : plan->failure_folder);
    json_t *failure =
        json_pack("{so sI so so}", "what", text_to_json(trace->failure.text), "tick", (json_int_t)trace->tick, "replay",
                  text_to_json(replay.text), "command", text_to_json(trace->command.text));
    json_array_append_new(report->failures, failure);
    bool repeats = trace->command.text[0];
    fprintf(stderr, "failure at tick %" PRId64 ": %s\n%s%s%s%s%s%s", trace->tick, report_text(failure, "what"),
            replay.text[0] ? "  watch:  riposte --replay " : "", shell_word(report_text(failure, "replay")).text,
            replay.text[0] ? "\n" : "", repeats ? "  repeat: " : "", report_text(failure, "command"),
            repeats ? "\n" : "");
}

void report_keep_unexpected(Report *report, bool won, const RunTrace *trace) {
    if (report->unexpected[won]) { return; }
    RunTrace *copy = report->unexpected[won] = allocate(1, sizeof *copy);
    *copy = *trace;
    copy->replay = (OutputBuffer){0};
    output_add(&copy->replay, trace->replay.data, trace->replay.size);
}

void report_file_run(Report *report, const TestPlan *plan, const RunTrace *trace, RunState ending) {
    if (trace->failure.text[0]) {
        report_add_failure(report, plan, trace);
        return;
    }
    if (plan->record && !trace_save(trace, plan->record).text[0] && trace->replay.size) { report->replays_lost++; }
    bool won = ending == RUN_VICTORY;
    if (ending != RUN_WAITING && plan->keeps_unexpected[won]) { report_keep_unexpected(report, won, trace); }
}
