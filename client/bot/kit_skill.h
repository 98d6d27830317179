/* When a bot uses a skill that is neither a shot nor a counter, going by its perks. */
#pragma once

#include "bot/goal.h"

bool can_afford_skill(const Content *content, const PlayerState *player);

bool wants_skill(const BotSight *sight, const PlayerState *player, const Goal *goal, Tick tick);
