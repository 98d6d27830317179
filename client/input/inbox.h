/* SDL's events, each with the time at which it happened.
 * SDL 2 stamps an event as it is pumped, which can be a whole frame late. So keys, mouse and fingers take the X
 * server's own stamp, and pads that of their poll (see input/pad_poller.h). Whatever has neither, as under SDL's
 * Wayland driver, is dated to the middle of the time since the last collection. */
#pragma once

#include "core/tick.h"

#include <SDL.h>
#include <stdbool.h>

typedef struct {
    SDL_Event event;
    Micros at; /* By clock_now, to within a millisecond. */
} Arrival;

typedef struct {
    Arrival *items; /* Earliest first. */
    int count, capacity;
    Micros collected; /* All that happened before this has been collected. */
} Inbox;

/* SDL must be running. One inbox may be open at a time. */
Inbox inbox_open(void);
void inbox_close(Inbox *inbox);

/* Pumps SDL, and replaces the items with what is new. */
void inbox_collect(Inbox *inbox);

static inline bool event_is_from_pad(const SDL_Event *event) {
    return event->type >= SDL_JOYAXISMOTION && event->type < SDL_FINGERDOWN;
}
