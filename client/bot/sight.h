/* What a bot has had time to notice: the Timeline without the records younger than its reaction time,
 * and without the lesser enemies that are off screen. */
#pragma once

#include "sync/frame.h"

/* Only sight_update reads this, to decide `revives`. */
typedef struct {
    Tick rescue_ticks; /* Spent on reviving since it last slashed or finished a revive. */
    Tick fights_until; /* It leaves bodies alone until then. */
    RecordId revived;  /* The last body that it revived. */
} RescueTimer;

enum { ARRIVALS_KEPT = 32 }; /* More ticks than any reaction takes. */

/* What the party needs of a bot. All zero when it needs nothing. Compared as bytes, so without padding. */
typedef struct {
    Tick stands_until; /* In `place`, that tick included. */
    Tick finishes_from;
    Box place;
    RecordId enemy; /* To be struck before all else, on `part` unless that is NO_PART. */
    int part;
    int side;       /* Of a boss, on which to stand: -1, 1, or 0 for either. */
    int makes_room; /* Its place is only away from the others. */
} Duty;

typedef struct {
    const Content *content;
    Tick tick;
    int64_t version;   /* Rises whenever anything here changes, but the tick, `rescue` and `newest`. */
    Tick danger_until; /* Nothing that it has noticed can hurt from here on. */
    bool revives;      /* It is the nearest to a body, which lies at `body`. */
    Vec body;
    int leg;      /* Of the level's route: the one that the player is nearest to. */
    bool selfish; /* Set once, by its maker. */
    Duty duty;
    int search_way; /* In which it crosses a shut arena while it sees no enemy there. */
    RescueTimer rescue;
    RecordId newest[ARRIVALS_KEPT]; /* The newest record that it had at each tick, as a ring. */
    Timeline timeline;
} BotSight;

static inline bool avatar_is_standing(const Avatar *avatar) {
    return avatar_is_present(avatar) && avatar->move != MOVE_DOWNED;
}

/* Without the timers that narrow a parry after a miss, which no screen shows. */
PlayerState player_as_felt(const PlayerState *player);

/* The least that a camera shows around the own player. */
Box sight_screen(const Frame *frame);

void sight_update(BotSight *sight, const Frame *frame, int reaction_ticks);
