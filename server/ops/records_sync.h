/* Tells the server the best times and bans that are on the disk: at the start, and again soon after another server has
 * changed them. */
#pragma once

#include "ops/run_saver.h"

typedef struct {
    RunSaver *saver;
    const Catalog *catalog;
    struct event *timer;
    int edition; /* Of the database, when the server was last told. */
    bool failing;
} RecordsSync;

/* Call these while the saver's worker is not running. The server hears through that worker's replies. */
bool records_sync_open(RecordsSync *records_sync, RunSaver *saver, const Catalog *catalog, Error *error);
void records_sync_close(RecordsSync *records_sync);
