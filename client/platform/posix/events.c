#include "platform/events.h"

#include "core/basics.h"
#include "platform/clock.h"

#include <SDL_syswm.h>
#include <X11/extensions/XInput2.h>

/* A stamp is the low 32 bits of the monotonic clock's milliseconds, which is what a local X server counts. */
enum { NO_STAMP = 0 };

enum { ESCAPE_KEYCODE = 9 };

/* A stamp from longer before the last collection is by another machine's clock. */
static const Micros DELIVERY_MAX = 500 * MICROS_PER_MILLI;

static Uint32 stamp_of_x_event(const XEvent *event) {
    switch (event->type) {
    case KeyPress:
    case KeyRelease: return (Uint32)event->xkey.time;
    case ButtonPress:
    case ButtonRelease: return (Uint32)event->xbutton.time;
    case MotionNotify: return (Uint32)event->xmotion.time;
    case GenericEvent: {
        int kind = event->xcookie.evtype;
        bool points = kind == XI_Motion || kind == XI_TouchBegin || kind == XI_TouchUpdate || kind == XI_TouchEnd;
        return points ? (Uint32)((const XIEvent *)event->xcookie.data)->time : NO_STAMP;
    }
    default: return NO_STAMP;
    }
}

/* Runs as each event is queued, which is the only time that an XInput event's data exists. */
static int stamp(void *context, SDL_Event *event) {
    (void)context;
    if (event_is_from_pad(event)) { event->common.timestamp = (Uint32)(clock_now() / MICROS_PER_MILLI); }
    if (event->type == SDL_SYSWMEVENT) {
        const SDL_SysWMmsg *message = event->syswm.msg;
        event->common.timestamp =
            message->subsystem == SDL_SYSWM_X11 ? stamp_of_x_event(&message->msg.x11.event) : NO_STAMP;
    }
    return 0;
}

EventQueue event_queue_open(void) {
    SDL_InitSubSystem(SDL_INIT_TIMER);
    SDL_AddEventWatch(stamp, NULL);
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
    return (EventQueue){.collected = clock_now()};
}

void event_queue_close(EventQueue *queue) {
    event_queue_time_pads(queue, false);
    SDL_QuitSubSystem(SDL_INIT_TIMER);
    event_queue_clear(queue);
    SDL_EventState(SDL_SYSWMEVENT, SDL_DISABLE);
    SDL_DelEventWatch(stamp, NULL);
    free(queue->items);
    *queue = (EventQueue){0};
}

/* Leaves `at` alone when the stamp cannot be true. */
static bool read_stamp(const EventQueue *queue, const SDL_Event *event, Micros *at) {
    int64_t millis = clock_now() / MICROS_PER_MILLI;
    Uint32 age = (Uint32)millis - event->common.timestamp;
    Micros time = (millis - age) * MICROS_PER_MILLI + MICROS_PER_MILLI / 2;
    if (event->common.timestamp == NO_STAMP || time < queue->collected - DELIVERY_MAX) { return false; }
    *at = time;
    return true;
}

static bool comes_by_xinput(const SDL_Event *event) {
    return event->type == SDL_MOUSEMOTION || (event->type >= SDL_FINGERDOWN && event->type <= SDL_FINGERMOTION);
}

/* SDL queues a core X event before the events that it makes of it, and an XInput one after them: those are among the
 * items from `first` on. Nothing that came earlier can have happened later, so the window's events keep their order. */
static void date_by_x_event(EventQueue *queue, const SDL_SysWMmsg *message, int first, Micros at) {
    bool follows = message->msg.x11.event.type == GenericEvent, is_its_own = false;
    for (int index = 0; index < queue->count; index++) {
        TimedEvent *item = &queue->items[index];
        is_its_own = is_its_own || (follows && index >= first && comes_by_xinput(&item->event));
        if (!event_is_from_pad(&item->event)) { item->at = is_its_own ? at : MIN(item->at, at); }
    }
}

static unsigned keycode_of(const SDL_SysWMmsg *message) {
    const XEvent *event = &message->msg.x11.event;
    bool is_key = message->subsystem == SDL_SYSWM_X11 && (event->type == KeyPress || event->type == KeyRelease);
    return is_key ? event->xkey.keycode : 0;
}

/* With Escape and Caps Lock swapped, SDL reports both as the Caps Lock key meaning Escape. */
static void mend_swapped_escape(SDL_Event *event, unsigned keycode) {
    SDL_Keysym *key = &event->key.keysym;
    bool is_key = event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;
    if (is_key && keycode == ESCAPE_KEYCODE && key->scancode == SDL_SCANCODE_CAPSLOCK) { key->sym = SDLK_CAPSLOCK; }
}

void event_queue_collect(EventQueue *queue) {
    Micros now = clock_now(), window_time = (queue->collected + now) / 2;
    int after_x_event = 0;
    event_queue_clear(queue);
    unsigned keycode = 0;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type != SDL_SYSWMEVENT) {
            Micros at = window_time;
            if (event_is_from_pad(&event)) { read_stamp(queue, &event, &at); }
            mend_swapped_escape(&event, keycode);
            event_queue_add(queue, (TimedEvent){event, at});
            continue;
        }
        keycode = keycode_of(event.syswm.msg);
        if (read_stamp(queue, &event, &window_time)) {
            date_by_x_event(queue, event.syswm.msg, after_x_event, window_time);
            after_x_event = queue->count;
        }
    }
    event_queue_sort(queue); /* Pads are queued as they are polled, ahead of keys that were pressed before. */
    queue->collected = now;
}
