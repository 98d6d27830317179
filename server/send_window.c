#include "server/send_window.h"

#include "link/link.h"

#include <string.h>

enum { WINDOW_MIN = 3 << 10, TICK_BYTES_MAX = 56 << 10 };

static void take_trips(SendWindow *window, Micros now) {
    int done = 0;
    for (; done < window->mark_count && window->marks[done].byte < window->acknowledged; done++) {
        Micros trip = now - window->marks[done].sent_at;
        window->least_trip = window->trip_count ? MIN(window->least_trip, trip) : trip;
        window->recent_trips[window->trip_count++ % RECENT_TRIPS] = trip;
    }
    window->mark_count -= done;
    memmove(window->marks, window->marks + done, (size_t)window->mark_count * sizeof *window->marks);
}

/* The least of several, so that one slow frame of the client's is not taken for a queue. */
static Micros queue_delay(const SendWindow *window) {
    Micros trip = window->recent_trips[0];
    for (int index = 1; index < MIN(window->trip_count, RECENT_TRIPS); index++) {
        trip = MIN(trip, window->recent_trips[index]);
    }
    return trip - window->least_trip;
}

int32_t send_window_update(SendWindow *window, size_t backlog, Micros queue_max, Micros now) {
    int64_t gained = MAX(0, window->sent - (int64_t)backlog - window->acknowledged), size = window->size;
    window->acknowledged += gained;
    take_trips(window, now);
    if (queue_delay(window) > queue_max) {
        window->has_met_queue = true;
        size -= gained / 2;
    } else {
        size += gained / (window->has_met_queue ? 12 : 4);
    }
    window->size = (int32_t)CLAMP(size, WINDOW_MIN, LINK_BULK_WINDOW);
    /* Spread over the round trip, or each window would be one burst. */
    int64_t paced = window->size * micros_of(1) / MAX(window->least_trip, micros_of(1));
    return (int32_t)CLAMP(window->size - (int64_t)backlog, 0, MIN(paced, TICK_BYTES_MAX));
}

void send_window_note_sent(SendWindow *window, size_t bytes, Micros now) {
    if (bytes > 0 && window->mark_count < SEND_MARKS_MAX) {
        window->marks[window->mark_count].byte = window->sent;
        window->marks[window->mark_count++].sent_at = now;
    }
    window->sent += (int64_t)bytes;
}
