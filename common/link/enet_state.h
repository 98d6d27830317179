/* The inside of the transport over ENet, shared by enet_transport.c and enet_sockets.c. */
#pragma once

#include "link/datagram_filter.h"
#include "link/play_inbox.h"
#include "link/resend_copies.h"
#include "link/transport.h"

#include <enet/enet.h>

enum { ORIGIN_GROUPS = 256 };

typedef struct EnetTransport EnetTransport;

/* What is known of one ENet peer. ENet only copies and compares addresses, so its 32-bit host is an index of these. */
typedef struct {
    EnetTransport *owner;
    NetPath path;
    ReceiveRules rules;
    /* Until the caller has shown that the address is theirs, no more bytes go to it than have come from it. */
    bool confirmed;
    size_t credit;
    bool has_keys;      /* The handshake is over, and with it the need to be understood by other versions. */
    uint64_t due_flush; /* The flush that will send what ENet was last given for it. */
    Micros since;
    size_t backlog;
    ResendCopies copies;
} EnetCaller;

/* What one round of polling may still read, so that it ends even in a flood. */
typedef struct {
    bool open, drained, owes_pass;
    int datagrams, strangers;
    uint8_t strangers_taken[ORIGIN_GROUPS];
} PollRound;

struct EnetTransport {
    Transport transport;
    DatagramPort *port;
    ENetHost *host;
    bool listens;
    EnetCaller *callers; /* As many as slots. */
    Micros epoch, now, next_upkeep;
    PollRound round;
    struct {
        bool waits;
        ENetAddress from;
        Datagram datagram;
        DatagramKind kind;
    } for_enet; /* The port is not read further until ENet has taken it. */
    PlayInbox inbox;
    size_t backlog;              /* Of all callers. */
    uint64_t flushes, due_flush; /* How many there have been, and the latest that any caller waits for. */
    ENetPacket *delivered;
    uint8_t probe_answer[PROBE_REQUEST_SIZE];
    size_t probe_answer_size;
};

/* ENet's socket and clock functions take no pointer of ours. Call this before each use of ENet. */
void enet_sockets_select(EnetTransport *enet);

/* Reads the port until a datagram waits for ENet, the inbox is full or the round is over. */
void enet_sockets_read(EnetTransport *enet);

void enet_sockets_send(EnetTransport *enet, const NetPath *path, const uint8_t *data, size_t size);

/* Lets ENet use at least so many slots. */
void enet_offer_slots(EnetTransport *enet, size_t count);

/* Forgets whoever had that place, and returns what ENet is to know the new caller by. */
ENetAddress enet_caller_begin(EnetTransport *enet, size_t index, const NetPath *path);

static inline EnetCaller *enet_caller_of(const EnetTransport *enet, int slot) {
    return &enet->callers[enet->host->peers[slot].address.host];
}
