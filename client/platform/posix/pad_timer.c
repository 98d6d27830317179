#include "platform/events.h"

enum { PAD_POLL_MILLIS = 1 };

static Uint32 poll_pads(Uint32 period, void *context) {
    (void)context;
    SDL_GameControllerUpdate();
    return period;
}

/* SDL passes on no time of a pad's own, and its timers run while this thread waits for the display. */
void event_queue_time_pads(EventQueue *queue, bool closely) {
    bool wanted = closely && SDL_NumJoysticks() > 0;
    if (wanted && !queue->pad_timer) { queue->pad_timer = SDL_AddTimer(PAD_POLL_MILLIS, poll_pads, NULL); }
    if (!wanted && queue->pad_timer) {
        SDL_RemoveTimer(queue->pad_timer);
        queue->pad_timer = 0;
    }
}
