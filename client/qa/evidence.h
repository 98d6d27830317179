/* What a run leaves behind, so that it can be watched and repeated. */
#pragma once

#include "core/tick.h"
#include "platform/files.h"
#include "server/run_sink.h"
#include "sync/replay_sink.h"

/* Starts zeroed. */
typedef struct {
    char name[160]; /* Of its replay's file, without the extension. */
    Error command;  /* That repeats it; empty when none can. */
    Error failure;  /* Empty while all is well. */
    Tick tick;      /* Of the failure, or else of the run's end; from the replay's start. */
    Bytes replay;   /* Of the latest run. */
    size_t capacity;
} Evidence;

/* The context of the server's sink must begin with an Evidence. */
RunSink evidence_server_sink(Evidence *evidence);
ReplaySink evidence_client_sink(Evidence *evidence);

/* Keeps only the first. */
void evidence_fail(Evidence *evidence, Tick tick, const char *failure);

/* Returns the file's path; or logs why not, and returns an empty one. */
Path evidence_save(const Evidence *evidence, const char *folder);

/* The word, quoted for a shell if it needs to be. */
Path shell_word(const char *word);
