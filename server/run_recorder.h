/* Does to a room's World all that is ever done to it, and tells the server's RunSink of each run: its replay as
 * it goes, and its result. */
#pragma once

#include "replay/replay.h"
#include "server/run_sink.h"
#include "sim/invariants.h"

typedef struct Room Room;

typedef struct {
    char name[PLAYER_NAME_SIZE]; /* Empty for nobody. */
    Identity identity;
    bool is_bot;
} RunPlayer;

typedef struct {
    RunSink sink;
    bool running, wants_replay, stayed_open;
    bool is_between_fights;         /* Of a Gauntlet. Nothing is written then. */
    RunPlayer players[PLAYERS_MAX]; /* At its start. Whoever is credited with the run is among these, even if they have
                                       just left. */
    int attempt_before;
    void *run;
    int64_t changes_written;
    ReplayWriter writer;
    Invariants invariants; /* Checked in debug builds, until one breaks. */
    bool is_broken;
} RunRecorder;

/* Only a command needs `deeds`. */
void run_recorder_apply(Room *room, WorldInput input, Deeds *deeds);

/* After each tick, and what the room sent on it. */
void run_recorder_follow(Room *room);

/* Before the room closes or its leader chooses a level, and when a Gauntlet ends other than by a fight's result. */
void run_recorder_abandon(Room *room);
