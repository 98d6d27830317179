#include "ops/check_report.h"

#include "content/content_files.h"
#include "core/text.h"
#include "platform/log.h"

#include <stdio.h>
#include <string.h>

static bool is_news(CheckReport *report, const char *text) {
    Names *said = &report->said;
    for (size_t at = 0; at < said->count; at++) {
        /* The same fault may come again with the name of a level after it, or of the file that led to it before. */
        if (strstr(said->items[at], text) || strstr(text, said->items[at])) { return false; }
    }
    names_add(said, text);
    return true;
}

void report_fault(CheckReport *report, const char *text) {
    report->failed = true;
    if (!is_news(report, text)) { return; }
    Error cause;
    error_set(&cause, "%s", text);
    if (report->faults) {
        skipped_add(report->faults, (Name){0}, &cause);
    } else {
        fprintf(stderr, "%s\n", line_of("%s", text).text);
    }
}

void report_warning(CheckReport *report, const char *text) {
    if (!report->faults && is_news(report, text)) { log_line(LOG_WARNING, "%s", text); }
}

void report_missing(CheckReport *report, const char *text) {
    (report->allows_stand_ins ? report_warning : report_fault)(report, text);
}
