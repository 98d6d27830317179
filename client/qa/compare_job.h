/* `riposte-bot compare`: what differs between two --json reports by more than chance would give. */
#pragma once

#include "qa/report.h"

/* Adds a case for each figure that both reports measured, which fails if the figure has changed, and a failed one for
 * each row that only one has. */
bool compare_job_run(const char *old_path, const char *new_path, Report *report, Error *error);

/* The same, for reports that have been read. They may hold anything. */
bool compare_reports(const json_t *before, const json_t *after, Report *report, Error *error);
