#include "content/warnings.h"

#include "platform/log.h"

#include <string.h>

bool warning_is_new(const Warnings *warnings, const char *cause) {
    if (warnings->count == WARNINGS_MAX) { return false; }
    for (int index = 0; index < warnings->count; index++) {
        if (strstr(warnings->items[index].text, cause)) { return false; }
    }
    return true;
}

void warning_add(Warnings *warnings, const char *place, const char *cause) {
    warnings->items = reallocate(warnings->items, (size_t)warnings->count + 1, sizeof(Error));
    error_set(&warnings->items[warnings->count++], "%s: %s", place, cause);
}

void warnings_log(const Warnings *warnings) {
    for (int index = 0; index < warnings->count; index++) { log_line(LOG_WARNING, "%s", warnings->items[index].text); }
}
