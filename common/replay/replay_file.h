/* A replay of any released format, or the one in a player's report, opened for reading. The bytes are untrusted, and
 * may stop anywhere. */
#pragma once

#include "replay/replay.h"

enum { REPLAY_SIZE_MAX = 256 << 20 };

typedef struct {
    Tick tick;
    size_t offset;
} ReplayKey;

/* A Gauntlet has a part like this for each fight, and the first stands for the file. */
typedef struct Replay {
    struct Replay *next;
    Bytes bytes;  /* Of the whole file. */
    size_t start; /* Of the part's header. */
    int version;
    ReplayHeader header;
    Content *content;
    GauntletNews gauntlet; /* As the part began. */
    ReplayKey *keys;       /* At least one. */
    int key_count;
    Tick last_tick;
    RunState outcome;  /* As of its last tick. */
    size_t end;        /* Of the last sound entry. What comes before it can be played. */
    bool has_own_part; /* It is a client's, with its own players' commands. */
    bool is_whole;     /* False when the file is damaged or was cut short. */
    bool is_damaged;   /* What follows the last part is wrong, and not merely missing. */
} Replay;

/* NULL on failure. */
Replay *replay_open(const char *path, Error *error);

/* Takes ownership of the bytes, even on failure. `name` is for errors. */
Replay *replay_parse(Bytes bytes, const char *name, Error *error);
void replay_close(Replay *replay);

/* "damaged", "cut short", or NULL for a whole one. */
const char *replay_flaw(const Replay *replay);

/* As frame_level. */
Name replay_level(const Replay *replay);

/* Of this part and all that follow. */
Tick replay_ticks(const Replay *replay);

/* A place among a replay's entries. */
typedef struct {
    const Replay *replay;
    size_t offset;
    EntryContext context;
} ReplayReader;

/* At one of its keys, or for NULL at its header. */
ReplayReader replay_reader(const Replay *replay, const ReplayKey *key);

/* False at the end of the sound entries. */
bool replay_read(ReplayReader *reader, ReplayEntry *entry);
