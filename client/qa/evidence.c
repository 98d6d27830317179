#include "qa/evidence.h"

#include "platform/log.h"

#include <string.h>

static void *begin_client_replay(void *context, const Content *content) {
    (void)content;
    Evidence *evidence = context;
    evidence->replay.size = 0;
    return evidence;
}

static void *begin_server_replay(void *context, bool *wants_replay) {
    *wants_replay = true;
    return begin_client_replay(context, NULL);
}

static void write_replay(void *context, const uint8_t *bytes, size_t size) {
    Evidence *evidence = context;
    Bytes *replay = &evidence->replay;
    if (replay->size + size > evidence->capacity) {
        evidence->capacity = 2 * (replay->size + size);
        replay->data = reallocate(replay->data, evidence->capacity, 1);
    }
    memcpy(replay->data + replay->size, bytes, size);
    replay->size += size;
}

static void end_client_replay(void *context) { (void)context; }

RunSink evidence_server_sink(Evidence *evidence) {
    return (RunSink){.context = evidence, .begin = begin_server_replay, .write = write_replay};
}

ReplaySink evidence_client_sink(Evidence *evidence) {
    return (ReplaySink){evidence, begin_client_replay, write_replay, end_client_replay};
}

void evidence_fail(Evidence *evidence, Tick tick, const char *failure) {
    if (evidence->failure.text[0]) { return; }
    error_set(&evidence->failure, "%s", failure);
    evidence->tick = tick;
}

Path evidence_save(const Evidence *evidence, const char *folder) {
    if (!folder || evidence->replay.size == 0) { return (Path){""}; }
    Path path = path_format("%s/%s" REPLAY_EXTENSION, folder, evidence->name);
    Error error;
    if (folder_create(folder, &error) &&
        file_write(path.text, evidence->replay.data, evidence->replay.size, FILE_SHARED, &error)) {
        return path;
    }
    log_line(LOG_ERROR, "the replay is not saved: %s", error.text);
    return (Path){""};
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
