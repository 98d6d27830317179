/* Reads a datagram before ENet does, and admits only what our own link sends. ENet takes much more, and trusts it:
 * a fragment makes it allocate what the sender claims, and a row of pings draws twice its size in answers. */
#pragma once

#include "link/link.h"

enum {
    PROBE_REQUEST_SIZE = 128,
    /* A request to connect is padded with zeroes to pay for three answers. */
    CONNECT_DATAGRAM_SIZE = 160,
    /* ENet would otherwise discard play messages whenever the round trip grows. */
    THROTTLE_INTERVAL = 5000,
    THROTTLE_ACCELERATION = 32,
    THROTTLE_DECELERATION = 0,
    STREAM_BACKLOG_MAX = 600,
};

extern const uint8_t PROBE_REQUEST[PROBE_REQUEST_SIZE];

bool probe_is_request(const uint8_t *data, size_t size);

typedef enum { DATAGRAM_REFUSED, DATAGRAM_PROBE, DATAGRAM_CONNECT, DATAGRAM_FOR_SLOT, DATAGRAM_PLAY } DatagramKind;

typedef struct {
    DatagramKind kind;
    int slot;            /* DATAGRAM_FOR_SLOT and DATAGRAM_PLAY. */
    uint32_t connect_id; /* DATAGRAM_CONNECT, as ENet holds it. */
} DatagramHead;

/* Checks a probe or a request to connect whole. What is for a slot must pass datagram_commands_are_ours too. */
DatagramHead datagram_classify(const uint8_t *data, size_t size);

/* A sealed play message needs nothing of ENet, so it may travel alone behind a header that only names the receiver's
 * slot. Returns the datagram's size. */
size_t datagram_write_play(uint8_t *data, int slot, const uint8_t *sealed, size_t size);

/* What one connection may receive. */
typedef struct {
    bool dialled;
    uint16_t delivered[CHANNEL_COUNT]; /* The low bits of how many reliable messages have been handed on. */
    uint16_t window;                   /* How far past those a message may be numbered: ENet keeps each early one. */
} ReceiveRules;

bool datagram_commands_are_ours(const uint8_t *data, size_t size, const ReceiveRules *rules);

/* Lowers the datagram size that a request to connect offers to DATAGRAM_SIZE_MAX. Both ends then keep to that. */
void datagram_limit_connect(uint8_t *data);

/* Whether it holds a command that awaits an acknowledgement. */
bool datagram_is_reliable(const uint8_t *data);

/* Whether it is worth sending on a stream in which `backlog` bytes wait. A play message would be stale on arrival,
 * and delay the next; a reliable one would only be sent again. */
static inline bool datagram_is_worth_queueing(const uint8_t *data, size_t backlog) {
    return backlog <= (datagram_is_reliable(data) ? LINK_WINDOW : STREAM_BACKLOG_MAX);
}

/* Sets the time that such a datagram's acknowledgement will echo. */
void datagram_set_time(uint8_t *data, uint32_t enet_time);
