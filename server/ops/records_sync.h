/* Keeps the server and the database in step. It tells the server the best times, bans and mutes that are on the disk:
 * at the start, and again soon after another server has changed them. It also saves the server's visits. */
#pragma once

#include "ops/run_saver.h"
#include "ops/visits.h"
#include "server/sanctions.h"

typedef struct {
    RunSaver *saver;
    const Catalog *catalog; /* The worker's. */
    struct event *timer;
    int edition; /* Of the database, when the server was last told. */
    bool failing, fails_to_save;
    Visits unsaved_visits;
    _Atomic(Sanctions *) sent; /* And not yet taken by the tick thread. */
} RecordsSync;

/* Call these while the saver's worker is not running. The server hears through that worker's replies. */
bool records_sync_open(RecordsSync *records_sync, RunSaver *saver, const Catalog *catalog, Error *error);
void records_sync_close(RecordsSync *records_sync);

VisitWatch records_sync_visit_watch(RecordsSync *records_sync);

/* Call these on the worker: the first two after a change of this server's own. */
bool records_sync_send_times(RecordsSync *records_sync, Error *error);
bool records_sync_send_sanctions(RecordsSync *records_sync, Error *error);
void records_sync_change_catalog(RecordsSync *records_sync, const Catalog *catalog);
void records_sync_save_visits(RecordsSync *records_sync);
