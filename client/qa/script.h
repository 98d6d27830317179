/* `riposte-bot script`: plays a scenario on the simulated clock, and judges it by the server's world. */
#pragma once

#include "qa/report.h"
#include "qa/trial.h"

/* Enters one case in the report, failed if the file is wrong. Of the trial it takes only the folders. */
void script_run(const char *path, const Trial *trial, ContentFolders folders, Report *report);
