/* Where a bot wants to be: beside a body, at an enemy, in a place, or further along the level's route. */
#pragma once

#include "bot/sight.h"

typedef enum { GOAL_NONE, GOAL_BODY, GOAL_ENEMY, GOAL_PLACE, GOAL_ROUTE } GoalKind;

typedef struct {
    GoalKind kind;
    Box place;
    EnemyPose enemy;
} Goal;

Goal goal_choose(const BotSight *sight, const PlayerState *player, Tick tick);

/* How far a player standing there has left to go, roughly in units. */
float goal_distance(const Goal *goal, const BotSight *sight, const PlayerState *player);

/* The leg of the route nearest to the player, among those from `first` to `last`. */
int route_leg_near(const Content *content, const PlayerState *player, int first, int last);

/* How far along the level's route the player is. The level must have one. */
float route_travelled(const BotSight *sight, const PlayerState *player);
