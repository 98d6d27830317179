/* Which tick the screen shows: a little behind the average arrival of snapshots, moving smoothly. */
#pragma once

#include "core/tick.h"

enum {
    SHOW_DELAY_TICKS = 4,
    EXTRAPOLATE_TICKS = 15, /* Past the last tick known to be complete; less than harm is announced by. */
};

typedef struct {
    double shown;  /* In ticks. */
    double offset; /* The arriving tick less the local time, in ticks, averaged. */
    double jitter; /* How far arrivals stray from that, in ticks. */
    double rate;
    Micros updated_at;
} ShowClock;

ShowClock show_clock_start(Tick arrived, Micros now);

/* Call with the newest snapshot of those that came at `now`: the older ones only tell how long we slept. */
void show_clock_note_arrival(ShowClock *clock, Tick arrived, Micros now);

/* Never runs backwards, nor past `complete` + EXTRAPOLATE_TICKS. Returns the tick up to which it jumped
 * instead of running, which is in the past when it did not. */
Tick show_clock_advance(ShowClock *clock, Tick complete, Micros now);

/* Lets the connections of one machine show the same moment. Starts zeroed. */
typedef struct {
    ShowClock clock; /* Of whichever advanced last. */
    Tick jumped_to;
} SharedClock;

/* The same as show_clock_advance for the first to call it at `now`; the others take that one's moment.
 * One whose link has stalled holds nobody back. `shared` may be NULL. */
Tick show_clock_advance_shared(ShowClock *clock, SharedClock *shared, Tick complete, Micros now);

/* When a tick that the last advance passed began. */
Micros show_clock_due(const ShowClock *clock, Tick tick);
