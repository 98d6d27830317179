/* Room for a whole party around one point. */
#pragma once

#include "content/player_rules.h"
#include "geometry/terrain.h"

/* The first seat is at `foot`, lifted clear of the floor; the others are beside it, short of walls and ledges.
 * All are outside every solid, and on whole 256ths, as positions in records are. False if a body does not fit. */
bool seat_players(const Terrain *terrain, Vec foot, Vec body_size, Vec seats[PLAYERS_MAX]);
