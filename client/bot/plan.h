/* A way out of one threat, found by trying a few with step_player. */
#pragma once

#include "bot/sight.h"

/* From `start` until `end` the bot holds `stick` and presses `press` once. Otherwise it attacks.
 * Plans are compared as bytes: padding would cost time, though never a wrong decision. */
typedef struct {
    HitId against;
    Tick start, press_at, end;
    Command stick, press;
    int hold;        /* Ticks for which a jump is held. */
    Tick release_at; /* Of the stick. */
    Tick dash_at;    /* A dash after a jump; 0 for none. */
} DefencePlan;

typedef struct {
    bool parries;
    int slack; /* How many ticks early or late it knows its presses may be. */
} Planner;

/* The harmless ticks of the last look ahead. While play goes as foreseen, the next look goes on from their end.
 * Starts zeroed, and changes no decision. */
enum { FORECAST_TICKS = 128 };
typedef struct {
    DefencePlan plan;
    int64_t sight_version;
    Tick first, last;
    PlayerState after[FORECAST_TICKS]; /* Each tick, as a ring. */
} Forecast;

/* The command for `tick`, with the press made `error` ticks late. */
Command plan_command(const DefencePlan *plan, int error, const BotSight *sight, const PlayerState *player, Tick tick);

/* Looks ahead, and replaces the plan if it leads to harm. Returns whether it did. */
bool plan_revise(DefencePlan *plan, Forecast *forecast, Planner planner, const BotSight *sight,
                 const PlayerState *player);
