/* What a bad network does to datagrams. */
#pragma once

#include "core/basics.h"
#include "core/random.h"
#include "core/tick.h"

typedef struct {
    Micros round_trip; /* Half is added each way. */
    Micros jitter;     /* Plus or minus, each way, so datagrams overtake each other. */
    float loss;        /* A share, each way. */
    float duplicates;  /* A share, each way. */
    Micros outage;     /* A blackout of this length, both ways, every 10 s. */
} Faults;

/* The way between one client and its server. Blackouts end each 10 s, counted from its first datagram. */
typedef struct {
    Faults faults;
    Random random;
    bool used;
    Micros first_used;
} FaultyPath;

/* A datagram on its way. Released with free(). */
typedef struct {
    Micros due;
    uint64_t serial;
    size_t size;
    uint8_t data[];
} Delayed;

/* Datagrams in order of arrival. Zero is an empty queue. */
typedef struct {
    Delayed **heap;
    size_t count, capacity;
    uint64_t serial;
} DelayQueue;

/* Puts none, one or two copies of the bytes in `queue`, as the faults decide. */
void faulty_path_carry(FaultyPath *path, DelayQueue *queue, const void *data, size_t size, Micros now);

/* The earliest datagram that has arrived by `now`, or NULL. The caller frees it. */
Delayed *delay_queue_take(DelayQueue *queue, Micros now);

/* INT64_MAX when the queue is empty. */
Micros delay_queue_next_due(const DelayQueue *queue);

void delay_queue_clear(DelayQueue *queue);
