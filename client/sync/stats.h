/* How well the screen and the server agreed. docs/bot-reference.md defines each count. */
#pragma once

#include <stdint.h>

typedef struct {
    int64_t ticks_played;
    int64_t ticks_mispredicted;
    /* Ticks that the server ran with our own commands from a state that we shared, and those of them that came out
     * otherwise though we had every record. Lag raises the count above; only other rules or arithmetic raise this. */
    int64_t ticks_compared, ticks_diverged;
    int64_t corrections;
    int64_t reconnects;
    int64_t seats_lost; /* Reconnections that found the seat gone, as after a restart, and took a new one. */
    int64_t windups_shown, windups_cut;
    /* These need the server's verdicts, which it sends only when JoinRequest.audits is set. */
    int64_t parries_tried, parries_won;
    int64_t hits_judged, outcomes_mismatched;
    int64_t defences_shown, defences_overruled;
} ClientStats;
