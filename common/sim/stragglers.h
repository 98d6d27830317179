/* Players who share one screen are kept within sight of each other on the way through a stage. */
#pragma once

#include "sim/world.h"

/* How far apart they may get, in units. */
#define SHARED_SPAN_X 24.0F
#define SHARED_SPAN_Y 12.0F

/* How much of the stage lies beyond that place: along its route if it has one, and otherwise straight to its exit. */
float way_left_from(const Level *level, Vec at);

/* The one of `sharers`, a bit for each seat, to whom this player should be brought now; or NO_SEAT. */
int straggler_guide(const World *world, int seat_index, unsigned sharers);

/* Orders the player to where the guide last stood safely. */
void world_bring_along(World *world, int seat_index, int guide);
