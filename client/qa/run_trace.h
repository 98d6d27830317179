/* What a run leaves behind, so that it can be watched and repeated. */
#pragma once

#include "content/content.h"
#include "core/tick.h"
#include "platform/files.h"
#include "qa/output_buffer.h"
#include "server/run_sink.h"
#include "sync/replay_sink.h"

/* Starts zeroed. */
typedef struct {
    char name[160];      /* Of its replay's file, without the extension. */
    Path command;        /* That repeats it; empty when none can. */
    Error failure;       /* Empty while all is well. */
    Tick tick;           /* Of the failure, or else of the run's end; from the replay's start. */
    OutputBuffer replay; /* Of the latest run. */
} RunTrace;

/* The context of the server's sink must begin with a RunTrace. */
RunSink trace_server_sink(RunTrace *trace);
ReplaySink trace_client_sink(RunTrace *trace);

/* Keeps only the first. */
void trace_fail(RunTrace *trace, Tick tick, const char *failure);

/* Returns the file's path; or logs why not, and returns an empty one. */
Path trace_save(const RunTrace *trace, const char *folder);

/* Adds a --content for each overlay to the command. */
void trace_add_content_options(RunTrace *trace, const ContentFolders *folders);

/* The word, quoted for a shell if it needs to be. */
Path shell_word(const char *word);
