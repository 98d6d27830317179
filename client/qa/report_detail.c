/* A Report's lists: results, places, samples, failures and cases. */
#include "qa/report.h"

#include "core/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DOWNS_KEPT = 2000 }; /* For each level. */

static json_t *text_to_json(const char *text) {
    Path clean;
    text_copy(clean.text, sizeof clean.text, text);
    return json_string(clean.text);
}

const char *report_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

void report_add_result(Report *report, const char *name, const double figures[RESULT_FIGURES]) {
    if (!json_object_get(report->results, name)) {
        json_object_set_new(report->results, name, json_pack("[fff]", 0.0, 0.0, 0.0));
    }
    for (size_t index = 0; index < RESULT_FIGURES; index++) {
        json_t *sum = json_array_get(json_object_get(report->results, name), index);
        json_real_set(sum, json_real_value(sum) + figures[index]);
    }
}

json_t *report_results_in_order(const Report *report) {
    json_t *ordered = json_object();
    const char *name;
    const json_t *row;
    json_object_foreach(report->results, name, row) {
        for (int skill = 0; skill < SKILL_COUNT; skill++) {
            Path key = path_format("%.*s/%s", (int)(strrchr(name, '/') - name), name, SKILL_NAMES[skill]);
            json_t *sums = json_object_get(report->results, key.text);
            if (sums) { json_object_set(ordered, key.text, sums); }
        }
    }
    return ordered;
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

void report_add_case(Report *report, const char *name, bool passed, const char *finding) {
    json_array_append_new(report->cases, json_pack("{so sb so}", "name", text_to_json(name), "passed", passed,
                                                   "finding", text_to_json(finding)));
}

size_t report_cases_failed(const Report *report) {
    size_t index, failed = 0;
    const json_t *test;
    json_array_foreach(report->cases, index, test) { failed += !json_is_true(json_object_get(test, "passed")); }
    return failed;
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

void report_keep_contrary(Report *report, const RunTrace *trace) {
    if (report->contrary) { return; }
    report->contrary = allocate(1, sizeof(RunTrace));
    *report->contrary = *trace;
    report->contrary->replay.data = allocate(trace->replay.size + 1, 1);
    if (trace->replay.size) { memcpy(report->contrary->replay.data, trace->replay.data, trace->replay.size); }
}

void report_file_run(Report *report, const TestPlan *plan, const RunTrace *trace, RunState ending) {
    if (trace->failure.text[0]) {
        report_add_failure(report, plan, trace);
        return;
    }
    if (plan->record && !trace_save(trace, plan->record).text[0] && trace->replay.size) { report->replays_lost++; }
    if (plan->expected != RUN_WAITING && ending != RUN_WAITING && ending != plan->expected) {
        report_keep_contrary(report, trace);
    }
}
