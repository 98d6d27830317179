/* The player's last runs, as replays in the XDG data folder. Each is written as it is played, so a crash loses only
 * its last moment. A file that the player has renamed is never removed. */
#pragma once

#include "replay/replay_store.h"
#include "sync/replay_sink.h"

enum { REPLAYS_KEPT = 10 };

Path recent_replays_folder(void);

/* Trouble with the disk is logged, and never stops the game. */
ReplaySink recent_replays_sink(void);

/* Newest first. Returns how many. */
int recent_replays_list(ReplayName names[REPLAYS_KEPT]);
