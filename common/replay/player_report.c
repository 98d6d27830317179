#include "replay/player_report.h"

#include <stdlib.h>
#include <string.h>

#define MARK "riposte_report"
#define OPENING "{\"" MARK "\":"

enum { REPORT_VERSION = 1, NOTE_SIZE_MAX = 1 << 16 };

Bytes player_report_make(const json_t *note, Bytes replay) {
    json_t *marked = json_pack("{si}", MARK, REPORT_VERSION);
    json_object_update_new(marked, json_deep_copy(note));
    char *line = json_dumps(marked, JSON_COMPACT | JSON_REAL_PRECISION(6));
    json_decref(marked);
    size_t length = strlen(line);
    Bytes report = {allocate(length + replay.size + 2, 1), length + 1 + replay.size};
    memcpy(report.data, line, length + 1);
    report.data[length] = '\n';
    if (replay.size > 0) { memcpy(report.data + length + 1, replay.data, replay.size); }
    free(line);
    return report;
}

bool player_report_read(Bytes file, ReportHead *head, Error *error) {
    *head = (ReportHead){0};
    if (file.size < strlen(OPENING) || memcmp(file.data, OPENING, strlen(OPENING)) != 0) { return true; }
    const uint8_t *end = memchr(file.data, '\n', MIN(file.size, (size_t)NOTE_SIZE_MAX));
    if (!end && file.size < NOTE_SIZE_MAX) { return error_set(error, "the report is cut short in its first line"); }
    json_t *note = end ? json_loadb((const char *)file.data, (size_t)(end - file.data), 0, NULL) : NULL;
    json_int_t version = json_integer_value(json_object_get(note, MARK));
    if (version == REPORT_VERSION) {
        *head = (ReportHead){note, (size_t)(end - file.data) + 1};
        return true;
    }
    json_decref(note);
    return error_set(error, version > REPORT_VERSION ? "it is a report from a newer Riposte"
                                                     : "the report's first line is damaged");
}
