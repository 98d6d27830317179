/* The sealed link: whole messages between a server and its clients, over a DatagramPort or in memory.
 * One thread owns a Link. Nothing here reads a clock or blocks, but link_wait. */
#pragma once

#include "core/error.h"
#include "core/tick.h"
#include "link/datagram_port.h"
#include "link/disconnect_reason.h"
#include "link/keys.h"

enum {
    PROTOCOL_VERSION = 2,
    DEFAULT_PORT = 7460,
    MESSAGE_SIZE_MAX = 1100, /* So that no UDP payload exceeds 1200. */
    LINK_PEERS_MAX = 4000,   /* ENet has 4095 slots, and some must be spare. */
};

typedef enum {
    CHANNEL_PLAY = 0,    /* May be lost or reordered; never arrives twice. */
    CHANNEL_CONTROL = 1, /* Reliable and ordered. */
    CHANNEL_BULK = 2,    /* The same; holds up no other while the backlog is within LINK_BULK_WINDOW. */
    CHANNEL_COUNT
} Channel;

/* Below the listener's `peers_max`, and 0 on a link that dialled. Free for reuse once closed. */
typedef int PeerId;

typedef enum { LINK_OPENED, LINK_MESSAGE, LINK_CLOSED } LinkEventKind;

typedef struct {
    LinkEventKind kind;
    PeerId peer;
    SessionId session;    /* LINK_OPENED, which comes once the handshake is done. */
    Origin origin;        /* LINK_OPENED. */
    PublicKey server_key; /* LINK_OPENED, on a link that dialled. */
    Channel channel;      /* LINK_MESSAGE. The bytes last until the next poll. */
    const uint8_t *data;
    size_t size;
    DisconnectReason reason; /* LINK_CLOSED. A dial that fails ends so too, without having opened. */
    uint32_t their_version;  /* With DISCONNECT_WRONG_VERSION. */
} LinkEvent;

typedef struct Link Link;

/* Each takes ownership of `port`. A link that dials holds one connection at a time, and is not yet dialled. */
Link *link_listen_on(DatagramPort *port, int peers_max, const ServerKey *key);
Link *link_create_on(DatagramPort *port);

/* One that dials over UDP. NULL on failure. */
Link *link_create_udp(Error *error);

/* What a listener on a port answers a probe with: no more than a probe's size. Until then it answers none. */
void link_set_probe_answer(Link *link, const uint8_t *data, size_t size);

/* Readies a listener for the open internet. It rations key exchanges, and an origin a little past `cap`,
 * counting connections half made, gets no answer. The owner tells those just past it why they cannot stay. */
void link_guard(Link *link, AddressCap cap);

/* Tells each open peer that this end left, without waiting. */
void link_destroy(Link *link);

/* Connects, dropping any earlier connection. Gives up after 5 s of polling without an answer. */
void link_dial(Link *link, Address server, Micros now);

/* The next event, or false when there is none for now: call it until then. Even a flood lets that loop end.
 * Polling keeps connections alive; one that is silent for LINK_SILENCE_MAX is lost. */
#define LINK_SILENCE_MAX (12 * MICROS_PER_SECOND)
bool link_poll(Link *link, Micros now, LinkEvent *event);

/* Queues a message of 1 to MESSAGE_SIZE_MAX bytes; does nothing if the peer is not open.
 * A peer that lets too many pile up is closed, with an event at the next poll. */
void link_send(Link *link, PeerId peer, Channel channel, const uint8_t *data, size_t size);

/* Sends what is queued. */
void link_flush(Link *link, Micros now);

/* Ends the connection after its queued reliable messages, and tells the peer why. No event follows here. */
void link_close(Link *link, PeerId peer, DisconnectReason reason);

/* Reliable bytes that the peer has not acknowledged, for pacing bulk data. Stay below LINK_BACKLOG_MAX. */
enum { LINK_WINDOW = 48 << 10, LINK_BULK_WINDOW = 192 << 10, LINK_BACKLOG_MAX = 256 << 10 };
size_t link_backlog(const Link *link, PeerId peer);

/* UDP payload bytes so far, headers and sealing included. */
typedef struct {
    uint64_t bytes_in, bytes_out;
    uint64_t play_sent_here, play_received; /* Messages on CHANNEL_PLAY; the first by the senders' numbering. */
    uint64_t turned_away;                   /* Connections that found the link full. */
} LinkTraffic;
LinkTraffic link_traffic(const Link *link);

Address link_address(const Link *link);

/* Whether there is no connection, not even one half made or half closed, so that only a datagram can bring work. */
bool link_is_idle(const Link *link);

/* Whether the last round of polling read nothing but play messages: no handshake, acknowledgement, probe or junk. */
bool link_is_calm(const Link *link);

/* Blocks until a datagram or a signal arrives, or for at most `timeout`. */
void link_wait(Link *link, Micros timeout);
