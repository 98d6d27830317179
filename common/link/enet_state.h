/* The inside of the transport over ENet, shared by enet_transport.c and enet_sockets.c. */
#pragma once

#include "link/datagram_filter.h"
#include "link/resend_copies.h"
#include "link/transport.h"

#include <enet/enet.h>

enum { ORIGIN_GROUPS = 256 };

/* What is known of one ENet peer. ENet only copies and compares addresses, so its 32-bit host is an index of these. */
typedef struct {
    NetPath path;
    ReceiveRules rules;
    /* Until the caller has shown that the address is theirs, no more bytes go to it than have come from it. */
    bool confirmed;
    size_t credit;
    Micros since;
    size_t backlog;
    ResendCopies copies;
} EnetCaller;

/* What one round of polling may still read, so that it ends even in a flood. */
typedef struct {
    bool open, drained;
    int datagrams, strangers;
    uint8_t strangers_taken[ORIGIN_GROUPS];
} PollRound;

typedef struct {
    Transport transport;
    DatagramPort *port;
    ENetHost *host;
    bool listens;
    EnetCaller *callers; /* As many as slots. */
    Micros epoch, now, next_upkeep;
    PollRound round;
    ENetPacket *delivered;
    uint8_t probe_answer[PROBE_REQUEST_SIZE];
    size_t probe_answer_size;
} EnetTransport;

/* ENet's socket and clock functions take no pointer of ours. Call this before each use of ENet. */
void enet_sockets_select(EnetTransport *enet);

/* Forgets whoever had that place, and returns what ENet is to know the new caller by. */
ENetAddress enet_caller_begin(EnetTransport *enet, size_t index, const NetPath *path);

static inline EnetCaller *enet_caller_of(const EnetTransport *enet, int slot) {
    return &enet->callers[enet->host->peers[slot].address.host];
}
