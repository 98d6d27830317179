/* What must be true of a World whatever the players do. Only reads it. */
#pragma once

#include "sim/world.h"

enum { HITS_REMEMBERED = 4 * RESOLVED_MAX };

/* What the checks remember of the past. Starts zeroed. */
typedef struct {
    HitId resolved[PLAYERS_MAX][HITS_REMEMBERED];
    int next_resolved[PLAYERS_MAX];
    int stuck_ticks;
} Invariants;

/* After each command: the player is inside the level and outside its walls, their numbers are in range, and no hit
 * is resolved a second time. */
bool invariants_check_player(Invariants *memory, const World *world, int seat, const Deeds *deeds, Error *broken);

/* After each tick: the enemies' numbers are in range, and the run can still end. */
bool invariants_check_world(Invariants *memory, const World *world, Error *broken);
