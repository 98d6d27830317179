/* The folder of replays. A replay grows as a hidden draft, and gets its name once it is whole and on the disk.
 * Servers may share the folder, if each has its own for drafts. */
#pragma once

#include "ops/database.h"
#include "replay/replay.h"

#define REPLAY_FOLDER "replays"

typedef struct {
    Path folder, drafts;
    int64_t size_max;    /* Of the named replays. */
    int64_t size, added; /* When they were last measured, and by this server since. */
} ReplayStore;

/* Makes the folders, which may be one, and removes the drafts that a crash left. */
bool replay_store_open(ReplayStore *store, const char *folder, const char *drafts, int64_t size_max, Error *error);

/* A failure discards the draft. Adding to one that is gone does nothing. */
bool replay_store_add_to_draft(const ReplayStore *store, uint64_t draft, bool begins, const uint8_t *bytes, size_t size,
                               Error *error);
void replay_store_discard_draft(const ReplayStore *store, uint64_t draft);

/* Names sort by age. The name is empty if the draft is gone. */
bool replay_store_keep_draft(ReplayStore *store, uint64_t draft, const char *level, ReplayName *name, Error *error);

/* When past its size, removes the oldest replays: first those that no best time names. */
void replay_store_trim(ReplayStore *store, Database *database);
