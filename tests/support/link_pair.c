#include "support/link_pair.h"

#include "support/test.h"
#include "support/udp_link.h"

#include <stdlib.h>
#include <string.h>

LinkPair *link_pair_create(Carrier carrier, Faults faults, uint64_t seed) {
    LinkPair *pair = allocate(1, sizeof *pair);
    pair->carrier = carrier;
    pair->key = server_key_generate();
    if (carrier == OVER_MEMORY) {
        pair->network = memory_network_create(seed);
        pair->server.link = link_listen_memory(pair->network, 2, &pair->key);
        pair->client.link = link_create_memory(pair->network, faults);
        return pair;
    }
    Error error;
    pair->server.link = link_listen_udp((Address){.host = IP_V4_LOOPBACK}, 2, &pair->key, &error);
    pair->client.link = link_create_udp(&error);
    assert_true(pair->server.link && pair->client.link);
    pair->proxy = fault_proxy_create(link_address(pair->server.link), faults, seed, &error);
    assert_non_null(pair->proxy);
    return pair;
}

void link_pair_destroy(LinkPair *pair) {
    link_destroy(pair->client.link);
    fault_proxy_destroy(pair->proxy);
    link_destroy(pair->server.link);
    memory_network_destroy(pair->network);
    free(pair);
}

void link_pair_dial(LinkPair *pair) {
    link_dial(pair->client.link, pair->proxy ? fault_proxy_address(pair->proxy) : (Address){0}, pair->now);
}

void link_pair_set_faults(LinkPair *pair, Faults faults) {
    if (pair->proxy) {
        fault_proxy_set_faults(pair->proxy, faults);
    } else {
        link_set_memory_faults(pair->client.link, faults);
    }
}

void link_pair_open(LinkPair *pair) {
    int opened = pair->server.opened;
    link_pair_dial(pair);
    for (Tick tick = 0; tick < 10 * TICKS_PER_SECOND && pair->server.opened == opened; tick++) {
        link_pair_run(pair, micros_of(1));
    }
    assert_int_equal(pair->server.opened, opened + 1);
}

void link_pair_run(LinkPair *pair, Micros span) {
    LinkEnd *ends[] = {&pair->server, &pair->client};
    for (Micros until = pair->now + span; pair->now < until;) {
        pair->now += micros_of(1);
        for (size_t i = 0; i < COUNT_OF(ends); i++) {
            if (pair->proxy) { fault_proxy_pump(pair->proxy, pair->now); }
            if (!ends[i]->link || ends[i]->frozen) { continue; }
            link_end_poll(ends[i], pair->now);
            link_flush(ends[i]->link, pair->now);
        }
        if (pair->proxy) { fault_proxy_pump(pair->proxy, pair->now); }
    }
}

static void fill(uint8_t *data, size_t size, uint32_t number) {
    memset(data, (uint8_t)number, size);
    memcpy(data, &number, sizeof number);
}

static void note_message(LinkEnd *end, const LinkEvent *event) {
    uint32_t number;
    uint8_t expected[MESSAGE_SIZE_MAX];
    assert_true(end->opened > end->closed);
    assert_in_range(event->size, sizeof number, MESSAGE_SIZE_MAX);
    memcpy(&number, event->data, sizeof number);
    fill(expected, event->size, number);
    assert_memory_equal(event->data, expected, event->size);
    int index = end->count[event->channel]++;
    if (index < NUMBERS_MAX) { end->numbers[event->channel][index] = number; }
}

void link_end_poll(LinkEnd *end, Micros now) {
    for (LinkEvent event; link_poll(end->link, now, &event);) {
        if (event.kind == LINK_MESSAGE) {
            note_message(end, &event);
        } else if (event.kind == LINK_OPENED) {
            end->opened++;
            end->opening = event;
        } else {
            end->closed++;
            end->closing = event;
        }
    }
}

void link_end_send(LinkEnd *end, Channel channel, uint32_t number, size_t size) {
    uint8_t data[MESSAGE_SIZE_MAX];
    fill(data, size, number);
    link_send(end->link, end->opening.peer, channel, data, size);
}
