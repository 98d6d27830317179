/* The player's last runs, as replays in the XDG data folder. Each is written as it is played, so a crash loses only
 * its last moment. A file that the player has renamed is never removed. */
#pragma once

#include "replay/replay_store.h"
#include "sync/replay_sink.h"

#include <stdio.h>

enum { REPLAYS_KEPT = 10 };

Path recent_replays_folder(void);

/* This window's latest. Starts zeroed. */
typedef struct {
    ReplayName name;
    FILE *file; /* While it is being written. */
} RecentReplay;

/* It takes one replay at a time. Trouble with the disk is logged, and never stops the game. */
ReplaySink recent_replays_sink(RecentReplay *latest);

/* This window's latest, with an end if it is still being written; or else, as after a crash, the newest in the folder.
 * Empty if there is none. */
Bytes recent_replays_copy_latest(const RecentReplay *latest, ReplayName *name);

/* Newest first. Returns how many. */
int recent_replays_list(ReplayName names[REPLAYS_KEPT]);
