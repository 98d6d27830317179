/* A run: one party's attempts at one level, up to its victory. */
#pragma once

#include "content/player_rules.h"
#include "core/tick.h"

/* Replays hold these numbers. */
typedef enum { RUN_WAITING = 0, RUN_FIGHTING = 1, RUN_VICTORY = 2, RUN_DEFEAT = 3, RUN_STATE_COUNT } RunState;

/* Replays hold these numbers. */
typedef enum { CAUSE_NONE = 0, CAUSE_ACTION = 1, CAUSE_TOUCH = 2, CAUSE_SPIKES = 3, CAUSE_PIT = 4, CAUSE_COUNT } Cause;

typedef struct {
    int32_t parries, damage_dealt, damage_taken, revives, downs;
    int32_t feats;     /* Of team play, that the player had a part in. */
    int32_t downed_by; /* The Cause of the last fall in this attempt. */
    /* Into Content.actions for an action, .enemies for a touch, and Level.zones for spikes. Check it before use. */
    int32_t downed_by_index;
    int32_t hits;      /* Taken unguarded, from anything. */
    int32_t unparried; /* Gold blows that were guarded or taken. */
} Tally;

/* Whose time a run is. The masks have a bit for each seat. */
typedef struct {
    int32_t present; /* Those who were there at the start, and ever since. */
    int32_t helped;  /* Those of them who have struck, parried, revived, or opened the way through a stage. */
    int32_t aided;   /* 1 once such help has come from anyone who is not, or is no longer, among them. */
} Credit;

static inline bool credit_includes(Credit credit, int seat) { return credit.present >> seat & 1; }

/* The size of party whose board the time belongs on; 0 when it belongs on none. */
static inline int credit_party(Credit credit) {
    int party = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { party += credit_includes(credit, seat); }
    return credit.aided ? 0 : party;
}

/* Told once, when an attempt ends. */
typedef struct {
    int32_t millis; /* Simulation time, retries included. */
    Tally tallies[PLAYERS_MAX];
    Credit credit;
    int32_t checks_tried, checks_won; /* Those that came to a verdict. */
    int32_t eased;                    /* How many steps below the room's difficulty the run counts. */
    int32_t first_phase;              /* Of its bosses. Above 0 it is practice, and nobody's time. */
} RunResult;

static inline Difficulty run_difficulty(const RunResult *result, Difficulty room) {
    return (Difficulty)MAX(0, (int)room - result->eased);
}

static inline int32_t millis_of(Tick ticks) {
    return (int32_t)((ticks * 1000 + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND);
}
