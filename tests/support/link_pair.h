/* A listening link and a dialling one on a simulated clock, and what each has been told. */
#pragma once

#include "link/fault_proxy.h"
#include "link/memory_network.h"

typedef enum { OVER_MEMORY, OVER_UDP } Carrier;

enum { NUMBERS_MAX = 4096 };

typedef struct {
    Link *link;
    bool frozen; /* It is not polled. */
    int opened, closed;
    LinkEvent opening, closing;
    int count[CHANNEL_COUNT];
    uint32_t numbers[CHANNEL_COUNT][NUMBERS_MAX]; /* Of the first messages, in order of arrival. */
} LinkEnd;

typedef struct {
    Carrier carrier;
    MemoryNetwork *network;
    FaultProxy *proxy;
    ServerKey key;
    Micros now;
    LinkEnd server, client;
} LinkPair;

/* Over UDP the client goes through a relay. The server has room for two peers. */
LinkPair *link_pair_create(Carrier carrier, Faults faults, uint64_t seed);
void link_pair_destroy(LinkPair *pair);

void link_pair_dial(LinkPair *pair);
void link_pair_set_faults(LinkPair *pair, Faults faults);

/* Dials, and runs until both ends are open. */
void link_pair_open(LinkPair *pair);

/* Flushes and polls both ends once a tick. */
void link_pair_run(LinkPair *pair, Micros span);

/* Takes in every event, and checks that each message is as link_end_send made it. */
void link_end_poll(LinkEnd *end, Micros now);

/* Sends `size` bytes (at least 4) that follow from `number` to the peer that opened last. */
void link_end_send(LinkEnd *end, Channel channel, uint32_t number, size_t size);
