/* Where a client's own replays go. */
#pragma once

#include "content/name.h"

/* All NULL for a client that keeps none. */
typedef struct {
    void *context;
    /* Returns what `write` and `end` are then given, or NULL to let this run go unrecorded. */
    void *(*begin)(void *context, Name level);
    void (*write)(void *replay, const uint8_t *bytes, size_t size);
    void (*end)(void *replay);
} ReplaySink;
