/* How well the screen and the server agreed. docs/testing.md defines each count. */
#pragma once

#include <stdint.h>

typedef struct {
    int64_t ticks_played;
    int64_t ticks_mispredicted;
    int64_t corrections;
    int64_t reconnects;
    int64_t seats_lost; /* Reconnections that found the seat gone, as after a restart, and took a new one. */
    int64_t windups_shown, windups_cut;
    /* These need the server's verdicts, which it sends only when JoinRequest.audits is set. */
    int64_t parries_tried, parries_won;
    int64_t hits_judged, outcomes_mismatched;
    int64_t defences_shown, defences_overruled;
} ClientStats;
