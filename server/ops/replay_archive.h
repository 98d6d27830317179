/* The replays that a server keeps, up to a total size. One grows as a hidden draft, and gets its name once it is
 * whole and on the disk. Servers may share the folder, if each has its own for drafts. */
#pragma once

#include "ops/times.h"

typedef struct {
    Path folder, drafts;
    int64_t size_max;    /* Of the named replays. */
    int64_t size, added; /* When they were last measured, and by this server since. */
    int64_t next_serial; /* 0 until they are first measured. */
} ReplayArchive;

/* Makes the folders, which may be one, and removes the drafts that a crash left. */
bool replay_archive_open(ReplayArchive *archive, const char *folder, const char *drafts, int64_t size_max,
                         Error *error);

/* A failure discards the draft. Adding to one that is gone does nothing. */
bool replay_archive_add_to_draft(const ReplayArchive *archive, uint64_t draft, bool begins, const uint8_t *bytes,
                                 size_t size, Error *error);
void replay_archive_discard_draft(const ReplayArchive *archive, uint64_t draft);

/* The name is empty if the draft is gone. */
bool replay_archive_keep_draft(ReplayArchive *archive, uint64_t draft, const char *level, ReplayName *name,
                               Error *error);

/* When past its size, removes the oldest replays: first those that times_need_replay does not name. */
void replay_archive_trim(ReplayArchive *archive, Database *database);
