#include "qa/verdict.h"

#include <inttypes.h>
#include <stdlib.h>

static void add_reason(OutputBuffer *reasons, const char *reason) {
    output_format(reasons, "%s%s", reasons->size ? "; " : "", reason);
}

static void add_counted_reasons(OutputBuffer *reasons, const Report *report) {
    const struct {
        const char *what;
        int64_t count;
    } counts[] = {{"bots that could not join", report->refusals},
                  {"connections lost for good", report->disconnects},
                  {"seats lost, as when the server restarts", report->stats.seats_lost},
                  {"runs that stalled", report->stalls},
                  {"runs that failed", (int64_t)json_array_size(report->failures)}};
    for (size_t index = 0; index < COUNT_OF(counts); index++) {
        if (counts[index].count == 0) { continue; }
        add_reason(reasons, path_format("%s: %" PRId64, counts[index].what, counts[index].count).text);
    }
    if (reasons->size == 0 && report->stats.ticks_played == 0) { add_reason(reasons, "no tick was played"); }
}

/* Saves the first run that did not end in `expected`. */
static void add_counterexample(Report *report, const TestPlan *plan, RunState expected) {
    bool won = expected == RUN_DEFEAT;
    RunTrace *trace = report->unexpected[won];
    if (!trace || trace->failure.text[0]) { return; }
    error_set(&trace->failure, "the first run that ended in %s", ending_name(won ? RUN_VICTORY : RUN_DEFEAT));
    if (trace->command.text[0]) {
        trace->command = path_format("%s --expect %s", trace->command.text, ending_name(expected));
    }
    report_add_failure(report, plan, trace);
}

/* A row fails only for what fails the job: a stall, or its own part in a share that all the runs together missed. */
static void add_row_case(Report *report, const ResultRow *row, const Expectation *expectations, int count) {
    OutputBuffer reasons = {0};
    if (row->stalls > 0) { add_reason(&reasons, path_format("runs that stalled: %" PRId64, row->stalls).text); }
    for (const Expectation *expectation = expectations; expectation < expectations + count; expectation++) {
        Error unmet;
        if (expectation->ending != RUN_WAITING && !expectation_check(expectation, report, &unmet) &&
            !expectation_check_share(expectation, row, &unmet)) {
            add_reason(&reasons, unmet.text);
        }
    }
    Path figures = path_format("won %" PRId64 " of %" PRId64 ", in %.0f s on average", row->victories, row_runs(row),
                               spread_mean(row->seconds));
    report_add_case(report, row_name(row).text, reasons.size ? CASE_FAILED : CASE_PASSED,
                    reasons.size ? reasons.data : figures.text);
    free(reasons.data);
}

void verdict_add(Report *report, const TestPlan *plan, const char *name, const Expectation *expectations, int count) {
    OutputBuffer reasons = {0};
    add_counted_reasons(&reasons, report);
    for (const Expectation *expectation = expectations; expectation < expectations + count; expectation++) {
        Error unmet;
        if (expectation_check(expectation, report, &unmet)) { continue; }
        add_reason(&reasons, unmet.text);
        if (expectation->ending != RUN_WAITING) { add_counterexample(report, plan, expectation->ending); }
    }
    report_add_case(report, name, reasons.size ? CASE_FAILED : CASE_PASSED, reasons.size ? reasons.data : "");
    free(reasons.data);
    for (size_t index = 0; index < report->results.count && report->results.count > 1; index++) {
        add_row_case(report, &report->results.rows[index], expectations, count);
    }
}
