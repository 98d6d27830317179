/* Getting over what cannot be walked: a jump, drop or dash found by trying a few with step_player. */
#pragma once

#include "bot/plan.h"

/* Whether walking alone will not do: the way is barred, the goal is at another height, or the floor is about to fall.
 */
bool hop_is_needed(const BotSight *sight, const PlayerState *player);

/* Finds a hop that lands safely nearer to the goal. Unless `takes_risks`, it must do so when pressed early or late too.
 */
bool hop_find(DefencePlan *out, Planner planner, bool takes_risks, const BotSight *sight, const PlayerState *player);
