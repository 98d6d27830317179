/* Follows one room's runs through a member's Frames, and enters them in a Report. */
#pragma once

#include "qa/report.h"
#include "sync/frame.h"

/* All zero to begin with. */
typedef struct {
    int attempt;    /* The one being followed; 0 between runs. */
    int runs_ended; /* By victory, defeat or stall. */
    bool stalled;
    Tick progressed_at;
    Box ground;            /* All that the party has reached. */
    int64_t damage_before; /* A retry carries the tallies on. */
    int32_t millis_before;
    uint64_t cue_cursor;
} Watcher;

void watcher_look(Watcher *watcher, const Frame *frame, Report *report);
