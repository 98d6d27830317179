/* How fast one connection may be sent bulk data. ENet has no congestion control, so this does as LEDBAT does: it sends
 * more while the round trip stays near its least, and less once a queue builds, which would delay every fight on the
 * same line. Call it once a tick. */
#pragma once

#include "core/basics.h"
#include "core/tick.h"

enum { SEND_MARKS_MAX = 16, RECENT_TRIPS = 3 };

/* Starts zeroed. Bytes are counted as link_backlog counts them. */
typedef struct {
    int32_t size; /* How many may be unacknowledged. */
    bool has_met_queue;
    int64_t sent, acknowledged;
    struct {
        int64_t byte;
        Micros sent_at;
    } marks[SEND_MARKS_MAX]; /* The first byte of each tick, oldest first. */
    int mark_count;
    Micros least_trip, recent_trips[RECENT_TRIPS];
    int64_t trip_count;
} SendWindow;

/* Takes in what has been acknowledged, and returns how many bytes may go in this tick. */
int32_t send_window_update(SendWindow *window, size_t backlog, Micros queue_max, Micros now);

void send_window_note_sent(SendWindow *window, size_t bytes, Micros now);
