#include "link/memory_network.h"

#include "link/seal.h"
#include "link/transport.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define RESEND_MARGIN (50 * MICROS_PER_MILLI)

enum { ENET_HEADERS_SIZE = 10 };

typedef enum { FRAME_CONNECT, FRAME_DATA, FRAME_GOODBYE, FRAME_ACKNOWLEDGE } MemoryFrameKind;

typedef struct {
    MemoryFrameKind kind;
    int client, server_slot;
    uint32_t connection;
    uint32_t id;    /* Names a reliable frame to its acknowledgement; 0 if it needs none. */
    uint32_t value; /* Reliable data's place in its channel, or a goodbye's reason. */
    Channel channel;
    uint32_t size;
} MemoryHeader;

typedef struct {
    MemoryHeader header;
    uint8_t data[SEALED_SIZE_MAX];
} MemoryFrame;

/* A frame that waits to be sent, acknowledged or delivered. Only the used part of its data is allocated. */
typedef struct HeldFrame HeldFrame;
struct HeldFrame {
    HeldFrame *next;
    Micros resend_at, resend_delay;
    uint8_t frame[];
};

/* One end of a connection. */
typedef struct {
    uint32_t connection; /* 0 in a free slot. */
    int client, server_slot;
    uint32_t last_id, sent[CHANNEL_COUNT], delivered[CHANNEL_COUNT];
    HeldFrame *outgoing, *early;
    size_t backlog;
    bool owes_goodbye;
    DisconnectReason reason;
} MemoryEnd;

typedef struct {
    Transport transport;
    MemoryNetwork *network;
    int client; /* Unused by the listener. */
    MemoryEnd *ends;
    int slots_used; /* No slot from here on has held a connection. */
    double clock_error;
    DelayQueue inbox;
    MemoryEnd *delivering; /* Early frames of this end may be next in turn. */
    MemoryFrame current;
    bool is_stirred; /* This round of polling has read more than play messages. */
} MemoryTransport;

typedef struct {
    MemoryTransport *memory; /* NULL once destroyed. */
    FaultyPath path;
} MemoryDialler;

struct MemoryNetwork {
    uint64_t seed;
    MemoryTransport *listener;
    MemoryDialler *clients;
    int client_count;
    uint32_t last_connection;
};

static bool is_listener(const MemoryTransport *memory) { return memory->network->listener == memory; }
static Address address_of_client(int client) {
    return (Address){.host = IP_V4_LOOPBACK, .port = (uint16_t)(client + 1)};
}

static MemoryHeader header_for(const MemoryEnd *end, MemoryFrameKind kind) {
    return (MemoryHeader){
        .kind = kind, .client = end->client, .server_slot = end->server_slot, .connection = end->connection};
}

static MemoryHeader header_of(const HeldFrame *kept) {
    MemoryHeader header;
    memcpy(&header, kept->frame, sizeof header);
    return header;
}

static void keep(HeldFrame **list, const MemoryHeader *header, const uint8_t *data) {
    HeldFrame *kept = allocate(1, sizeof *kept + sizeof *header + header->size);
    kept->resend_at = INT64_MIN;
    memcpy(kept->frame, header, sizeof *header);
    if (data) { memcpy(kept->frame + sizeof *header, data, header->size); }
    while (*list) { list = &(*list)->next; }
    *list = kept;
}

static void discard(HeldFrame **at) {
    HeldFrame *kept = *at;
    *at = kept->next;
    free(kept);
}

static void free_end(MemoryEnd *end) {
    while (end->outgoing) { discard(&end->outgoing); }
    while (end->early) { discard(&end->early); }
    *end = (MemoryEnd){0};
}

static void queue_reliably(MemoryEnd *end, MemoryHeader header, const uint8_t *data) {
    header.id = ++end->last_id;
    end->backlog += header.size;
    keep(&end->outgoing, &header, data);
}

static Micros true_time(const MemoryTransport *memory, Micros now) {
    return (Micros)((double)now / (1 + memory->clock_error));
}

static bool is_play(const MemoryHeader *header) {
    return header->kind == FRAME_DATA && header->channel == CHANNEL_PLAY;
}

/* Each message travels alone, and is counted with the headers that it would have over UDP. */
static size_t datagram_size(const MemoryHeader *header) {
    return (is_play(header) ? (size_t)PLAY_HEADER_SIZE : ENET_HEADERS_SIZE) + header->size;
}

/* `frame` is the header followed by its data. */
static void transmit(MemoryTransport *from, const MemoryHeader *header, const void *frame, Micros now) {
    MemoryDialler *client = &from->network->clients[header->client];
    MemoryTransport *to = is_listener(from) ? client->memory : from->network->listener;
    from->transport.traffic.bytes_out += datagram_size(header);
    if (to) {
        faulty_path_carry(&client->path, &to->inbox, frame, sizeof *header + header->size, true_time(from, now));
    }
}

static void flush_end(MemoryTransport *memory, MemoryEnd *end, Micros now) {
    if (end->owes_goodbye && end->backlog == 0) {
        MemoryHeader goodbye = header_for(end, FRAME_GOODBYE);
        goodbye.value = end->reason;
        queue_reliably(end, goodbye, NULL);
        end->owes_goodbye = false;
    }
    for (HeldFrame **at = &end->outgoing; *at;) {
        HeldFrame *kept = *at;
        MemoryHeader header = header_of(kept);
        if (now >= kept->resend_at) {
            const Faults *faults = &memory->network->clients[end->client].path.faults;
            Micros first_delay = faults->round_trip + 2 * faults->jitter + RESEND_MARGIN;
            kept->resend_delay = MIN(MAX(first_delay, 2 * kept->resend_delay), RESEND_DELAY_MAX);
            kept->resend_at = now + kept->resend_delay;
            transmit(memory, &header, kept->frame, now);
        }
        if (header.id == 0) {
            discard(at);
        } else {
            at = &kept->next;
        }
    }
}

static void memory_flush(Transport *transport, Micros now) {
    MemoryTransport *memory = (MemoryTransport *)transport;
    for (int slot = 0; slot < memory->slots_used; slot++) { flush_end(memory, &memory->ends[slot], now); }
}

static void memory_dial(Transport *transport, Address server, Micros now) {
    (void)server;
    MemoryTransport *memory = (MemoryTransport *)transport;
    MemoryEnd *end = &memory->ends[0];
    *end = (MemoryEnd){.connection = ++memory->network->last_connection, .client = memory->client};
    memory->slots_used = 1;
    queue_reliably(end, header_for(end, FRAME_CONNECT), NULL);
    memory_flush(transport, now);
}

static void memory_confirm(Transport *transport, int slot) { (void)transport, (void)slot; }

static void memory_send(Transport *transport, int slot, Channel channel, const uint8_t *data, size_t size) {
    MemoryEnd *end = &((MemoryTransport *)transport)->ends[slot];
    MemoryHeader header = header_for(end, FRAME_DATA);
    header.channel = channel;
    header.size = (uint32_t)size;
    if (channel == CHANNEL_PLAY) {
        keep(&end->outgoing, &header, data);
    } else {
        header.value = end->sent[channel]++;
        queue_reliably(end, header, data);
    }
}

static void memory_close(Transport *transport, int slot, DisconnectReason reason) {
    MemoryEnd *end = &((MemoryTransport *)transport)->ends[slot];
    end->owes_goodbye = true;
    end->reason = reason;
}

static void memory_drop(Transport *transport, int slot, DisconnectReason reason, Micros now) {
    MemoryTransport *memory = (MemoryTransport *)transport;
    MemoryHeader goodbye = header_for(&memory->ends[slot], FRAME_GOODBYE);
    goodbye.value = reason;
    transmit(memory, &goodbye, &goodbye, now);
    free_end(&memory->ends[slot]);
}

/* The slot of the connection that a request names, made if it is new; -1 if there is no room. */
static int slot_for_request(MemoryTransport *memory, const MemoryHeader *request, bool *is_new) {
    for (int slot = 0; slot < memory->slots_used; slot++) {
        if (memory->ends[slot].connection == request->connection) { return slot; }
    }
    for (int slot = 0; slot < memory->transport.slot_count; slot++) {
        if (memory->ends[slot].connection) { continue; }
        memory->ends[slot] =
            (MemoryEnd){.connection = request->connection, .client = request->client, .server_slot = slot};
        memory->slots_used = MAX(memory->slots_used, slot + 1);
        *is_new = true;
        return slot;
    }
    return -1;
}

static bool take_acknowledgement(MemoryEnd *end, const MemoryHeader *acknowledgement, TransportEvent *event) {
    for (HeldFrame **at = &end->outgoing; *at; at = &(*at)->next) {
        MemoryHeader header = header_of(*at);
        if (header.id != acknowledgement->id) { continue; }
        discard(at);
        end->backlog -= header.size;
        end->server_slot = acknowledgement->server_slot;
        if (header.kind == FRAME_GOODBYE) { free_end(end); }
        event->kind = header.kind == FRAME_CONNECT ? TRANSPORT_CONNECTED : TRANSPORT_DISCONNECTED;
        return header.kind != FRAME_DATA;
    }
    return false;
}

static bool deliver_current(MemoryTransport *memory, const MemoryEnd *end, TransportEvent *event) {
    *event = (TransportEvent){.kind = TRANSPORT_RECEIVED,
                              .slot = (int)(end - memory->ends),
                              .channel = memory->current.header.channel,
                              .data = memory->current.data,
                              .size = memory->current.header.size};
    return true;
}

/* Delivers the reliable frame whose turn it is, if it has come, and discards repeats. */
static bool deliver_in_order(MemoryTransport *memory, MemoryEnd *end, TransportEvent *event) {
    for (HeldFrame **at = &end->early; *at;) {
        MemoryHeader header = header_of(*at);
        if (header.value > end->delivered[header.channel]) {
            at = &(*at)->next;
            continue;
        }
        memcpy(&memory->current, (*at)->frame, sizeof header + header.size);
        discard(at);
        if (header.value == end->delivered[header.channel]) {
            end->delivered[header.channel]++;
            memory->delivering = end;
            return deliver_current(memory, end, event);
        }
    }
    memory->delivering = NULL;
    return false;
}

static bool take_current(MemoryTransport *memory, Micros now, TransportEvent *event) {
    const MemoryHeader *header = &memory->current.header;
    bool is_new = false;
    int slot = is_listener(memory) ? header->server_slot : 0;
    if (header->kind == FRAME_CONNECT) { slot = slot_for_request(memory, header, &is_new); }
    if (slot < 0 || slot >= memory->slots_used || memory->ends[slot].connection != header->connection) { return false; }
    MemoryEnd *end = &memory->ends[slot];
    *event = (TransportEvent){.kind = TRANSPORT_CONNECTED, .slot = slot, .origin = origin_of(IP_V4_LOOPBACK)};
    if (header->kind == FRAME_ACKNOWLEDGE) { return take_acknowledgement(end, header, event); }
    if (header->id != 0) {
        MemoryHeader acknowledgement = header_for(end, FRAME_ACKNOWLEDGE);
        acknowledgement.id = header->id;
        transmit(memory, &acknowledgement, &acknowledgement, now);
    }
    if (header->kind == FRAME_CONNECT) { return is_new; }
    if (header->kind == FRAME_GOODBYE) {
        free_end(end);
        event->kind = TRANSPORT_DISCONNECTED;
        event->reason = header->value;
        return true;
    }
    if (header->id == 0) { return deliver_current(memory, end, event); }
    keep(&end->early, header, memory->current.data);
    return deliver_in_order(memory, end, event);
}

static bool memory_receive(Transport *transport, Micros now, TransportEvent *event) {
    MemoryTransport *memory = (MemoryTransport *)transport;
    if (memory->delivering && deliver_in_order(memory, memory->delivering, event)) { return true; }
    for (Delayed *datagram; (datagram = delay_queue_take(&memory->inbox, true_time(memory, now)));) {
        memcpy(&memory->current, datagram->data, datagram->size);
        free(datagram);
        transport->traffic.bytes_in += datagram_size(&memory->current.header);
        memory->is_stirred |= !is_play(&memory->current.header);
        if (take_current(memory, now, event)) { return true; }
    }
    transport->is_calm = !memory->is_stirred;
    memory->is_stirred = false;
    memory_flush(transport, now); /* As ENet does, so that polling alone resends. */
    return false;
}

static size_t memory_backlog(const Transport *transport, int slot) {
    return ((const MemoryTransport *)transport)->ends[slot].backlog;
}

static bool memory_is_idle(const Transport *transport) {
    const MemoryTransport *memory = (const MemoryTransport *)transport;
    for (int slot = 0; slot < memory->slots_used; slot++) {
        if (memory->ends[slot].connection) { return false; }
    }
    return true;
}

/* Nothing can arrive while the only thread waits. */
static void memory_wait(Transport *transport, Micros timeout) { (void)transport, (void)timeout; }

static void memory_destroy(Transport *transport) {
    MemoryTransport *memory = (MemoryTransport *)transport;
    if (is_listener(memory)) {
        memory->network->listener = NULL;
    } else {
        memory->network->clients[memory->client].memory = NULL;
    }
    for (int slot = 0; slot < memory->slots_used; slot++) { free_end(&memory->ends[slot]); }
    delay_queue_clear(&memory->inbox);
    free(memory->ends);
    free(memory);
}

static const TransportMethods METHODS = {.dial = memory_dial,
                                         .receive = memory_receive,
                                         .confirm = memory_confirm,
                                         .send = memory_send,
                                         .flush = memory_flush,
                                         .close = memory_close,
                                         .drop = memory_drop,
                                         .backlog = memory_backlog,
                                         .is_idle = memory_is_idle,
                                         .wait = memory_wait,
                                         .destroy = memory_destroy};

static MemoryTransport *memory_transport_create(MemoryNetwork *network, int slot_count, Address address) {
    MemoryTransport *memory = allocate(1, sizeof *memory);
    memory->transport = (Transport){.methods = &METHODS, .slot_count = slot_count, .address = address};
    memory->network = network;
    memory->ends = allocate((size_t)slot_count, sizeof *memory->ends);
    return memory;
}

MemoryNetwork *memory_network_create(uint64_t seed) {
    MemoryNetwork *network = allocate(1, sizeof *network);
    network->seed = seed;
    return network;
}

void memory_network_destroy(MemoryNetwork *network) {
    if (!network) { return; }
    free(network->clients);
    free(network);
}

Link *link_listen_memory(MemoryNetwork *network, int peers_max, const ServerKey *key) {
    assert(!network->listener);
    network->listener = memory_transport_create(network, transport_slots_for(peers_max),
                                                (Address){.host = IP_V4_LOOPBACK, .port = DEFAULT_PORT});
    return link_create(&network->listener->transport, peers_max, key);
}

Link *link_create_memory(MemoryNetwork *network, Faults faults) {
    int client = network->client_count++;
    MemoryTransport *memory = memory_transport_create(network, 1, address_of_client(client));
    memory->client = client;
    network->clients = reallocate(network->clients, (size_t)network->client_count, sizeof *network->clients);
    network->clients[client] =
        (MemoryDialler){memory, {.faults = faults, .random = random_stream(network->seed, (uint64_t)client)}};
    return link_create(&memory->transport, 1, NULL);
}

void link_set_memory_faults(Link *link, Faults faults) {
    MemoryTransport *memory = (MemoryTransport *)link_transport(link);
    assert(memory->transport.methods == &METHODS && !is_listener(memory));
    memory->network->clients[memory->client].path.faults = faults;
}

void link_set_memory_clock_error(Link *link, double error) {
    ((MemoryTransport *)link_transport(link))->clock_error = error;
}
