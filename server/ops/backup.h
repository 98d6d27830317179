/* A copy of what the server keeps, taken while it runs. */
#pragma once

#include "ops/run_saver.h"

#define KEY_FILE "server-key.json"

/* Makes `folder`, fit to be a data folder: the key, the database, and the replays of the best times.
 * The database comes last, so a folder that has it is whole. Runs on the worker. */
bool backup_write(RunSaver *saver, const char *key_file, const char *folder, Error *error);
