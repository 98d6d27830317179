/* What `check` has found in one folder, pack or file. Many levels share a file, so each finding is printed once. */
#pragma once

#include "content/folders.h"

/* Starts zeroed; `said` is released with names_free. */
typedef struct {
    Names said;
    bool failed;
    bool allows_stand_ins; /* Then a name that nothing has is only a warning. */
    SkippedFiles *faults;  /* If it is given, they go there, and nothing is printed. */
} CheckReport;

void report_fault(CheckReport *report, const char *text);
void report_warning(CheckReport *report, const char *text);

/* Of something that the game would replace with a stand-in. */
void report_missing(CheckReport *report, const char *text);
