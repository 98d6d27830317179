/* Only takes from SDL's queue: frame_loop.c fills it. */
#include "platform/events.h"

#include "platform/clock.h"
#include "platform/windows/win32.h"

/* Windows stamps its messages by a clock that moves in steps of up to this. */
static const Micros STAMP_STEP = 16 * MICROS_PER_MILLI;

static bool is_from_window_input(const SDL_Event *event) {
    return (event->type >= SDL_KEYDOWN && event->type <= SDL_MOUSEWHEEL) ||
           (event->type >= SDL_FINGERDOWN && event->type <= SDL_FINGERMOTION);
}

/* Runs as each event is queued, while the message that caused it is the thread's latest. */
static int stamp(void *context, SDL_Event *event) {
    (void)context;
    DWORD age = is_from_window_input(event) ? GetTickCount() - (DWORD)GetMessageTime() : 0;
    event->common.timestamp = (Uint32)(clock_now() / MICROS_PER_MILLI) - age;
    if (event->type == SDL_DROPFILE) { path_use_slashes(event->drop.file); }
    return 0;
}

EventQueue event_queue_open(void) {
    SDL_InitSubSystem(SDL_INIT_TIMER);
    SDL_AddEventWatch(stamp, NULL);
    return (EventQueue){.collected = clock_now()};
}

void event_queue_close(EventQueue *queue) {
    event_queue_time_pads(queue, false);
    SDL_QuitSubSystem(SDL_INIT_TIMER);
    event_queue_clear(queue);
    SDL_DelEventWatch(stamp, NULL);
    free(queue->items);
    *queue = (EventQueue){0};
}

void event_queue_collect(EventQueue *queue) {
    Micros now = clock_now(), window_time = queue->collected;
    int64_t millis = now / MICROS_PER_MILLI;
    event_queue_clear(queue);
    for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;) {
        Micros at = (millis - (int32_t)((Uint32)millis - event.common.timestamp)) * MICROS_PER_MILLI;
        if (is_from_window_input(&event)) {
            /* The middle of the times that both the stamp and the two collections allow. */
            Micros middle = (MAX(at - STAMP_STEP, queue->collected) + MIN(at + STAMP_STEP, now)) / 2;
            window_time = CLAMP(middle, window_time, now);
        }
        event_queue_add(queue, (TimedEvent){event, event_is_from_pad(&event) ? MIN(at, now) : window_time});
    }
    event_queue_sort(queue);
    queue->collected = now;
}
