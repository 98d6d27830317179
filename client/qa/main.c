/* riposte-bot: plays Riposte with bots, and reports how it went. */
#include "core/text.h"
#include "platform/system.h"
#include "protocol/password_file.h"
#include "qa/arguments.h"
#include "qa/join_job.h"
#include "qa/markup.h"
#include "qa/script.h"
#include "qa/sim_job.h"
#include "qa/verify.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    BotArguments arguments;
    ContentFolders folders;
    Catalog catalog;
    TestPlan plan;
    Report report;
} BotJob;

static bool simulate(BotJob *job, Error *error) {
    if (!job->plan.all_levels) {
        const Content *content = catalog_require(&job->catalog, job->folders, job->arguments.level, error);
        if (!content) { return false; }
        job->plan.level = content->level.id;
        job->plan.map = job->arguments.level;
    }
    sim_job_run(&job->plan, job->arguments.threads ? (int)job->arguments.threads : system_core_count(), &job->report);
    return true;
}

static bool join(BotJob *job, Error *error) {
    const BotArguments *arguments = &job->arguments;
    char password[PASSWORD_SIZE] = "";
    if (arguments->password_file && !password_file_read(arguments->password_file, password, error)) { return false; }
    text_copy(job->plan.level.text, sizeof job->plan.level.text, arguments->level);
    system_allow_many_files();
    JoinTarget target = {arguments->invite, (int)(arguments->bots ? arguments->bots : arguments->players), password,
                         arguments->metrics};
    return join_job_run(&job->plan, &target, &job->report, error);
}

static void verify(const char *path, Report *report) {
    Error finding;
    Replay *replay = replay_open(path, &finding);
    bool verified = replay && replay_verify(replay, &finding) == VERIFIED;
    report_add_case(report, path, verified, finding.text);
    replay_close(replay);
}

static bool judge_play(BotJob *job, Error *error) {
    Report *report = &job->report;
    if (report->refusals > 0) {
        return error_set(error, "bots that could not join: %lld", (long long)report->refusals);
    }
    if (report->disconnects > 0) {
        return error_set(error, "connections lost for good: %lld", (long long)report->disconnects);
    }
    if (report->stalls > 0) { return error_set(error, "runs that stalled: %lld", (long long)report->stalls); }
    if (json_array_size(report->failures) > 0) {
        return error_set(error, "runs that failed: %zu", json_array_size(report->failures));
    }
    if (!job->arguments.expect || expectation_check(job->arguments.expectation, report, error)) { return true; }
    RunTrace *contrary = report->contrary;
    if (contrary) {
        bool wanted_victory = job->arguments.expectation.victory;
        error_set(&contrary->failure, "the first run that ended in %s", wanted_victory ? "defeat" : "victory");
        if (contrary->command.text[0]) {
            error_set(&contrary->command, "%s --expect %s", contrary->command.text,
                      wanted_victory ? "victory" : "defeat");
        }
        report_add_failure(report, &job->plan, contrary);
    }
    return false;
}

/* False when the job cannot be done at all. How it went is in the report's cases. */
static bool work(BotJob *job, Error *error) {
    const BotArguments *arguments = &job->arguments;
    if (arguments->record && !folder_create(arguments->record, error)) { return false; }
    if (job_takes_files(arguments->job)) {
        for (char **path = arguments->files.words; path < arguments->files.words + arguments->files.count; path++) {
            if (arguments->job == JOB_VERIFY) {
                verify(*path, &job->report);
            } else {
                script_run(*path, &job->plan, job->folders, &job->report);
            }
        }
        return true;
    }
    job->plan.interrupted = system_watch_for_stop();
    if (!catalog_load(&job->catalog, job->folders, error) ||
        !(arguments->job == JOB_JOIN ? join : simulate)(job, error)) {
        return false;
    }
    Error finding = {""};
    bool passed = judge_play(job, &finding);
    report_add_case(&job->report, arguments->level, passed, finding.text);
    return true;
}

static void print_cases(const Report *report) {
    size_t index;
    const json_t *test;
    json_array_foreach(report->cases, index, test) {
        const char *name = report_text(test, "name"), *finding = report_text(test, "finding");
        bool names_it = strncmp(finding, name, strlen(name)) == 0;
        printf("%s %s%s%s\n", json_is_true(json_object_get(test, "passed")) ? "ok  " : "FAIL", names_it ? "" : name,
               names_it ? "" : ": ", finding);
    }
}

static void print_report(const BotJob *job) {
    const Report *report = &job->report;
    bool of_files = job_takes_files(job->arguments.job);
    if (job->arguments.json) {
        json_t *object = of_files ? json_pack("{sO sO}", "cases", report->cases, "failures", report->failures)
                                  : report_to_json(report);
        json_dumpf(object, stdout, JSON_SORT_KEYS | JSON_REAL_PRECISION(12));
        putchar('\n');
        json_decref(object);
    } else if (of_files) {
        print_cases(report);
    } else {
        report_print_table(report, stdout);
        report_print_results(report, stdout);
    }
    fflush(stdout);
}

/* `command` is for a page; without one the file is JUnit. */
static bool write_markup(const BotJob *job, const char *path, const char *command, Error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) { return error_set(error, "%s: out of memory", path); }
    if (command) {
        page_print(out, &job->report, &job->catalog, command);
    } else {
        junit_print(out, &job->report, JOB_NAMES[job->arguments.job]);
    }
    fclose(out);
    bool ok = file_write(path, text, size, FILE_SHARED, error);
    free(text);
    return ok;
}

static bool conclude(const BotJob *job, Error *error) {
    const Report *report = &job->report;
    size_t failed = report_cases_failed(report);
    if (failed == 0) {
        return report->replays_lost == 0 ||
               error_set(error, "replays that could not be saved: %lld", (long long)report->replays_lost);
    }
    if (job_takes_files(job->arguments.job)) {
        return error_set(error, "%zu of %zu files failed", failed, json_array_size(report->cases));
    }
    return error_set(error, "%s", report_text(json_array_get(report->cases, 0), "finding"));
}

int main(int argc, char **argv) {
    Path command = {"riposte-bot"};
    for (int index = 1; index < argc; index++) {
        command = path_format("%s %s", command.text, shell_word(argv[index]).text);
    }
    BotJob job = {.arguments = arguments_parse(argc, argv), .report = report_create()};
    Path built_in = path_of_built_in_content();
    job.folders = (ContentFolders){built_in.text, {job.arguments.content}};
    job.plan = arguments_plan(&job.arguments, &job.catalog);
    Error error;
    bool ok = work(&job, &error);
    if (ok) { print_report(&job); }
    ok = ok && (!job.arguments.junit || write_markup(&job, job.arguments.junit, NULL, &error)) &&
         (!job.arguments.html || write_markup(&job, job.arguments.html, command.text, &error)) &&
         conclude(&job, &error);
    if (!ok) { fprintf(stderr, "riposte-bot: %s\n", error.text); }
    report_free(&job.report);
    catalog_free(&job.catalog);
    return ok ? EXIT_SUCCESS : EXIT_JOB_FAILED;
}
