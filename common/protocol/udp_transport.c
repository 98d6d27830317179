/* The transport over ENet. Its pings and timeouts are off: they follow the wall clock, and the link has its own. */
#include "link/seal.h"
#include "link/transport.h"
#include "protocol/probe.h"
#include "protocol/return_path.h"
#include "protocol/udp.h"

#include <assert.h>
#include <enet/enet.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HALF_OPEN_MAX (3 * MICROS_PER_SECOND)
#define UPKEEP_INTERVAL (250 * MICROS_PER_MILLI)

enum {
    DATAGRAM_SIZE_MAX = 1200,
    NEVER_MS = 12 * 60 * 60 * 1000, /* ENet reads spans of a day and more as negative. */
    LISTENER_BUFFER_SIZE = 4 << 20,
    /* What may wait behind one lost reliable message. Only servers send in bulk. */
    LISTENER_WAITING_MAX = 64 << 10,
    DIALLER_WAITING_MAX = 16 << 20,
    /* One round of polling reads so many datagrams, and two more for each slot. A pass over the slots counts as
     * PASS_COST of them. Probes and requests to connect cost far more than others, so they have a share. */
    ROUND_DATAGRAMS = 1024,
    PASS_COST = 64,
    ROUND_STRANGERS = RETURN_PATH_REQUESTS,
    /* Of that share, what a capped address may take. Addresses are counted in groups, by a hash. */
    ROUND_STRANGERS_PER_GROUP = 32,
    GROUP_BITS = 8,
    CAP_SPARE = 8, /* Connections past an address's cap, which last just long enough to be told so. */
};

typedef struct {
    size_t backlog;
    uint32_t half_open_id; /* The attempt to connect that was first seen at `half_open_since`. */
    Micros half_open_since;
} Slot;

typedef struct {
    Transport transport;
    ENetHost *host;
    ReturnPaths *paths; /* NULL for a link that dials, which admits nobody. */
    Slot *slots;
    ENetPacket *delivered;
    bool in_round;
    int datagrams_left, strangers_left;
    uint8_t strangers_by_group[1 << GROUP_BITS];
    Micros next_upkeep;
    bool has_status;
    ServerStatus status;
} UdpTransport;

/* ENet's `intercept` takes no pointer of ours. */
static _Thread_local UdpTransport *serviced;

static Address address_of(ENetAddress address) { return (Address){ENET_NET_TO_HOST_32(address.host), address.port}; }

static bool admits_stranger(UdpTransport *udp, uint32_t from) {
    AddressCap cap = udp->transport.cap;
    bool capped = address_cap_applies(cap, from);
    if (capped) {
        uint8_t *taken = &udp->strangers_by_group[from * UINT32_C(2654435761) >> (32 - GROUP_BITS)];
        if (*taken == ROUND_STRANGERS_PER_GROUP) { return false; }
        ++*taken;
    }
    /* ENet reads this as it takes the request, and counts half-open connections too. */
    if (cap.connections > 0) {
        udp->host->duplicatePeers = (size_t)(capped ? cap.connections + CAP_SPARE : udp->transport.slot_count);
    }
    return udp->strangers_left-- > 0;
}

/* Returns 1 for a datagram that ENet must not see. */
static int screen_datagram(ENetHost *host, ENetEvent *event) {
    (void)event;
    const uint8_t *data = host->receivedData;
    serviced->datagrams_left--;
    /* Port 0 cannot be answered. */
    if (host->receivedDataLength < 2 || host->receivedAddress.port == 0) { return 1; }
    if (((data[0] << 8 | data[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID) != ENET_PROTOCOL_MAXIMUM_PEER_ID) { return 0; }
    if (!serviced->paths || !admits_stranger(serviced, address_of(host->receivedAddress).host)) { return 1; }
    if (!serviced->has_status || !probe_is_request(data, host->receivedDataLength)) {
        return_paths_note_request(serviced->paths);
        return 0;
    }
    Packet answer;
    probe_write_answer(&serviced->status, &answer);
    return_paths_answer(serviced->paths, answer.data, answer.size);
    return 1;
}

static ENetHost *host_create(Address local, int slot_count, Error *error) {
    int socket = udp_open(local, error);
    if (socket < 0) { return NULL; }
    ENetHost *host = enet_host_create(NULL, (size_t)slot_count, CHANNEL_COUNT, 0, 0);
    if (!host) {
        error_set(error, "cannot set up ENet: %s", strerror(errno));
        close(socket);
        return NULL;
    }
    /* ENet's own socket may broadcast and outlives an exec, and ENet does not say why binding failed. */
    enet_socket_destroy(host->socket);
    host->socket = socket;
    host->maximumPacketSize = SEALED_SIZE_MAX;
    host->intercept = screen_datagram;
    bool listens = slot_count > 1;
    host->maximumWaitingData = listens ? LISTENER_WAITING_MAX : DIALLER_WAITING_MAX;
    if (listens) { enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, LISTENER_BUFFER_SIZE); }
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, listens ? LISTENER_BUFFER_SIZE : ENET_HOST_RECEIVE_BUFFER_SIZE);
    return host;
}

static void configure_peer(ENetPeer *peer) {
    peer->mtu = DATAGRAM_SIZE_MAX;
    /* Otherwise ENet discards play messages whenever the round trip grows. */
    peer->packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
    peer->packetThrottleDeceleration = 0;
    enet_peer_ping_interval(peer, NEVER_MS);
    enet_peer_timeout(peer, 0, NEVER_MS, NEVER_MS);
}

static void count_traffic(UdpTransport *udp) {
    udp->transport.traffic.bytes_in += udp->host->totalReceivedData;
    udp->transport.traffic.bytes_out += udp->host->totalSentData;
    udp->host->totalReceivedData = udp->host->totalSentData = 0;
}

/* ENet doubles its delay without limit: after a blackout it would stay silent as long again. */
static void hasten_resends(ENetPeer *peer) {
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent); at = enet_list_next(at)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        command->roundTripTimeout = MIN(command->roundTripTimeout, (enet_uint32)(RESEND_DELAY_MAX / MICROS_PER_MILLI));
        peer->nextTimeout = peer->host->serviceTime;
    }
}

static void reap_if_overdue(ENetPeer *peer, Slot *slot, Micros now) {
    if (slot->half_open_since == 0 || slot->half_open_id != peer->connectID) {
        slot->half_open_id = peer->connectID;
        slot->half_open_since = now;
    } else if (now - slot->half_open_since >= HALF_OPEN_MAX) {
        slot->half_open_since = 0;
        enet_peer_reset(peer);
    }
}

static void keep_up(UdpTransport *udp, Micros now) {
    if (now < udp->next_upkeep) { return; }
    udp->next_upkeep = now + UPKEEP_INTERVAL;
    for (int slot = 0; slot < udp->transport.slot_count; slot++) {
        ENetPeer *peer = &udp->host->peers[slot];
        if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            reap_if_overdue(peer, &udp->slots[slot], now);
        } else if (peer->state != ENET_PEER_STATE_DISCONNECTED) {
            hasten_resends(peer);
        }
    }
}

/* A round is one pass, and further ones only while datagrams wait and its allowance lasts. */
static bool next_event(UdpTransport *udp, ENetEvent *event) {
    if (enet_host_check_events(udp->host, event) > 0) { return true; }
    while (!udp->in_round || (udp->datagrams_left > 0 && udp_wait(udp->host->socket, 0))) {
        if (!udp->in_round) {
            udp->in_round = true;
            udp->datagrams_left = ROUND_DATAGRAMS + 2 * udp->transport.slot_count;
            udp->strangers_left = ROUND_STRANGERS;
            if (udp->transport.cap.connections > 0) {
                memset(udp->strangers_by_group, 0, sizeof udp->strangers_by_group);
            }
        }
        /* Else each arrival and departure sends everyone a bandwidth limit, which is always none. */
        udp->host->recalculateBandwidthLimits = 0;
        serviced = udp;
        /* A failure concerns one datagram, so it is no reason to stop. */
        int status = enet_host_service(udp->host, event, 0);
        count_traffic(udp);
        /* Each new connection ends a pass, and a crowd must get in quickly. */
        udp->datagrams_left -= status > 0 && event->type == ENET_EVENT_TYPE_CONNECT ? PASS_COST / 8 : PASS_COST;
        if (status > 0) { return true; }
    }
    udp->in_round = false;
    return false;
}

static bool udp_transport_receive(Transport *transport, Micros now, TransportEvent *event) {
    UdpTransport *udp = (UdpTransport *)transport;
    enet_packet_destroy(udp->delivered);
    udp->delivered = NULL;
    ENetEvent next;
    if (!next_event(udp, &next)) {
        keep_up(udp, now);
        return false;
    }
    *event = (TransportEvent){.slot = next.peer->incomingPeerID};
    if (next.type == ENET_EVENT_TYPE_CONNECT) {
        configure_peer(next.peer);
        udp->slots[event->slot].half_open_since = 0;
        event->kind = TRANSPORT_CONNECTED;
        event->address = address_of(next.peer->address);
        if (udp->paths) { return_paths_settle(udp->paths, event->slot, event->address); }
    } else if (next.type == ENET_EVENT_TYPE_RECEIVE) {
        udp->delivered = next.packet;
        event->kind = TRANSPORT_RECEIVED;
        event->channel = (Channel)next.channelID;
        event->data = next.packet->data;
        event->size = next.packet->dataLength;
    } else {
        event->kind = TRANSPORT_DISCONNECTED;
        event->reason = next.data;
    }
    return true;
}

static void udp_transport_flush(Transport *transport, Micros now) {
    (void)now;
    UdpTransport *udp = (UdpTransport *)transport;
    enet_host_flush(udp->host);
    count_traffic(udp);
}

static void udp_transport_dial(Transport *transport, Address server, Micros now) {
    UdpTransport *udp = (UdpTransport *)transport;
    /* A new port, so that nothing meant for an earlier connection can end this one. */
    Error error;
    ENetHost *fresh = host_create(udp_local_for(server), 1, &error);
    if (fresh) {
        enet_host_destroy(udp->host);
        udp->host = fresh;
        transport->address = udp_address(fresh->socket);
    }
    ENetAddress address = {ENET_HOST_TO_NET_32(server.host), server.port};
    enet_host_connect(udp->host, &address, CHANNEL_COUNT, 0);
    udp_transport_flush(transport, now);
}

static void leave_backlog(ENetPacket *packet) { ((Slot *)packet->userData)->backlog -= packet->dataLength; }

static void udp_transport_send(Transport *transport, int slot, Channel channel, const uint8_t *data, size_t size) {
    UdpTransport *udp = (UdpTransport *)transport;
    bool reliable = channel != CHANNEL_PLAY;
    ENetPacket *packet =
        enet_packet_create(data, size, reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!packet) { return; }
    if (reliable) {
        udp->slots[slot].backlog += size;
        packet->userData = &udp->slots[slot];
        packet->freeCallback = leave_backlog;
    }
    if (enet_peer_send(&udp->host->peers[slot], (enet_uint8)channel, packet) != 0) { enet_packet_destroy(packet); }
}

static void udp_transport_close(Transport *transport, int slot, DisconnectReason reason) {
    enet_peer_disconnect_later(&((UdpTransport *)transport)->host->peers[slot], reason);
}

static void udp_transport_drop(Transport *transport, int slot, DisconnectReason reason, Micros now) {
    (void)now;
    UdpTransport *udp = (UdpTransport *)transport;
    enet_peer_disconnect_now(&udp->host->peers[slot], reason);
    count_traffic(udp);
}

static size_t udp_transport_backlog(const Transport *transport, int slot) {
    return ((const UdpTransport *)transport)->slots[slot].backlog;
}

static bool udp_transport_is_idle(const Transport *transport) {
    const ENetHost *host = ((const UdpTransport *)transport)->host;
    for (size_t slot = 0; slot < host->peerCount; slot++) {
        if (host->peers[slot].state != ENET_PEER_STATE_DISCONNECTED) { return false; }
    }
    return true;
}

static void udp_transport_wait(Transport *transport, Micros timeout) {
    udp_wait(((UdpTransport *)transport)->host->socket, timeout);
}

static void udp_transport_destroy(Transport *transport) {
    UdpTransport *udp = (UdpTransport *)transport;
    enet_packet_destroy(udp->delivered);
    enet_host_destroy(udp->host);
    free(udp->paths);
    free(udp->slots);
    free(udp);
}

static const TransportMethods METHODS = {.dial = udp_transport_dial,
                                         .receive = udp_transport_receive,
                                         .send = udp_transport_send,
                                         .flush = udp_transport_flush,
                                         .close = udp_transport_close,
                                         .drop = udp_transport_drop,
                                         .backlog = udp_transport_backlog,
                                         .is_idle = udp_transport_is_idle,
                                         .wait = udp_transport_wait,
                                         .destroy = udp_transport_destroy};

static Transport *transport_create(Address local, int slot_count, Error *error) {
    enet_initialize();
    ENetHost *host = host_create(local, slot_count, error);
    if (!host) { return NULL; }
    UdpTransport *udp = allocate(1, sizeof *udp);
    udp->transport = (Transport){.methods = &METHODS, .slot_count = slot_count, .address = udp_address(host->socket)};
    udp->host = host;
    udp->paths = slot_count > 1 ? return_paths_create(host) : NULL;
    udp->slots = allocate((size_t)slot_count, sizeof *udp->slots);
    return &udp->transport;
}

Link *link_listen_udp(Address bind, int peers_max, const ServerKey *key, Error *error) {
    if (peers_max < 1 || peers_max > LINK_PEERS_MAX) {
        error_set(error, "one port holds 1 to %d connections, not %d", LINK_PEERS_MAX, peers_max);
        return NULL;
    }
    Transport *transport =
        transport_create(bind, MIN(transport_slots_for(peers_max), ENET_PROTOCOL_MAXIMUM_PEER_ID), error);
    return transport ? link_create(transport, peers_max, key) : NULL;
}

Link *link_create_udp(Error *error) {
    Transport *transport = transport_create((Address){.host = INADDR_LOOPBACK}, 1, error);
    return transport ? link_create(transport, 1, NULL) : NULL;
}

void link_set_status(Link *link, const ServerStatus *status) {
    UdpTransport *udp = (UdpTransport *)link_transport(link);
    assert(udp->transport.methods == &METHODS);
    udp->status = *status;
    udp->has_status = true;
}
