/* `riposte-bot events`: a replay or a player's report as JSON lines. docs/reports.md describes them. */
#pragma once

#include "platform/files.h"

#include <stdio.h>

/* Takes ownership of the bytes. `name` is for errors. Of a damaged file it prints what it can, and then fails. */
bool event_lines_print(Bytes file, const char *name, FILE *out, Error *error);
