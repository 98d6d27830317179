/* The host's orders to a running server. Each has a step on the tick thread, a step on the worker, or both.
 * Results are JSON lines, so that a name stays text. */
#pragma once

#include "ops/reloader.h"

enum {
    DRAIN_SECONDS_MAX = 24 * 60 * 60,
    /* Twice the longest in docs/measurements.md. The files in docker/ use it too. */
    DRAIN_SECONDS_FOR_ANY_FIGHT = 20 * 60,
};

typedef struct {
    RunSaver *saver;
    RecordsSync *records_sync;
    Reloader *reloader;
    const char *data_dir, *records_dir, *key_file;
    int drain_seconds;  /* For a drain that names none. */
    Micros drain_until; /* 0 until one is ordered. The tick thread's. */
    struct evhttp *http;
} Admin;

/* Call these while the worker is not running. */
bool admin_listen(Admin *admin, Error *error);
void admin_close(Admin *admin);
