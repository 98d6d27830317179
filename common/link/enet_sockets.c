/* ENet's socket layer, in place of its own unix.c or win32.c: datagrams come from a DatagramPort, through the filter,
 * and the time is the one that the link was last told. */
#include "link/enet_state.h"

#include <sodium.h>

enum {
    STRANGERS_FOR_EACH_GROUP = 32, /* Of a round's share for probes and requests, what a capped origin may take. */
    CAP_SPARE = 8,                 /* Connections past an origin's cap, which last just long enough to be told so. */
    UNCONFIRMED_WINDOW = 16,
};

static _Thread_local EnetTransport *selected;

void enet_sockets_select(EnetTransport *enet) { selected = enet; }

ENetAddress enet_caller_begin(EnetTransport *enet, size_t index, const NetPath *path) {
    EnetCaller *caller = &enet->callers[index];
    resend_copies_clear(&caller->copies);
    *caller = (EnetCaller){.owner = enet, .path = *path, .rules = {.window = UNCONFIRMED_WINDOW}, .since = enet->now};
    return (ENetAddress){.host = (enet_uint32)index};
}

static bool has_time_for_stranger(EnetTransport *enet, Origin origin) {
    if (address_cap_applies(enet->transport.cap, origin)) {
        uint32_t hash = 0;
        for (size_t at = 0; at < sizeof origin.network.bytes; at++) {
            hash = (hash + origin.network.bytes[at]) * UINT32_C(2654435761);
        }
        uint8_t *taken = &enet->round.strangers_taken[hash >> 24];
        if (*taken == STRANGERS_FOR_EACH_GROUP) { return false; }
        ++*taken;
    }
    return enet->round.strangers-- > 0;
}

/* The caller whose request this repeats, or a new one. False if there is no room, or its origin has enough. */
static bool find_caller(EnetTransport *enet, const NetPath *path, uint32_t connect_id, ENetAddress *address) {
    bool taken[ENET_PROTOCOL_MAXIMUM_PEER_ID + 1] = {0};
    int from_origin = 0;
    size_t in_use = 0;
    for (int slot = 0; slot < (int)enet->host->peerCount; slot++) {
        const ENetPeer *peer = &enet->host->peers[slot];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) { continue; }
        const NetPath *known = &enet_caller_of(enet, slot)->path;
        if (peer->connectID == connect_id && net_path_equal(known, path)) {
            *address = peer->address;
            return true;
        }
        taken[peer->address.host] = true;
        in_use++;
        from_origin += origin_equal(known->origin, path->origin);
    }
    AddressCap cap = enet->transport.cap;
    if (address_cap_applies(cap, path->origin) && from_origin >= cap.connections + CAP_SPARE) { return false; }
    size_t index = 0;
    while (taken[index]) { index++; }
    if (index == (size_t)enet->transport.slot_count) { return false; }
    enet_offer_slots(enet, in_use + 1);
    *address = enet_caller_begin(enet, index, path);
    return true;
}

static bool is_for_slot(const EnetTransport *enet, const Datagram *datagram, DatagramHead head, ENetAddress *address) {
    int slot = head.slot;
    if (slot >= enet->transport.slot_count || enet->host->peers[slot].state == ENET_PEER_STATE_DISCONNECTED) {
        return false;
    }
    const EnetCaller *caller = enet_caller_of(enet, slot);
    *address = enet->host->peers[slot].address;
    return net_path_equal(&caller->path, &datagram->path) &&
           (head.kind == DATAGRAM_PLAY || datagram_commands_are_ours(datagram->data, datagram->size, &caller->rules));
}

void enet_sockets_send(EnetTransport *enet, const NetPath *path, const uint8_t *data, size_t size) {
    enet->port->methods->send(enet->port, path, data, size);
    enet->transport.traffic.bytes_out += size;
}

/* Whether the datagram may go further. Answers a probe. */
static bool admit(EnetTransport *enet, const Datagram *datagram, DatagramHead head, ENetAddress *address) {
    if (head.kind == DATAGRAM_FOR_SLOT || head.kind == DATAGRAM_PLAY) {
        return is_for_slot(enet, datagram, head, address);
    }
    if (head.kind == DATAGRAM_REFUSED || !enet->listens || !has_time_for_stranger(enet, datagram->path.origin)) {
        return false;
    }
    if (head.kind == DATAGRAM_CONNECT) { return find_caller(enet, &datagram->path, head.connect_id, address); }
    if (enet->probe_answer_size > 0) {
        enet_sockets_send(enet, &datagram->path, enet->probe_answer, enet->probe_answer_size);
    }
    return false;
}

void enet_sockets_read(EnetTransport *enet) {
    PollRound *round = &enet->round;
    Datagram *datagram = &enet->for_enet.datagram;
    while (!enet->for_enet.waits && !play_inbox_is_full(&enet->inbox) && !round->drained && round->datagrams > 0) {
        round->drained = !enet->port->methods->receive(enet->port, datagram);
        if (round->drained) { break; }
        round->datagrams--;
        enet->transport.traffic.bytes_in += datagram->size;
        DatagramHead head = datagram_classify(datagram->data, datagram->size);
        bool is_admitted = admit(enet, datagram, head, &enet->for_enet.from);
        enet->transport.is_calm &= is_admitted && head.kind == DATAGRAM_PLAY;
        if (!is_admitted) { continue; }
        enet->callers[enet->for_enet.from.host].credit += datagram->size;
        enet->for_enet.kind = head.kind;
        enet->for_enet.waits = head.kind != DATAGRAM_PLAY;
        if (head.kind == DATAGRAM_PLAY) {
            play_inbox_add(&enet->inbox, head.slot, datagram->data + PLAY_HEADER_SIZE,
                           datagram->size - PLAY_HEADER_SIZE);
        }
    }
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, readability-non-const-parameter): as in enet.h. */

int enet_socket_receive(ENetSocket socket, ENetAddress *from, ENetBuffer *parts, size_t count) {
    (void)socket, (void)count;
    EnetTransport *enet = selected;
    enet_sockets_read(enet);
    if (!enet->for_enet.waits) { return 0; }
    enet->for_enet.waits = false;
    *from = enet->for_enet.from;
    memcpy(parts->data, enet->for_enet.datagram.data, enet->for_enet.datagram.size);
    if (enet->for_enet.kind == DATAGRAM_CONNECT) { datagram_limit_connect(parts->data); }
    return (int)enet->for_enet.datagram.size;
}

/* Never fails: told of a failure, ENet would skip all later peers. */
int enet_socket_send(ENetSocket socket, const ENetAddress *to, const ENetBuffer *parts, size_t count) {
    (void)socket;
    EnetTransport *enet = selected;
    EnetCaller *caller = &enet->callers[to->host];
    uint8_t data[DATAGRAM_SIZE_MAX];
    size_t size = 0;
    for (size_t index = 0; index < count; size += parts[index++].dataLength) {
        if (parts[index].dataLength > sizeof data - size) { return 0; }
        memcpy(data + size, parts[index].data, parts[index].dataLength);
    }
    if (!enet->listens && datagram_classify(data, size).kind == DATAGRAM_CONNECT) {
        memset(data + size, 0, CONNECT_DATAGRAM_SIZE - size);
        size = CONNECT_DATAGRAM_SIZE;
    }
    if (!caller->confirmed) {
        if (size > caller->credit) { return 0; }
        caller->credit -= size;
    } else if (caller->backlog > 0 && datagram_is_reliable(data)) {
        resend_copies_add(&caller->copies, data, size, enet->now);
    }
    enet_sockets_send(enet, &caller->path, data, size);
    return (int)size;
}

/* ENet takes 0 for "never". */
enet_uint32 enet_time_get(void) { return (enet_uint32)((selected->now - selected->epoch) / MICROS_PER_MILLI + 1); }

enet_uint32 enet_host_random_seed(void) { return randombytes_random(); }

/* The port is open already, and does its own waiting, so ENet's remaining calls have nothing to do. */

int enet_initialize(void) { return 0; }
void enet_socket_destroy(ENetSocket socket) { (void)socket; }
ENetSocket enet_socket_create(ENetSocketType type) { return (void)type, 0; }
int enet_socket_bind(ENetSocket socket, const ENetAddress *address) { return (void)socket, (void)address, 0; }
int enet_socket_get_address(ENetSocket socket, ENetAddress *address) { return (void)socket, (void)address, -1; }

int enet_socket_set_option(ENetSocket socket, ENetSocketOption option, int value) {
    return (void)socket, (void)option, (void)value, 0;
}

int enet_socket_wait(ENetSocket socket, enet_uint32 *condition, enet_uint32 timeout) {
    *condition = ENET_SOCKET_WAIT_NONE;
    return (void)socket, (void)timeout, 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name, readability-non-const-parameter) */
