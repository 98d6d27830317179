/* The server's packet during play: a header, a Summary, and any Timeline changes not yet acknowledged. */
#pragma once

#include "protocol/summary.h"

typedef struct {
    Tick tick;
    Tick baseline; /* The Summary that this one's is measured from; equal to `tick` for an empty one. */
    Tick cursor;   /* The receiver's last command run. */
    int32_t hash;  /* Of their state there: see snapshot_hash. */
} SnapshotHeader;

enum { CHANGES_PER_SNAPSHOT = 64 };

typedef struct {
    int64_t first; /* The journal's number for the first change. */
    Tick complete; /* With these, the receiver has every change that bears on this tick or before. */
    int32_t count;
    Change changes[CHANGES_PER_SNAPSHOT];
} ChangeBatch;

static inline int32_t snapshot_hash(const PlayerState *player) { return (int32_t)(player_hash(player) & UINT16_MAX); }

/* `near` is the reader's latest snapshot. */
void wire_snapshot_header(Wire *wire, SnapshotHeader *header, Tick near);

/* Ends a snapshot, and takes no bytes when there are no changes. `near` is the reader's count of changes. */
void wire_changes(Wire *wire, ChangeBatch *batch, Tick tick, int64_t near);

/* How many of the batch's changes the rest of a snapshot has room for. The others wait a round trip. */
int32_t changes_that_fit(const Wire *wire, ChangeBatch *batch, Tick tick);
