#include "input/inbox.h"

#include "core/basics.h"
#include "platform/clock.h"

#include <SDL_syswm.h>
#include <X11/extensions/XInput2.h>

/* A stamp is the low 32 bits of the monotonic clock's milliseconds, which is what a local X server counts. */
enum { NO_STAMP = 0 };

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

Inbox inbox_open(void) {
    SDL_AddEventWatch(stamp, NULL);
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
    return (Inbox){.collected = clock_now()};
}

void inbox_close(Inbox *inbox) {
    SDL_EventState(SDL_SYSWMEVENT, SDL_DISABLE);
    SDL_DelEventWatch(stamp, NULL);
    free(inbox->items);
    *inbox = (Inbox){0};
}

/* Leaves `at` alone when the stamp cannot be true. */
static bool read_stamp(const Inbox *inbox, const SDL_Event *event, Micros *at) {
    int64_t millis = clock_now() / MICROS_PER_MILLI;
    Uint32 age = (Uint32)millis - event->common.timestamp;
    Micros time = (millis - age) * MICROS_PER_MILLI + MICROS_PER_MILLI / 2;
    if (event->common.timestamp == NO_STAMP || time < inbox->collected - DELIVERY_MAX) { return false; }
    *at = time;
    return true;
}

static bool comes_by_xinput(const SDL_Event *event) {
    return event->type == SDL_MOUSEMOTION || (event->type >= SDL_FINGERDOWN && event->type <= SDL_FINGERMOTION);
}

/* SDL queues a core X event before the events that it makes of it, and an XInput one after them: those are among the
 * items from `first` on. Nothing that came earlier can have happened later, so the window's events keep their order. */
static void date_by_x_event(Inbox *inbox, const SDL_SysWMmsg *message, int first, Micros at) {
    bool follows = message->msg.x11.event.type == GenericEvent, is_its_own = false;
    for (int index = 0; index < inbox->count; index++) {
        Arrival *item = &inbox->items[index];
        is_its_own = is_its_own || (follows && index >= first && comes_by_xinput(&item->event));
        if (!event_is_from_pad(&item->event)) { item->at = is_its_own ? at : MIN(item->at, at); }
    }
}

static void add(Inbox *inbox, Arrival arrival) {
    if (inbox->count == inbox->capacity) {
        inbox->capacity = 2 * inbox->capacity + 64;
        inbox->items = reallocate(inbox->items, (size_t)inbox->capacity, sizeof arrival);
    }
    inbox->items[inbox->count++] = arrival;
}

/* Pads are queued as they are polled, ahead of keys that were pressed before. Unlike qsort, this is stable. */
static void sort(Inbox *inbox) {
    for (int sorted = 1; sorted < inbox->count; sorted++) {
        Arrival item = inbox->items[sorted];
        int place = sorted;
        for (; place > 0 && inbox->items[place - 1].at > item.at; place--) {
            inbox->items[place] = inbox->items[place - 1];
        }
        inbox->items[place] = item;
    }
}

void inbox_collect(Inbox *inbox) {
    Micros now = clock_now(), window_time = (inbox->collected + now) / 2;
    int after_x_event = inbox->count = 0;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type != SDL_SYSWMEVENT) {
            Micros at = window_time;
            if (event_is_from_pad(&event)) { read_stamp(inbox, &event, &at); }
            add(inbox, (Arrival){event, at});
        } else if (read_stamp(inbox, &event, &window_time)) {
            date_by_x_event(inbox, event.syswm.msg, after_x_event, window_time);
            after_x_event = inbox->count;
        }
    }
    sort(inbox);
    inbox->collected = now;
}
