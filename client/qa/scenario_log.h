/* What happened in the server's world while a scenario was played. Ticks count from the run's start. */
#pragma once

#include "qa/output_buffer.h"
#include "qa/scenario.h"
#include "sim/world_input.h"

typedef struct {
    ClaimSubject subject;
    int detail; /* A player's seat, a phase from 1, or an index into Content.actions. */
    Tick tick;
} Occurrence;

/* Starts zeroed. */
typedef struct {
    const Content *content;
    Tick began;                 /* The world's tick. */
    Tick tick;                  /* The latest played. */
    Tick players_appear, ended; /* `ended` is 0 until victory or defeat. */
    OutputBuffer occurrences;
    OutputBuffer enemies_awake;         /* A bool for each tick. */
    OutputBuffer readings[PLAYERS_MAX]; /* Every measure, for each of the seat's ticks. */
    int64_t changes_read;
    int boss_phase; /* From 1; 0 until a boss wakes. */
} ScenarioLog;

/* The first input must be the one that starts the run. */
void scenario_log_input(ScenarioLog *log, const World *world, WorldInput input, const Deeds *deeds);
void scenario_log_free(ScenarioLog *log);

/* The earliest on or after `from`, other than `except`; or NULL. It lasts until the next input. */
const Occurrence *scenario_log_find(const ScenarioLog *log, const Topic *event, Tick from, const Occurrence *except);

bool topic_names_action(const Topic *topic, const Content *content, int action);

/* Not a number if there was nothing to measure. */
double scenario_log_measure(const ScenarioLog *log, const Topic *topic, Tick tick);

bool scenario_log_has_enemy(const ScenarioLog *log, Tick tick);
