#include "qa/markup.h"

#include "core/text.h"

#include <string.h>

void markup_text(OutputBuffer *out, const char *text) {
    Path clean;
    text_copy(clean.text, sizeof clean.text, text);
    for (const char *at = clean.text; *at; at++) {
        if (strncmp(at, "\xEF\xBF\xBE", 3) == 0 || strncmp(at, "\xEF\xBF\xBF", 3) == 0) {
            output_text(out, "?"); /* XML has no U+FFFE or U+FFFF. */
            at += 2;
        } else if (strchr("<>&\"'", *at)) {
            output_format(out, "&#%d;", *at);
        } else {
            output_add(out, at, 1);
        }
    }
}

void markup_failure(OutputBuffer *out, const json_t *failure) {
    static const char *const KEYS[] = {"what", "replay", "command"};
    output_format(out, "tick %.0f: ", json_number_value(json_object_get(failure, "tick")));
    for (size_t key = 0; key < COUNT_OF(KEYS); key++) {
        markup_text(out, report_text(failure, KEYS[key]));
        output_text(out, "\n");
    }
}

static void print_problem(OutputBuffer *out, const Report *report, const json_t *test) {
    const char *tag = case_outcome(test) == CASE_ERROR ? "error" : "failure";
    output_format(out, "<%s message=\"", tag);
    const char *line = report_text(test, "finding");
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        markup_text(out, line_of("%.*s", (int)(end - line), line).text);
        output_text(out, "&#10;");
    }
    markup_text(out, line);
    output_text(out, "\">");
    size_t index;
    const json_t *failure;
    json_array_foreach(report->failures, index, failure) {
        bool is_of_all_runs =
            json_array_size(report->cases) == 1 || (report->runs > 0 && test == json_array_get(report->cases, 0));
        if (!is_of_all_runs && !strstr(report_text(test, "finding"), report_text(failure, "what"))) { continue; }
        markup_failure(out, failure);
    }
    output_format(out, "</%s>", tag);
}

void junit_print(OutputBuffer *out, const Report *report, const char *suite) {
    Line counts = line_of("tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", json_array_size(report->cases),
                          report_count_cases(report, CASE_FAILED), report_count_cases(report, CASE_ERROR));
    output_format(out,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n"
                  "<testsuite name=\"riposte-bot %s\" %s skipped=\"0\">\n",
                  counts.text, suite, counts.text);
    size_t index;
    const json_t *test;
    json_array_foreach(report->cases, index, test) {
        output_format(out, "<testcase classname=\"riposte-bot.%s\" name=\"", suite);
        markup_text(out, report_text(test, "name"));
        output_text(out, "\">");
        if (case_outcome(test) != CASE_PASSED) {
            print_problem(out, report, test);
        } else if (report_text(test, "finding")[0]) {
            output_text(out, "<system-out>");
            markup_text(out, report_text(test, "finding"));
            output_text(out, "</system-out>");
        }
        output_text(out, "</testcase>\n");
    }
    output_text(out, "</testsuite>\n</testsuites>\n");
}
