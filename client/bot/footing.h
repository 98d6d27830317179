/* Where a bot can stand, by what it has noticed. */
#pragma once

#include "bot/sight.h"

/* Whether a player can go that far to the side without meeting a wall, spikes, doomed ground or a drop into a pit. */
bool can_walk(const BotSight *sight, const PlayerState *player, Tick tick, float distance);

/* Whether a change of ground that has been announced will take the floor from there, or cover it with spikes. */
bool ground_is_doomed(const BotSight *sight, Vec position, int up, Tick tick);

/* Where a body would stand safely at the x of `near`, at about its height. `out` is untouched if nowhere. */
bool find_footing(const BotSight *sight, Vec near, int up, Tick tick, Box *out);

/* The same, at the nearest x that has any. */
bool find_footing_around(const BotSight *sight, Vec near, int up, Tick tick, Box *out);
