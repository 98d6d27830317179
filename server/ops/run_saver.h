/* Keeps the server's runs: takes them on the tick thread, writes them on the worker, and only then tells the room. */
#pragma once

#include "ops/replay_archive.h"
#include "ops/worker.h"

#include <stdatomic.h>

typedef enum { RECORD_BEST, RECORD_ALL, RECORD_OFF, RECORD_MODE_COUNT } RecordMode;

typedef struct {
    Worker *worker;
    RecordMode mode; /* Which replays are kept. Best times always are. */
    Database *database;
    ReplayArchive replays;
    bool has_password;
    void (*on_saved)(void *context); /* Called on the worker, before the room is told of a time. May be NULL. */
    void *on_saved_context;
    uint64_t runs_begun;
    atomic_int_least64_t runs_won, runs_given_up, times_saved, failures;
} RunSaver;

/* Other servers may share `records_dir`, but not `data_dir`. The two may be one. */
bool run_saver_open(RunSaver *saver, Worker *worker, const char *records_dir, const char *data_dir, RecordMode mode,
                    Error *error);
void run_saver_close(RunSaver *saver);

RunSink run_saver_sink(RunSaver *saver);
