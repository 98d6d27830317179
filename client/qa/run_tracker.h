/* Follows one room's runs through a member's Frames, and enters them in a Report. */
#pragma once

#include "qa/report.h"
#include "sync/frame.h"

/* All zero to begin with. */
typedef struct {
    int attempt;    /* The one being followed; 0 between runs. */
    int runs_ended; /* By victory, defeat or stall. */
    bool stalled;
    RunState ending; /* Of the last run; RUN_WAITING if it was neither won nor lost. */
    Tick progressed_at, looked_at;
    Box ground;            /* All that the party has reached. */
    int64_t damage_before; /* A retry carries the tallies on. */
    int32_t millis_before, checks_tried_before, checks_won_before;
    int32_t place;         /* In a Gauntlet: of the fight being followed, */
    bool fight_is_entered; /* and whether it has ended. */
    int64_t damage;        /* Taken in this run. */
    double seconds;        /* Of the last fight. */
    uint64_t cue_cursor;
} RunTracker;

#define STALL_TEXT "stalled: 120 s with no damage either way and no new ground"

void tracker_update(RunTracker *tracker, const Frame *frame, const TestPlan *plan, Report *report);

/* Enters what has hurt and downed the Frame's own player. Each client needs a cursor of its own. */
void tracker_note_harm(const Frame *frame, uint64_t *cursor, Report *report);
