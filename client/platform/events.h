/* SDL's events, each with the time at which it happened, so that a press acts on its own tick in a slow frame.
 * SDL 2 stamps an event only as it is read. So keys, mouse and fingers take the window system's stamp, and pads the
 * time of their poll. An event with neither, as under Wayland, is dated halfway between two collections. */
#pragma once

#include "core/tick.h"

#include <SDL.h>
#include <stdbool.h>

typedef struct {
    SDL_Event event;
    Micros at; /* By clock_now, to within a millisecond. */
} TimedEvent;

typedef struct {
    TimedEvent *items; /* Earliest first. Valid until the next collection. */
    int count, capacity;
    Micros collected; /* All that happened before this has been collected. */
    SDL_TimerID pad_timer;
} EventQueue;

/* SDL must be running. One queue may be open at a time. */
EventQueue event_queue_open(void);
void event_queue_close(EventQueue *queue);

/* Replaces the items with what is new. */
void event_queue_collect(EventQueue *queue);

/* While `closely`, any pads are polled every millisecond, and not only at each collection. Call it in every frame. */
void event_queue_time_pads(EventQueue *queue, bool closely);

/* For each system's events.c. Clearing frees the text that SDL's events own. */
void event_queue_add(EventQueue *queue, TimedEvent item);
void event_queue_sort(EventQueue *queue);
void event_queue_clear(EventQueue *queue);

static inline bool event_is_from_pad(const SDL_Event *event) {
    return event->type >= SDL_JOYAXISMOTION && event->type < SDL_FINGERDOWN;
}
