#include "qa/rerun_job.h"

#include "core/text.h"
#include "qa/event_json.h"
#include "qa/rerun_pair.h"
#include "qa/verify.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    RerunPair pair;
    bool is_changed;        /* Some file of the replay's has other bytes. */
    json_t *before, *after; /* The outcomes. The first is null if this build does not give what was recorded. */
} RerunFindings;

static bool run_parts(const Replay *replay, ContentFolders folders, RerunFindings *found, Error *error) {
    bool ok = true;
    for (const Replay *part = replay; ok && part; part = part->next) {
        Content *changed = content_overlaid(part->content, folders, part->version == 1, error);
        if (!changed) { return false; }
        bool is_changed = !content_hash_equal(changed->hash, part->content->hash);
        found->is_changed |= is_changed;
        ok = rerun_pair_take_part(&found->pair, part, is_changed ? changed : part->content, error);
        content_destroy(changed);
    }
    return ok;
}

static Line figure_text(const json_t *value) {
    return json_is_string(value) ? line_of("%s", json_string_value(value)) : line_of("%.10g", json_number_value(value));
}

/* As "hits 4 -> 2, downs 0". */
static Line list_figures(const char *title, json_t *before, json_t *after) {
    Line list = {""};
    const char *key;
    const json_t *is;
    json_object_foreach(after, key, is) {
        const json_t *was = json_object_get(before, key);
        if (json_is_null(is) || json_is_object(is)) { continue; }
        bool differs = was && !json_is_null(was) && !json_equal(was, is);
        list = line_of("%s%s %s %s%s%s", list.text, list.text[0] ? "," : "", key, differs ? figure_text(was).text : "",
                       differs ? " -> " : "", figure_text(is).text);
    }
    return line_of("%s:%s", title, list.text);
}

static void describe_outcome(const RerunFindings *found, Report *report) {
    report_extend_case(report, list_figures("outcome", found->before, found->after).text);
    json_t *players = json_object_get(found->after, "players"), *is;
    const char *number;
    json_object_foreach(players, number, is) {
        json_t *was = json_object_get(json_object_get(found->before, "players"), number);
        if (json_object_size(players) > 1 && !json_equal(was, is)) {
            report_extend_case(report, list_figures(line_of("player %s", number).text, was, is).text);
        }
    }
}

static void describe_limits(const Replay *replay, const RerunPlan *plan, const RerunFindings *found, Report *report) {
    const RerunOutcome *after = &found->pair.after;
    if (plan->folders.overlays[0] && !found->is_changed) {
        report_extend_case(report, "--content changes no file that this replay uses");
    }
    if (!after->is_whole) {
        report_extend_case(report,
                           "a client's copy: only its own players are run again, and all others do as recorded");
    }
    if (after->corrections > 0) {
        report_extend_case(report,
                           line_of("corrections by the server, taken as recorded: %" PRId64, after->corrections).text);
    }
    if (!replay->is_whole) { report_extend_case(report, "the file is cut short"); }
}

static bool meets(const Expectation *expectation, const RerunFindings *found, Error *unmet) {
    if (expectation->ending == RUN_WAITING) { return expectation_check_figure(expectation, found->after, unmet); }
    const RerunOutcome *after = &found->pair.after;
    return (after->is_whole && after->ending == expectation->ending) ||
           error_set(unmet, "expected %s, but %s%s", ending_name(expectation->ending),
                     after->is_whole ? "the ending is " : "a client's copy cannot tell how the fight would end",
                     report_text(found->after, "ending"));
}

static void add_case(const char *name, const RerunPlan *plan, const RerunFindings *found, Report *report) {
    const char *first = found->pair.first_difference.text;
    bool differs = first[0] || !json_equal(found->before, found->after);
    OutputBuffer finding = {0};
    for (int index = 0; index < plan->expectation_count; index++) {
        Error unmet;
        if (!meets(&plan->expectations[index], found, &unmet)) { output_format(&finding, "%s; ", unmet.text); }
    }
    bool fails = plan->expectation_count > 0 ? finding.size > 0 : differs;
    output_format(&finding, "%s%s", first[0] ? "first differs at " : "",
                  differs && !first[0] ? "only the outcome differs"
                  : differs            ? first
                                       : "nothing differs");
    report_add_case(report, name, fails ? CASE_FAILED : CASE_PASSED, finding.data);
    free(finding.data);
    json_object_update_new(json_array_get(report->cases, json_array_size(report->cases) - 1),
                           json_pack("{sb ss? sO sO}", "differs", differs, "first_difference", first[0] ? first : NULL,
                                     "before", found->before, "after", found->after));
}

void rerun_job_run(const Replay *replay, const char *name, const RerunPlan *plan, Report *report) {
    RerunFindings found = {0};
    Error finding, error;
    Verification verification = replay_verify(replay, &finding);
    if (verification != VERIFIED && verification != VERIFY_DIFFERS) {
        report_add_case(report, name, CASE_ERROR, finding.text);
        return;
    }
    if (!run_parts(replay, plan->folders, &found, &error)) {
        report_add_case(report, name, CASE_ERROR, error.text);
        return;
    }
    if (verification == VERIFY_DIFFERS) {
        error_set(&found.pair.first_difference, "%s (on the replay's own content, so the build differs)", finding.text);
    }
    found.before = verification == VERIFIED ? outcome_to_json(&found.pair.before) : json_null();
    found.after = outcome_to_json(&found.pair.after);
    add_case(name, plan, &found, report);
    describe_outcome(&found, report);
    describe_limits(replay, plan, &found, report);
    json_decref(found.before);
    json_decref(found.after);
}
