/* The transport over ENet. Its pings and timeouts are off, since the link has its own. */
#include "link/enet_state.h"
#include "link/seal.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>

#define HALF_OPEN_MAX (3 * MICROS_PER_SECOND)
#define UPKEEP_INTERVAL (250 * MICROS_PER_MILLI)
#define NO_TIME INT64_MIN

enum {
    NEVER_MS = 12 * 60 * 60 * 1000, /* ENet reads spans of a day and more as negative. */
    /* What may wait behind one lost reliable message, in bytes and in messages. Only servers send in bulk. */
    LISTENER_WAITING_MAX = 64 << 10,
    LISTENER_WINDOW = 512,
    DIALLER_WAITING_MAX = 16 << 20,
    DIALLER_WINDOW = INT16_MAX,
    /* One round of polling reads so many datagrams, and two more for each slot. A pass over the slots counts as
     * PASS_COST of them. Probes and requests to connect cost far more than others, so they have a share. */
    ROUND_DATAGRAMS = 2048,
    PASS_COST = 64,
    ROUND_STRANGERS = 256,
    /* Play messages that one of a listener's passes may read past. A dialler's passes are cheap, so it keeps the order.
     */
    LISTENER_INBOX_SIZE = 32 << 10,
};

static EnetTransport *enter(Transport *transport) {
    EnetTransport *enet = (EnetTransport *)transport;
    enet_sockets_select(enet);
    return enet;
}

static EnetTransport *enter_at(Transport *transport, Micros now) {
    EnetTransport *enet = enter(transport);
    if (enet->epoch == NO_TIME) { enet->epoch = now; }
    enet->now = MAX(enet->now, now);
    return enet;
}

void enet_offer_slots(EnetTransport *enet, size_t count) {
    for (ENetHost *host = enet->host; host->peerCount < count; host->peerCount++) {
        ENetPeer *peer = &host->peers[host->peerCount];
        peer->host = host;
        peer->incomingPeerID = (enet_uint16)host->peerCount;
        peer->outgoingSessionID = peer->incomingSessionID = UINT8_MAX;
        ENetList *const lists[] = {&peer->acknowledgements, &peer->sentReliableCommands, &peer->sentUnreliableCommands,
                                   &peer->outgoingCommands, &peer->dispatchedCommands};
        for (size_t index = 0; index < COUNT_OF(lists); index++) { enet_list_clear(lists[index]); }
        enet_peer_reset(peer);
    }
}

static void create_host(EnetTransport *enet) {
    /* ENet writes and scans every slot that it knows of, so enet_offer_slots tells it of them as they are needed. */
    enet->host = enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0);
    enet_free(enet->host->peers);
    enet->host->peers = allocate((size_t)enet->transport.slot_count, sizeof(ENetPeer));
    enet->host->peerCount = 0;
    enet_offer_slots(enet, 1);
    enet->host->maximumWaitingData = enet->listens ? LISTENER_WAITING_MAX : DIALLER_WAITING_MAX;
}

static void keep_up(EnetTransport *enet) {
    if (enet->now < enet->next_upkeep) { return; }
    enet->next_upkeep = enet->now + UPKEEP_INTERVAL;
    for (int slot = 0; slot < (int)enet->host->peerCount; slot++) {
        ENetPeer *peer = &enet->host->peers[slot];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) { continue; }
        EnetCaller *caller = enet_caller_of(enet, slot);
        if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT && enet->now - caller->since >= HALF_OPEN_MAX) {
            enet_peer_reset(peer);
        } else {
            enet->transport.traffic.bytes_out +=
                resend_copies_send_if_due(&caller->copies, enet->port, &caller->path, enet_time_get(), enet->now);
        }
    }
}

static void take_event(EnetTransport *enet, const ENetEvent *next, TransportEvent *event) {
    *event = (TransportEvent){.slot = (int)(next->peer - enet->host->peers)};
    EnetCaller *caller = enet_caller_of(enet, event->slot);
    if (next->type == ENET_EVENT_TYPE_CONNECT) {
        enet_peer_ping_interval(next->peer, NEVER_MS);
        enet_peer_timeout(next->peer, 0, NEVER_MS, NEVER_MS);
        event->kind = TRANSPORT_CONNECTED;
        event->origin = caller->path.origin;
    } else if (next->type == ENET_EVENT_TYPE_RECEIVE) {
        enet->delivered = next->packet;
        caller->rules.delivered[next->channelID]++;
        event->kind = TRANSPORT_RECEIVED;
        event->channel = (Channel)next->channelID;
        event->data = next->packet->data;
        event->size = next->packet->dataLength;
    } else {
        event->kind = TRANSPORT_DISCONNECTED;
        event->reason = next->data;
    }
}

static void open_round(EnetTransport *enet) {
    /* ENet's own commands, such as a goodbye, are resent with a listener's upkeep. */
    bool may_resend = !enet->listens || enet->backlog > 0 || enet->now >= enet->next_upkeep;
    enet->round = (PollRound){.open = true,
                              .owes_pass = may_resend || enet->due_flush > enet->flushes,
                              .datagrams = ROUND_DATAGRAMS + 2 * enet->transport.slot_count,
                              .strangers = ROUND_STRANGERS};
    enet->transport.is_calm = true;
}

/* ENet looks at every slot in each pass, so it is given one only when it has something to do. */
static bool run_pass(EnetTransport *enet, ENetEvent *event) {
    int status = enet_host_service(enet->host, event, 0);
    enet->port->methods->flush(enet->port);
    /* Each connection made or ended cuts a pass short of its answers, and a crowd must get in quickly. */
    enet->round.owes_pass = status > 0 && event->type != ENET_EVENT_TYPE_RECEIVE;
    enet->round.datagrams -= status > 0 && event->type == ENET_EVENT_TYPE_CONNECT ? PASS_COST / 8 : PASS_COST;
    return status > 0;
}

/* A round lasts while datagrams wait and its allowance lasts. */
static bool next_event(EnetTransport *enet, TransportEvent *event) {
    PollRound *round = &enet->round;
    if (!round->open) { open_round(enet); }
    ENetEvent next;
    while (enet_host_check_events(enet->host, &next) <= 0) {
        if (play_inbox_take(&enet->inbox, event)) { return true; }
        if (!enet->for_enet.waits && !round->drained && round->datagrams > 0) {
            enet_sockets_read(enet);
        } else if (enet->for_enet.waits || round->owes_pass) {
            if (run_pass(enet, &next)) { break; }
        } else {
            round->open = false;
            return false;
        }
    }
    take_event(enet, &next, event);
    return true;
}

static bool enet_transport_receive(Transport *transport, Micros now, TransportEvent *event) {
    EnetTransport *enet = enter_at(transport, now);
    enet_packet_destroy(enet->delivered);
    enet->delivered = NULL;
    if (next_event(enet, event)) { return true; }
    keep_up(enet);
    enet->port->methods->flush(enet->port);
    return false;
}

/* The peer, for a call that gives ENet something to send at the next flush. */
static ENetPeer *peer_to_queue_for(EnetTransport *enet, int slot) {
    enet->due_flush = enet_caller_of(enet, slot)->due_flush = enet->flushes + 1;
    return &enet->host->peers[slot];
}

static void enet_transport_flush(Transport *transport, Micros now) {
    EnetTransport *enet = enter_at(transport, now);
    if (!enet->listens || enet->backlog > 0 || enet->due_flush > enet->flushes) { enet_host_flush(enet->host); }
    enet->flushes++;
    enet->port->methods->flush(enet->port);
}

static void enet_transport_dial(Transport *transport, Address server, Micros now) {
    EnetTransport *enet = enter_at(transport, now);
    enet_host_destroy(enet->host);
    create_host(enet);
    enet->epoch = enet->now;
    enet->round.open = enet->for_enet.waits = false;
    NetPath path = enet->port->methods->dial(enet->port, server);
    transport->address = enet->port->address;
    ENetAddress address = enet_caller_begin(enet, 0, &path);
    enet->callers[0].confirmed = true;
    enet->callers[0].rules = (ReceiveRules){.dialled = true, .window = DIALLER_WINDOW};
    enet_host_connect(enet->host, &address, CHANNEL_COUNT, 0);
    enet_transport_flush(transport, now);
}

static void enet_transport_confirm(Transport *transport, int slot) {
    EnetTransport *enet = enter(transport);
    EnetCaller *caller = enet_caller_of(enet, slot);
    caller->confirmed = caller->has_keys = true;
    caller->rules.window = MAX(caller->rules.window, LISTENER_WINDOW);
    enet_peer_throttle_configure(peer_to_queue_for(enet, slot), THROTTLE_INTERVAL, THROTTLE_ACCELERATION,
                                 THROTTLE_DECELERATION);
}

static void leave_backlog(ENetPacket *packet) {
    EnetCaller *caller = packet->userData;
    caller->backlog -= packet->dataLength;
    caller->owner->backlog -= packet->dataLength;
    if (caller->backlog == 0) { resend_copies_clear(&caller->copies); }
}

static void enet_transport_send(Transport *transport, int slot, Channel channel, const uint8_t *data, size_t size) {
    EnetTransport *enet = enter(transport);
    EnetCaller *caller = enet_caller_of(enet, slot);
    bool reliable = channel != CHANNEL_PLAY;
    /* One that follows a reliable message shares its datagram, and so does not overtake it. */
    if (!reliable && caller->has_keys && caller->due_flush <= enet->flushes) {
        uint8_t datagram[DATAGRAM_SIZE_MAX];
        size_t whole = datagram_write_play(datagram, enet->host->peers[slot].outgoingPeerID, data, size);
        enet_sockets_send(enet, &caller->path, datagram, whole);
        return;
    }
    ENetPacket *packet =
        enet_packet_create(data, size, reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (reliable) {
        caller->backlog += size;
        enet->backlog += size;
        packet->userData = caller;
        packet->freeCallback = leave_backlog;
    }
    /* ENet's own window of 64 KiB would hold a far client to 10 Mbit/s. Whoever sends in bulk paces itself. */
    if (channel == CHANNEL_BULK) { enet->host->peers[slot].windowSize = LINK_BACKLOG_MAX; }
    if (enet_peer_send(peer_to_queue_for(enet, slot), (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

static void enet_transport_close(Transport *transport, int slot, DisconnectReason reason) {
    enet_peer_disconnect_later(peer_to_queue_for(enter(transport), slot), reason);
}

static void enet_transport_drop(Transport *transport, int slot, DisconnectReason reason, Micros now) {
    EnetTransport *enet = enter_at(transport, now);
    enet_peer_disconnect_now(&enet->host->peers[slot], reason);
    enet->port->methods->flush(enet->port);
}

static size_t enet_transport_backlog(const Transport *transport, int slot) {
    return enet_caller_of((const EnetTransport *)transport, slot)->backlog;
}

static bool enet_transport_is_idle(const Transport *transport) {
    const ENetHost *host = ((const EnetTransport *)transport)->host;
    for (int slot = 0; slot < (int)host->peerCount; slot++) {
        if (host->peers[slot].state != ENET_PEER_STATE_DISCONNECTED) { return false; }
    }
    return true;
}

static void enet_transport_wait(Transport *transport, Micros timeout) {
    DatagramPort *port = ((EnetTransport *)transport)->port;
    port->methods->wait(port, timeout);
}

static void enet_transport_destroy(Transport *transport) {
    EnetTransport *enet = enter(transport);
    enet_packet_destroy(enet->delivered);
    enet_host_destroy(enet->host);
    enet->port->methods->destroy(enet->port);
    play_inbox_destroy(&enet->inbox);
    free(enet->callers);
    free(enet);
}

static const TransportMethods METHODS = {.dial = enet_transport_dial,
                                         .receive = enet_transport_receive,
                                         .confirm = enet_transport_confirm,
                                         .send = enet_transport_send,
                                         .flush = enet_transport_flush,
                                         .close = enet_transport_close,
                                         .drop = enet_transport_drop,
                                         .backlog = enet_transport_backlog,
                                         .is_idle = enet_transport_is_idle,
                                         .wait = enet_transport_wait,
                                         .destroy = enet_transport_destroy};

static Transport *transport_over(DatagramPort *port, int slot_count, bool listens) {
    if (sodium_init() < 0) { abort(); }
    EnetTransport *enet = allocate(1, sizeof *enet);
    *enet = (EnetTransport){.transport = {.methods = &METHODS, .slot_count = slot_count, .address = port->address},
                            .port = port,
                            .listens = listens,
                            .callers = allocate((size_t)slot_count, sizeof(EnetCaller)),
                            .inbox = play_inbox_create(listens ? LISTENER_INBOX_SIZE : 0),
                            .epoch = NO_TIME,
                            .now = NO_TIME,
                            .next_upkeep = NO_TIME};
    create_host(enet);
    return &enet->transport;
}

Link *link_listen_on(DatagramPort *port, int peers_max, const ServerKey *key) {
    assert(peers_max >= 1 && peers_max <= LINK_PEERS_MAX);
    int slot_count = MIN(transport_slots_for(peers_max), ENET_PROTOCOL_MAXIMUM_PEER_ID);
    return link_create(transport_over(port, slot_count, true), peers_max, key);
}

Link *link_create_on(DatagramPort *port) { return link_create(transport_over(port, 1, false), 1, NULL); }

Link *link_create_udp(Error *error) {
    DatagramPort *port = udp_port_create(error);
    return port ? link_create_on(port) : NULL;
}

void link_set_probe_answer(Link *link, const uint8_t *data, size_t size) {
    EnetTransport *enet = (EnetTransport *)link_transport(link);
    assert(enet->transport.methods == &METHODS && size <= sizeof enet->probe_answer);
    memcpy(enet->probe_answer, data, size);
    enet->probe_answer_size = size;
}
