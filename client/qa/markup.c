#include "qa/markup.h"

#include "core/text.h"

#include <string.h>

void markup_text(FILE *out, const char *text) {
    Path clean;
    text_copy(clean.text, sizeof clean.text, text);
    for (const char *at = clean.text; *at; at++) {
        if (strchr("<>&\"'", *at)) {
            fprintf(out, "&#%d;", *at);
        } else {
            fputc(*at, out);
        }
    }
}

void markup_failure(FILE *out, const json_t *failure) {
    static const char *const KEYS[] = {"what", "replay", "command"};
    fprintf(out, "tick %.0f: ", json_number_value(json_object_get(failure, "tick")));
    for (size_t key = 0; key < COUNT_OF(KEYS); key++) {
        markup_text(out, report_text(failure, KEYS[key]));
        fputc('\n', out);
    }
}

static void print_failure(FILE *out, const Report *report, const json_t *test) {
    fputs("<failure message=\"", out);
    markup_text(out, report_text(test, "finding"));
    fputs("\">", out);
    size_t index;
    const json_t *failure;
    json_array_foreach(report->failures, index, failure) {
        bool is_its_own = strcmp(report_text(failure, "what"), report_text(test, "finding")) == 0;
        if (json_array_size(report->cases) > 1 && !is_its_own) { continue; }
        markup_failure(out, failure);
    }
    fputs("</failure>", out);
}

void junit_print(FILE *out, const Report *report, const char *suite) {
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "<testsuite name=\"riposte-bot %s\" tests=\"%zu\" failures=\"%zu\">\n",
            suite, json_array_size(report->cases), report_cases_failed(report));
    size_t index;
    const json_t *test;
    json_array_foreach(report->cases, index, test) {
        fprintf(out, "<testcase classname=\"riposte-bot.%s\" name=\"", suite);
        markup_text(out, report_text(test, "name"));
        fputs("\">", out);
        if (!json_is_true(json_object_get(test, "passed"))) { print_failure(out, report, test); }
        fputs("</testcase>\n", out);
    }
    fputs("</testsuite>\n</testsuites>\n", out);
}
