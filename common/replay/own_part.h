/* What a client's replay holds of the players at its screen, so that their part can be run again: each one's state,
 * and then their commands. The Timeline, which is all else that step_player reads, is in every replay. */
#pragma once

#include "sim/player.h"

enum { OWN_COMMANDS_MAX = 12 };

/* The next command is for the tick after. */
typedef struct {
    Tick tick;
    PlayerState state;
    bool corrects; /* The commands have led up to this tick, but the server had another state there. */
} OwnStart;

/* Where some commands left a player. */
typedef struct {
    uint32_t hash; /* Of the exact state after each of them. */
    int32_t x, y;  /* As in a Point. */
    int32_t move, health, energy;
} OwnResult;

typedef struct {
    int32_t seat, count;
    Command commands[OWN_COMMANDS_MAX];
    uint8_t shown[OWN_COMMANDS_MAX]; /* The outcomes that the screen first showed on each tick, as outcome_bit. */
    OwnResult result;
} OwnCommands;

enum { OUTCOME_BITS = (1 << (DEED_HURT + 1)) - 1 };

static inline uint8_t outcome_bit(const Deed *deed) { return (uint8_t)(deed_is_outcome(deed) ? 1U << deed->kind : 0U); }

/* After each command. `result` starts zeroed. */
static inline void own_result_take(OwnResult *result, const PlayerState *player) {
    Point at = point_of(player->position);
    *result =
        (OwnResult){31 * result->hash + player_hash(player), at.x, at.y, player->move, player->health, player->energy};
}
