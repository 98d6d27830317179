/* The sealed link: whole messages between a server and its clients, over UDP or in memory.
 * One thread owns a Link. Nothing here reads a clock or blocks, but link_wait. */
#pragma once

#include "core/error.h"
#include "core/tick.h"
#include "link/address_cap.h"

enum {
    PROTOCOL_VERSION = 1,
    DEFAULT_PORT = 7460,
    MESSAGE_SIZE_MAX = 1100, /* So that no UDP payload exceeds 1200. */
    LINK_PEERS_MAX = 4000,   /* ENet has 4095 slots, and some must be spare. */
};

typedef enum {
    CHANNEL_PLAY,    /* May be lost or reordered; never arrives twice. */
    CHANNEL_CONTROL, /* Reliable and ordered. */
    CHANNEL_BULK,    /* The same; holds up no other while the backlog is within LINK_WINDOW. */
    CHANNEL_COUNT
} Channel;

/* IPv4, both in host byte order. */
typedef struct {
    uint32_t host;
    uint16_t port;
} Address;

typedef struct {
    uint8_t bytes[32];
} PublicKey;

typedef struct {
    PublicKey public_key;
    uint8_t secret[32];
} ServerKey;

ServerKey server_key_generate(void);
ServerKey server_key_from_secret(const uint8_t secret[32]);

/* Why a connection ended. These travel, so each keeps its number. */
typedef enum {
    DISCONNECT_LOST,
    DISCONNECT_NO_ANSWER,
    DISCONNECT_WRONG_VERSION,
    DISCONNECT_LEFT,
    DISCONNECT_BAD_MESSAGE,
    DISCONNECT_TOO_SLOW,
    DISCONNECT_SERVER_FULL,
    DISCONNECT_SERVER_STOPPING,
    DISCONNECT_ROOM_FULL,
    DISCONNECT_NO_SUCH_ROOM,
    DISCONNECT_NO_SUCH_LEVEL,
    DISCONNECT_WRONG_PASSWORD,
    DISCONNECT_TOO_MANY,
    DISCONNECT_KICKED,
    DISCONNECT_BANNED,
    DISCONNECT_REPLACED,
    DISCONNECT_REASON_COUNT
} DisconnectReason;

/* Below the listener's `peers_max`, and 0 on a link that dialled. Free for reuse once closed. */
typedef int PeerId;

typedef enum { LINK_OPENED, LINK_MESSAGE, LINK_CLOSED } LinkEventKind;

typedef struct {
    LinkEventKind kind;
    PeerId peer;
    Address address;      /* LINK_OPENED, which comes once the handshake is done. */
    PublicKey server_key; /* LINK_OPENED, on a link that dialled. */
    Channel channel;      /* LINK_MESSAGE. The bytes last until the next poll. */
    const uint8_t *data;
    size_t size;
    DisconnectReason reason; /* LINK_CLOSED. A dial that fails ends so too, without having opened. */
    uint32_t their_version;  /* With DISCONNECT_WRONG_VERSION. */
} LinkEvent;

typedef struct Link Link;

/* Port 0 picks a free one. NULL on failure. */
Link *link_listen_udp(Address bind, int peers_max, const ServerKey *key, Error *error);

/* Readies a UDP listener for the open internet. It rations key exchanges, and an address a little past `cap`,
 * counting connections half made, gets no answer. The owner tells those just past it why they cannot stay. */
void link_guard(Link *link, AddressCap cap);

/* A link for one connection at a time, not yet dialled. NULL on failure. */
Link *link_create_udp(Error *error);

/* Tells each open peer that this end left, without waiting. */
void link_destroy(Link *link);

/* Connects, dropping any earlier connection. Gives up after 5 s without an answer. */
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
enum { LINK_WINDOW = 48 << 10, LINK_BACKLOG_MAX = 256 << 10 };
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

/* Blocks until a datagram or a signal arrives, or for at most `timeout`. */
void link_wait(Link *link, Micros timeout);
