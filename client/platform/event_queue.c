/* What every system's events.c does with its queue. */
#include "core/basics.h"
#include "platform/events.h"

void event_queue_add(EventQueue *queue, TimedEvent item) {
    if (queue->count == queue->capacity) {
        queue->capacity = 2 * queue->capacity + 64;
        queue->items = reallocate(queue->items, (size_t)queue->capacity, sizeof item);
    }
    queue->items[queue->count++] = item;
}

/* Unlike qsort, this is stable. */
void event_queue_sort(EventQueue *queue) {
    for (int sorted = 1; sorted < queue->count; sorted++) {
        TimedEvent item = queue->items[sorted];
        int place = sorted;
        for (; place > 0 && queue->items[place - 1].at > item.at; place--) {
            queue->items[place] = queue->items[place - 1];
        }
        queue->items[place] = item;
    }
}

void event_queue_clear(EventQueue *queue) {
    for (; queue->count > 0; queue->count--) {
        const SDL_Event *event = &queue->items[queue->count - 1].event;
        if (event->type == SDL_TEXTEDITING_EXT) { SDL_free(event->editExt.text); }
        if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) { SDL_free(event->drop.file); }
    }
}
