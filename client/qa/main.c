/* riposte-bot: plays Riposte with bots, and reports how it went. The exit status and every report come from one list,
 * the Report's cases, so they cannot disagree. */
#include "core/text.h"
#include "platform/log.h"
#include "platform/system.h"
#include "protocol/password_file.h"
#include "qa/arguments.h"
#include "qa/compare_job.h"
#include "qa/event_lines.h"
#include "qa/join_job.h"
#include "qa/report_files.h"
#include "qa/rerun_job.h"
#include "qa/rhythms_job.h"
#include "qa/script.h"
#include "qa/sim_job.h"
#include "qa/verdict.h"
#include "qa/verify.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    BotArguments arguments;
    Catalog catalog;
    TestPlan plan;
    Report report;
} BotJob;

static bool find_handicaps(BotJob *job, Error *error) {
    const char *list = job->plan.handicap_list;
    return !list || handicaps_named(&job->catalog.gauntlet, list, &job->plan.handicaps, error);
}

static bool simulate(BotJob *job, Error *error) {
    const BotArguments *arguments = &job->arguments;
    if (!find_handicaps(job, error)) { return false; }
    if (!job->plan.all_levels) {
        const Content *content = catalog_require(&job->catalog, job->plan.folders, arguments->level, error);
        if (!content) { return false; }
        job->plan.level = content->level.id;
        job->plan.map = arguments->level;
    }
    if (!kit_plan_check(&job->plan.kits, plan_kits(&job->plan), error)) { return false; }
    if (arguments->job == JOB_RHYTHMS) { return rhythms_job_run(&job->plan, &job->report, error); }
    int threads = arguments->threads ? (int)arguments->threads : system_core_count();
    return sim_job_run(&job->plan, threads, &job->report, error);
}

static bool join(BotJob *job, Error *error) {
    const BotArguments *arguments = &job->arguments;
    char password[PASSWORD_SIZE];
    if (!kit_plan_check(&job->plan.kits, plan_kits(&job->plan), error) || !find_handicaps(job, error) ||
        !password_given(arguments->password_file, password, error)) {
        return false;
    }
    text_copy(job->plan.level.text, sizeof job->plan.level.text, arguments->level);
    system_allow_many_files();
    JoinTarget target = {arguments->invite, (int)(arguments->bots ? arguments->bots : arguments->players), password,
                         arguments->metrics, arguments->identity};
    return join_job_run(&job->plan, &target, &job->report, error);
}

static void verify(const char *path, Report *report) {
    Error finding;
    Replay *replay = replay_open(path, &finding);
    bool verified = replay && replay_verify(replay, &finding) == VERIFIED;
    report_add_case(report, path, verified ? CASE_PASSED : CASE_FAILED, finding.text);
    replay_close(replay);
}

static void log_skipped(const SkippedFiles *skipped) {
    for (int index = 0; index < skipped->count; index++) {
        log_line(LOG_WARNING, "%s", skipped->items[index].cause.text);
    }
}

static bool print_events(BotJob *job, Error *error) {
    const char *path = job->arguments.files.words[0];
    Bytes file;
    if (!file_read(path, REPLAY_SIZE_MAX, &file, error) || !event_lines_print(file, path, stdout, error)) {
        return false;
    }
    report_add_case(&job->report, path, CASE_PASSED, "");
    return true;
}

/* The catalog keeps the folders, and needs no levels: a replay brings its own. */
static bool open_overlays(BotJob *job, Error *error) {
    Catalog *catalog = &job->catalog;
    catalog->folders = job->plan.folders;
    bool ok = content_folders_open(&catalog->folders, &catalog->skipped, error) &&
              content_folders_check(catalog->folders, &catalog->skipped, error);
    log_skipped(&catalog->skipped);
    return ok;
}

static void rerun(BotJob *job, const char *path) {
    Error error;
    Replay *replay = replay_open(path, &error);
    RerunPlan plan = {job->catalog.folders, job->arguments.expectations, job->arguments.expectation_count};
    if (replay) {
        rerun_job_run(replay, path, &plan, &job->report);
    } else {
        report_add_case(&job->report, path, CASE_ERROR, error.text);
    }
    replay_close(replay);
}

static void check_files(BotJob *job) {
    const Operands *files = &job->arguments.files;
    for (char **path = files->words; path < files->words + files->count; path++) {
        if (system_stop_requests()) {
            report_add_case(&job->report, *path, CASE_ERROR, "not run");
        } else if (job->arguments.job == JOB_VERIFY) {
            verify(*path, &job->report);
        } else if (job->arguments.job == JOB_RERUN) {
            rerun(job, *path);
        } else {
            script_run(*path, &job->plan, &job->report);
        }
    }
}

/* A file that was skipped must not drop out of `--level all` unnoticed. */
static bool load_catalog(BotJob *job, Error *error) {
    if (!catalog_load(&job->catalog, job->plan.folders, error)) { return false; }
    const SkippedFiles *skipped = &job->catalog.skipped;
    log_skipped(skipped);
    return !job->plan.all_levels || skipped->count == 0 ||
           error_set(error, "not every level can be played: %s", skipped->items[0].cause.text);
}

static bool play(BotJob *job, Error *error) {
    const BotArguments *arguments = &job->arguments;
    if (!load_catalog(job, error)) { return false; }
    bool ok = (arguments->job == JOB_JOIN ? join : simulate)(job, error);
    if (ok && job_has_figures(arguments->job) && !system_stop_requests()) {
        verdict_add(&job->report, &job->plan, arguments->level, arguments->expectations, arguments->expectation_count);
    }
    return ok;
}

/* False when the job could not be carried out. How it went is in the report's cases. */
static bool work(BotJob *job, Error *error) {
    if (job->arguments.record && !folder_prepare(job->arguments.record, error)) { return false; }
    if (job->arguments.job == JOB_COMPARE) {
        char **files = job->arguments.files.words;
        return compare_job_run(files[0], files[1], &job->report, error);
    }
    if (job->arguments.job == JOB_EVENTS) { return print_events(job, error); }
    if (job->arguments.job == JOB_RERUN && !open_overlays(job, error)) { return false; }
    if (job_takes_files(job->arguments.job)) {
        check_files(job);
    } else if (!play(job, error)) {
        return false;
    }
    if (system_stop_requests()) { return error_set(error, "interrupted"); }
    return job->report.replays_lost == 0 ||
           error_set(error, "replays that could not be saved: %" PRId64, job->report.replays_lost);
}

/* Written first, so that a job which is killed leaves no earlier pass behind, and a wrong path shows at once. */
static bool write_unfinished_reports(BotJob *job) {
    report_add_error(&job->report, "the job has not finished");
    bool ok = report_write_files(&job->report, &job->arguments, &job->catalog);
    json_array_remove(job->report.cases, 0);
    return ok;
}

static void explain_failure(const BotJob *job) {
    const Report *report = &job->report;
    bool lists_cases = !job_has_figures(job->arguments.job);
    size_t failed = report_count_cases(report, CASE_FAILED);
    if (job->arguments.job == JOB_COMPARE && failed) {
        fprintf(stderr, "riposte-bot: %zu of %zu figures changed\n", failed, json_array_size(report->cases));
    } else if (lists_cases && failed) {
        fprintf(stderr, "riposte-bot: %zu of %zu %s failed\n", failed, json_array_size(report->cases),
                json_array_size(report->cases) == (size_t)job->arguments.files.count ? "files" : "cases");
    }
    size_t index;
    const json_t *test;
    json_array_foreach(report->cases, index, test) {
        if (case_is_of_job(test) || (!lists_cases && index == 0 && case_outcome(test) == CASE_FAILED)) {
            fprintf(stderr, "riposte-bot: %s\n", report_text(test, "finding"));
        }
    }
}

int main(int argc, char **argv) {
    BotJob job = {.arguments = arguments_parse(argc, argv), .report = report_create()};
    system_watch_for_stop();
    system_stop_on_hang_up();
    Path built_in = path_of_built_in_content();
    job.arguments.folders.built_in = built_in.text;
    job.plan = arguments_plan(&job.arguments, &job.catalog);
    if (write_unfinished_reports(&job)) {
        Error error;
        if (!work(&job, &error)) { report_add_error(&job.report, error.text); }
        report_write_files(&job.report, &job.arguments, &job.catalog);
    }
    if (job.arguments.job != JOB_EVENTS && !report_write_stdout(&job.report, &job.arguments)) {
        report_write_files(&job.report, &job.arguments, &job.catalog);
    }
    explain_failure(&job);
    bool passed = report_passed(&job.report);
    report_free(&job.report);
    catalog_free(&job.catalog);
    return passed ? EXIT_SUCCESS : EXIT_JOB_FAILED;
}
