#include "link/faults.h"

#include <stdlib.h>
#include <string.h>

#define OUTAGE_PERIOD (10 * MICROS_PER_SECOND)

static bool arrives_before(const Delayed *a, const Delayed *b) {
    return a->due != b->due ? a->due < b->due : a->serial < b->serial;
}

static void push(DelayQueue *queue, const void *data, size_t size, Micros due) {
    if (queue->count == queue->capacity) {
        queue->capacity = MAX(16, 2 * queue->capacity);
        queue->heap = reallocate(queue->heap, queue->capacity, sizeof(Delayed *));
    }
    Delayed *datagram = reallocate(NULL, 1, sizeof(Delayed) + size);
    *datagram = (Delayed){.due = due, .serial = queue->serial++, .size = size};
    memcpy(datagram->data, data, size);

    size_t at = queue->count++;
    for (; at > 0 && arrives_before(datagram, queue->heap[(at - 1) / 2]); at = (at - 1) / 2) {
        queue->heap[at] = queue->heap[(at - 1) / 2];
    }
    queue->heap[at] = datagram;
}

Delayed *delay_queue_take(DelayQueue *queue, Micros now) {
    if (queue->count == 0 || queue->heap[0]->due > now) { return NULL; }
    Delayed *first = queue->heap[0];
    Delayed *last = queue->heap[--queue->count];
    size_t at = 0;
    for (size_t child = 1; child < queue->count; at = child, child = 2 * at + 1) {
        if (child + 1 < queue->count && arrives_before(queue->heap[child + 1], queue->heap[child])) { child++; }
        if (!arrives_before(queue->heap[child], last)) { break; }
        queue->heap[at] = queue->heap[child];
    }
    queue->heap[at] = last;
    return first;
}

Micros delay_queue_next_due(const DelayQueue *queue) { return queue->count > 0 ? queue->heap[0]->due : INT64_MAX; }

void delay_queue_clear(DelayQueue *queue) {
    for (size_t i = 0; i < queue->count; i++) { free(queue->heap[i]); }
    free(queue->heap);
    *queue = (DelayQueue){0};
}

static Micros draw_delay(FaultyPath *path) {
    Micros jitter = path->faults.jitter;
    Micros offset = (Micros)random_below(&path->random, (uint32_t)(2 * jitter + 1)) - jitter;
    return MAX(0, path->faults.round_trip / 2 + offset);
}

void faulty_path_carry(FaultyPath *path, DelayQueue *queue, const void *data, size_t size, Micros now) {
    if (!path->used) {
        path->used = true;
        path->first_used = now;
    }
    bool blacked_out = (now - path->first_used) % OUTAGE_PERIOD >= OUTAGE_PERIOD - path->faults.outage;
    if (blacked_out || random_chance(&path->random, path->faults.loss)) { return; }
    push(queue, data, size, now + draw_delay(path));
    if (random_chance(&path->random, path->faults.duplicates)) { push(queue, data, size, now + draw_delay(path)); }
}
