/* A run: one party's attempts at one level, up to its victory. */
#pragma once

#include "content/player_rules.h"
#include "core/tick.h"

typedef enum { RUN_WAITING, RUN_FIGHTING, RUN_VICTORY, RUN_DEFEAT, RUN_STATE_COUNT } RunState;

typedef struct {
    int32_t parries, damage_dealt, damage_taken, revives, downs;
} Tally;

/* Told once, when an attempt ends. */
typedef struct {
    int32_t millis; /* Simulation time, retries included. */
    Tally tallies[PLAYERS_MAX];
} RunResult;

static inline int32_t millis_of(Tick ticks) {
    return (int32_t)((ticks * 1000 + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND);
}
