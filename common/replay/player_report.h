/* A player's report: one line of JSON, its note, and then a whole replay or nothing. */
#pragma once

#include "platform/files.h"

#include <jansson.h>

/* The members of `note` follow the one that marks a report. */
Bytes player_report_make(const json_t *note, Bytes replay);

typedef struct {
    json_t *note;  /* A new object. NULL for a file that is no report. */
    size_t replay; /* Its offset; the file's size if there is none. */
} ReportHead;

/* The bytes are untrusted. False for a report whose note cannot be read. */
bool player_report_read(Bytes file, ReportHead *head, Error *error);
