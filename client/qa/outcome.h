/* How a replay ends when it is run again. */
#pragma once

#include "qa/rerun.h"

#include <jansson.h>

typedef struct {
    int64_t parries, hits, damage_taken, damage_dealt, downs;
} DeedTotals;

/* Starts zeroed. */
typedef struct {
    bool is_whole;   /* Otherwise only the totals are known. */
    RunState ending; /* RUN_FIGHTING when the inputs ran out first. */
    bool is_settled; /* By a Gauntlet's fight that was not won. */
    int64_t millis, fights_won, corrections;
    bool has_boss;
    double boss_health; /* Per cent, as the ending left it. */
    bool has_played[PLAYERS_MAX];
    DeedTotals players[PLAYERS_MAX];
} RerunOutcome;

/* After each input that `rerun` has taken. */
void outcome_note_input(RerunOutcome *outcome, const Rerun *rerun, WorldInput input, const Deeds *deeds);

/* After each part's last. */
void outcome_note_end(RerunOutcome *outcome, const Rerun *rerun, const Replay *part);

/* A new object, with the figures that `--expect` may name. */
json_t *outcome_to_json(const RerunOutcome *outcome);
