#include "qa/report_files.h"

#include "qa/markup.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool save(const char *path, OutputBuffer text, Error *error) {
    bool ok = !path || file_write(path, text.data, text.size, FILE_SHARED, error);
    free(text.data);
    return ok;
}

static bool write_both(const Report *report, const BotArguments *arguments, const Catalog *catalog, Error *error) {
    OutputBuffer junit = {0}, page = {0};
    if (arguments->junit) { junit_print(&junit, report, JOB_NAMES[arguments->job]); }
    if (arguments->html) { page_print(&page, report, catalog, arguments->command.text); }
    bool has_junit = save(arguments->junit, junit, error);
    return save(arguments->html, page, error) && has_junit;
}

bool report_write_files(Report *report, const BotArguments *arguments, const Catalog *catalog) {
    Error error;
    if (write_both(report, arguments, catalog, &error)) { return true; }
    report_add_error(report, error.text);
    write_both(report, arguments, catalog, &error);
    return false;
}

static void print_json(OutputBuffer *out, const Report *report, bool has_figures) {
    json_t *object = has_figures ? report_to_json(report) : json_object();
    json_object_set_new(object, "passed", json_boolean(report_passed(report)));
    json_object_set(object, "cases", report->cases);
    json_object_set(object, "failures", report->failures);
    char *text = json_dumps(object, JSON_SORT_KEYS | JSON_REAL_PRECISION(12));
    output_format(out, "%s\n", text);
    free(text);
    json_decref(object);
}

bool report_write_stdout(Report *report, const BotArguments *arguments) {
    OutputBuffer out = {0};
    bool has_figures = job_has_figures(arguments->job);
    if (arguments->json) {
        print_json(&out, report, has_figures);
    } else {
        if (has_figures && report->bots_joined + report->refusals > 0) {
            report_print_table(report, &out);
            results_print(&report->results, &out);
        }
        if (!has_figures || !report_passed(report)) { report_print_cases(report, !has_figures, &out); }
    }
    bool ok = fwrite(out.data, 1, out.size, stdout) == out.size && fflush(stdout) == 0;
    if (!ok) { report_add_error(report, path_format("stdout: %s", strerror(errno)).text); }
    free(out.data);
    return ok;
}
