/* A replay opened for reading. The bytes are untrusted, and may stop anywhere. */
#pragma once

#include "replay/replay.h"

enum { REPLAY_SIZE_MAX = 256 << 20 };

typedef struct {
    Tick tick;
    size_t offset;
} ReplayKey;

typedef struct Replay {
    Bytes bytes;
    ReplayHeader header;
    Content *content;
    ReplayKey *keys; /* At least one. */
    int key_count;
    Tick last_tick;
    size_t end;    /* Of the last whole entry. */
    bool is_whole; /* False when it was cut short. */
} Replay;

/* NULL on failure. */
Replay *replay_open(const char *path, Error *error);

/* Takes ownership of the bytes, even on failure. `name` is for errors. */
Replay *replay_parse(Bytes bytes, const char *name, Error *error);
void replay_close(Replay *replay);

/* Begins reading the entry at `offset`, and moves that past it. False at the end. */
bool replay_next_entry(const Replay *replay, size_t *offset, Wire *wire, EntryKind *kind);
