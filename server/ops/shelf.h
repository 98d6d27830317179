/* The folder of replays. A replay grows as a hidden draft, and gets its name once it is whole and on the disk.
 * Servers may share the folder, if each has its own for drafts. */
#pragma once

#include "net/replay.h"
#include "ops/database.h"

#define REPLAY_FOLDER "replays"

typedef struct {
    Path folder, drafts;
    int64_t size_max;    /* Of the named replays. */
    int64_t size, added; /* When they were last measured, and by this server since. */
} Shelf;

/* Makes the folders, which may be one, and removes the drafts that a crash left. */
bool shelf_open(Shelf *shelf, const char *folder, const char *drafts, int64_t size_max, Error *error);

/* A failure discards the draft. Adding to one that is gone does nothing. */
bool shelf_add_to_draft(const Shelf *shelf, uint64_t draft, bool begins, const uint8_t *bytes, size_t size,
                        Error *error);
void shelf_discard_draft(const Shelf *shelf, uint64_t draft);

/* Names sort by age. The name is empty if the draft is gone. */
bool shelf_keep_draft(Shelf *shelf, uint64_t draft, const char *level, ReplayName *name, Error *error);

/* When past its size, removes the oldest replays: first those that no best time names. */
void shelf_trim(Shelf *shelf, Database *database);
