#include "qa/expectation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool expectation_parse(const char *text, Expectation *out) {
    size_t length = strcspn(text, ":");
    *out = (Expectation){length == strlen("victory") && strncmp(text, "victory", length) == 0, 100};
    if (!out->victory && (length != strlen("defeat") || strncmp(text, "defeat", length) != 0)) { return false; }
    if (!text[length]) { return true; }
    const char *number = text + length + 1;
    char *end;
    out->percent = strtod(number, &end);
    return end != number && (!*end || strcmp(end, "%") == 0) && out->percent >= 0 && out->percent <= 100;
}

bool expectation_check(Expectation expectation, const Report *report, Error *error) {
    int64_t met = expectation.victory ? report->victories : report->defeats;
    if (report->runs > 0 && 100 * (double)met >= expectation.percent * (double)report->runs) { return true; }
    return error_set(error, "expected %s in at least %g%% of runs, but got %" PRId64 " of %" PRId64,
                     expectation.victory ? "victory" : "defeat", expectation.percent, met, report->runs);
}
