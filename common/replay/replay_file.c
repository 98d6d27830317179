#include "replay/replay_file.h"

#include <stdlib.h>
#include <string.h>

bool replay_next_entry(const Replay *replay, size_t *offset, Wire *wire, EntryKind *kind) {
    if (*offset + 2 > replay->end) { return false; }
    const uint8_t *at = replay->bytes.data + *offset;
    size_t size = at[0] | (size_t)at[1] << 8;
    if (size > MESSAGE_SIZE_MAX || *offset + 2 + size > replay->end) { return false; }
    wire_begin_reading(wire, at + 2, size);
    *kind = ENTRY_HEADER;
    WIRE_ENUM(wire, kind, ENTRY_KIND_COUNT);
    *offset += wire->failed ? 0 : 2 + size;
    return !wire->failed;
}

static bool read_content(Replay *replay, size_t *offset, Error *error) {
    Wire wire;
    EntryKind kind;
    bool ok = replay_next_entry(replay, offset, &wire, &kind) && kind == ENTRY_HEADER;
    if (ok) { wire_replay_header(&wire, &replay->header); }
    ok = ok && wire_finish(&wire);
    size_t whole = ok ? MIN((size_t)replay->header.content_size, replay->bytes.size) : 0;
    uint8_t *bundle = allocate(whole, 1);
    for (size_t done = 0, size = 0; ok && done < whole; done += size) {
        const uint8_t *chunk = NULL;
        ok = replay_next_entry(replay, offset, &wire, &kind) && kind == ENTRY_CONTENT;
        if (ok) { wire_blob(&wire, &chunk, &size); }
        ok = ok && wire_finish(&wire) && size > 0 && size <= whole - done;
        if (ok) { memcpy(bundle + done, chunk, size); }
    }
    replay->content = ok ? content_from_bundle(bundle, whole, error) : NULL;
    free(bundle);
    if (!ok) { return error_set(error, "it stops, or is damaged, before the end of its level"); }
    return replay->content || error_set(error, "its level is damaged: %s", error->text);
}

/* Finds the keys and the last tick, and where the file stops making sense. */
static void survey(Replay *replay, size_t offset) {
    Wire wire;
    EntryKind kind;
    size_t start = offset;
    for (; !replay->is_whole && replay_next_entry(replay, &offset, &wire, &kind); start = offset) {
        Tick tick = replay->last_tick;
        if (kind == ENTRY_KEY) { wire_tick(&wire, &tick); }
        if (kind == ENTRY_SNAPSHOT) { wire_low_bits(&wire, &tick, replay->last_tick); }
        bool follows = replay->key_count == 0   ? kind == ENTRY_KEY
                       : kind == ENTRY_SNAPSHOT ? tick > replay->last_tick
                                                : tick == replay->last_tick;
        if (wire.failed || !follows) { break; }
        replay->last_tick = tick;
        replay->is_whole = kind == ENTRY_END;
        if (kind != ENTRY_KEY) { continue; }
        size_t count = (size_t)replay->key_count++;
        if ((count & (count - 1)) == 0) { replay->keys = reallocate(replay->keys, 2 * count + 1, sizeof(ReplayKey)); }
        replay->keys[count] = (ReplayKey){tick, start};
    }
    replay->end = start;
}

static bool read_replay(Replay *replay, Error *error) {
    const uint8_t *data = replay->bytes.data;
    if (replay->bytes.size < REPLAY_PREAMBLE_SIZE || memcmp(data, REPLAY_MAGIC, strlen(REPLAY_MAGIC)) != 0) {
        return error_set(error, "not a Riposte replay");
    }
    uint32_t version = (uint32_t)data[4] << 24 | (uint32_t)data[5] << 16 | (uint32_t)data[6] << 8 | data[7];
    if (version > REPLAY_VERSION) {
        return error_set(error, "it is from a newer Riposte (format %u; this one reads %d)", version, REPLAY_VERSION);
    }
    size_t offset = REPLAY_PREAMBLE_SIZE;
    if (!read_content(replay, &offset, error)) { return false; }
    survey(replay, offset);
    return (replay->key_count > 0 && replay->last_tick > replay->keys[0].tick) ||
           error_set(error, "it stops before its first moment of play");
}

Replay *replay_parse(Bytes bytes, const char *name, Error *error) {
    Replay *replay = allocate(1, sizeof *replay);
    replay->bytes = bytes;
    replay->end = bytes.size;
    if (read_replay(replay, error)) { return replay; }
    error_set(error, "%s: %s", name, error->text);
    replay_close(replay);
    return NULL;
}

Replay *replay_open(const char *path, Error *error) {
    Bytes bytes;
    return file_read(path, REPLAY_SIZE_MAX, &bytes, error) ? replay_parse(bytes, path, error) : NULL;
}

void replay_close(Replay *replay) {
    if (!replay) { return; }
    content_destroy(replay->content);
    free(replay->keys);
    free(replay->bytes.data);
    free(replay);
}
