/* What carries a Link's bytes: connections in numbered slots, each with the three channels.
 * A transport trusts nobody and never gives up on a connection that it has reported: the link decides that. */
#pragma once

#include "link/link.h"

/* No resend waits longer, so that reliable messages flow again soon after a blackout. */
#define RESEND_DELAY_MAX MICROS_PER_SECOND

/* The bytes before a play message that travels alone. */
enum { PLAY_HEADER_SIZE = 2 };

typedef enum { TRANSPORT_CONNECTED, TRANSPORT_RECEIVED, TRANSPORT_DISCONNECTED } TransportEventKind;

typedef struct {
    TransportEventKind kind;
    int slot;
    Origin origin;       /* TRANSPORT_CONNECTED. */
    Channel channel;     /* TRANSPORT_RECEIVED. */
    const uint8_t *data; /* Lasts until the next `receive`. */
    size_t size;
    uint32_t reason; /* TRANSPORT_DISCONNECTED: what the other end said, unchecked. */
} TransportEvent;

typedef struct Transport Transport;

typedef struct {
    void (*dial)(Transport *transport, Address server, Micros now); /* In slot 0, which must be free. */
    bool (*receive)(Transport *transport, Micros now, TransportEvent *event);
    /* The other end has shown that it is where it claims to be. Until then it may be given little, and sent less. */
    void (*confirm)(Transport *transport, int slot);
    void (*send)(Transport *transport, int slot, Channel channel, const uint8_t *data, size_t size);
    void (*flush)(Transport *transport, Micros now);
    /* Says goodbye reliably, after what is queued. TRANSPORT_DISCONNECTED follows if the other end answers. */
    void (*close)(Transport *transport, int slot, DisconnectReason reason);
    /* Says goodbye once and frees the slot, with no event. */
    void (*drop)(Transport *transport, int slot, DisconnectReason reason, Micros now);
    size_t (*backlog)(const Transport *transport, int slot);
    bool (*is_idle)(const Transport *transport);
    void (*wait)(Transport *transport, Micros timeout);
    void (*destroy)(Transport *transport);
} TransportMethods;

/* The first member of each kind of transport. */
struct Transport {
    const TransportMethods *methods;
    int slot_count;
    Address address;
    LinkTraffic traffic;
    AddressCap cap;
    bool is_calm; /* As in link_is_calm. */
};

/* A listener has spare slots, for connections half made or half closed, and to tell a client that it is full. */
static inline int transport_slots_for(int peers_max) { return peers_max + 16 + peers_max / 16; }

/* Takes ownership of `transport`. With a key the link listens; with NULL it dials. */
Link *link_create(Transport *transport, int peers_max, const ServerKey *key);
Transport *link_transport(Link *link);
