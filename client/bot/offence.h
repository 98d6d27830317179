/* What a bot does when nothing threatens it: walk to its goal without leaving the floor, slash, use its skill and
 * revive. A function of its arguments alone, so that a bot can foresee its own play. */
#pragma once

#include "bot/footing.h"
#include "bot/goal.h"

#define STRIDE 0.9F /* How far ahead a bot wants footing before it walks on. */

Command offence_command(const BotSight *sight, const PlayerState *player, Tick tick);

/* The way, 1 or -1, in which the goal lies; 0 when the player is level with it. */
int way_to(const Goal *goal, const Content *content, const PlayerState *player);

static inline Command stick_of(int way) { return way < 0 ? HOLD_LEFT : way > 0 ? HOLD_RIGHT : 0; }
