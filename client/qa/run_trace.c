#include "qa/run_trace.h"

#include "platform/log.h"

#include <string.h>

static void *begin_client_replay(void *context, Name level) {
    (void)level;
    RunTrace *trace = context;
    trace->replay.size = 0;
    return trace;
}

static void *begin_server_replay(void *context, bool *wants_replay) {
    *wants_replay = true;
    return begin_client_replay(context, (Name){0});
}

static void write_replay(void *context, const uint8_t *bytes, size_t size) {
    RunTrace *trace = context;
    output_add(&trace->replay, bytes, size);
}

static void end_client_replay(void *context) { (void)context; }

RunSink trace_server_sink(RunTrace *trace) {
    return (RunSink){.context = trace, .begin = begin_server_replay, .write = write_replay};
}

ReplaySink trace_client_sink(RunTrace *trace) {
    return (ReplaySink){trace, begin_client_replay, write_replay, end_client_replay};
}

void trace_fail(RunTrace *trace, Tick tick, const char *failure) {
    if (trace->failure.text[0]) { return; }
    error_set(&trace->failure, "%s", failure);
    trace->tick = tick;
}

Path trace_save(const RunTrace *trace, const char *folder) {
    if (!folder || trace->replay.size == 0) { return (Path){""}; }
    Path path = path_format("%s/%s" REPLAY_EXTENSION, folder, trace->name);
    Error error;
    if (folder_create(folder, &error) &&
        file_write(path.text, trace->replay.data, trace->replay.size, FILE_SHARED, &error)) {
        return path;
    }
    log_line(LOG_ERROR, "the replay is not saved: %s", error.text);
    return (Path){""};
}

void trace_add_content_options(RunTrace *trace, const ContentFolders *folders) {
    for (const char *const *overlay = folders->overlays; *overlay; overlay++) {
        trace->command = path_format("%s --content %s", trace->command.text, shell_word(*overlay).text);
    }
}

Path shell_word(const char *word) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:";
    if (!word[strspn(word, PLAIN)]) { return path_format("%s", word); }
    Path quoted = {"'"};
    for (; *word; word++) {
        quoted = *word == '\'' ? path_format("%s'\\''", quoted.text) : path_format("%s%c", quoted.text, *word);
    }
    return path_format("%s'", quoted.text);
}
