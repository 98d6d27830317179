/* Where a server's runs go: their replays as they are played, and their results at the end.
 * Called on the tick thread, so it must not wait. */
#pragma once

#include "protocol/join.h"
#include "replay/replay.h"
#include "sim/run.h"

typedef struct {
    ContentHash board; /* Under which rules it was played. */
    Name level;
    Difficulty difficulty;
    RoomCode room;
    bool won; /* Otherwise it was given up, or is a Gauntlet that was lost. */
    /* Won by those named, who were present throughout, had no other help and are not bots: it may be a best time.
     * A Gauntlet counts as far as those who began it came, before anybody else fought in it. */
    bool counts;
    int32_t millis;
    int party;
    char names[PLAYERS_MAX][PLAYER_NAME_SIZE]; /* The first `party`. */
    Identity identities[PLAYERS_MAX];
    int32_t day, reached; /* As in BestTime and BoardEntry. */
    int attempts;
    bool is_public; /* The room was open from the run's start to its end. */
} RunRecord;

/* All NULL for a server that keeps nothing. A run lasts through its retries. */
typedef struct {
    void *context;
    /* Returns what `write` and `end` are then given. Sets `wants_replay` if `write` is to be called. */
    void *(*begin)(void *context, bool *wants_replay);
    void (*write)(void *run, const uint8_t *bytes, size_t size);
    void (*end)(void *run, const RunRecord *record);
    /* The room's leader wants that saved time on the web page. */
    void (*publish)(void *context, RoomCode room, int64_t time);
    /* For testers: told each input once the world has taken it. Only a command has deeds. */
    void (*observe)(void *context, const World *world, WorldInput input, const Deeds *deeds);
    /* For testers: asked before each tick, until it returns false, for an input to apply and record. */
    bool (*inject)(void *context, const World *world, WorldInput *out);
} RunSink;
