/* The client's copy of what the server has told: the Timeline, and recent Summaries. Trusts nothing. */
#pragma once

#include "protocol/snapshot.h"
#include "replay/replay.h"

typedef struct {
    const Content *content;
    int seat;
    Tick latest;       /* The newest snapshot. */
    Tick complete;     /* The Timeline is complete up to here. */
    Tick changed_from; /* The earliest tick that changes bore on since this was last reset to TICK_NEVER. */
    int fresh_records; /* How many at the Timeline's end were added since this was last reset to 0. */
    int64_t journal_count;
    int64_t unweighed_effort; /* Of the records that were added since the Timeline was last weighed. */
    ReplayWriter *replay;     /* Is told of each change; NULL for none. */
    SnapshotHeader header;
    Summary summaries[SUMMARIES_KEPT];
    Timeline timeline;
} Mirror;

typedef enum { SNAPSHOT_TAKEN, SNAPSHOT_STALE, SNAPSHOT_MALFORMED } SnapshotFate;

bool mirror_read_records(Mirror *mirror, Wire *wire);
SnapshotFate mirror_read_snapshot(Mirror *mirror, Wire *wire);

/* The same from a replay: a key, its records, a change or a snapshot. False when it does not fit the content. */
bool mirror_take_entry(Mirror *mirror, const ReplayEntry *entry);

static inline const Summary *mirror_summary(const Mirror *mirror) {
    return &mirror->summaries[summary_slot(mirror->latest)];
}
