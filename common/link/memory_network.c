#include "link/memory_network.h"

#include "link/seal.h"
#include "link/transport.h"

#include <assert.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>

#define RESEND_MARGIN (50 * MICROS_PER_MILLI)

/* Each message travels alone, and is counted with the headers that ENet would give it. */
enum { DATAGRAM_OVERHEAD = 10 };

typedef enum { FRAME_CONNECT, FRAME_DATA, FRAME_GOODBYE, FRAME_ACKNOWLEDGE } FrameKind;

typedef struct {
    FrameKind kind;
    int client, server_slot;
    uint32_t connection;
    uint32_t id;    /* Names a reliable frame to its acknowledgement; 0 if it needs none. */
    uint32_t value; /* Reliable data's place in its channel, or a goodbye's reason. */
    Channel channel;
    uint32_t size;
} Header;

typedef struct {
    Header header;
    uint8_t data[SEALED_SIZE_MAX];
} Frame;

/* A frame that waits to be sent, acknowledged or delivered. Only the used part of its data is allocated. */
typedef struct Kept Kept;
struct Kept {
    Kept *next;
    Micros resend_at, resend_delay;
    uint8_t frame[];
};

/* One end of a connection. */
typedef struct {
    uint32_t connection; /* 0 in a free slot. */
    int client, server_slot;
    uint32_t last_id, sent[CHANNEL_COUNT], delivered[CHANNEL_COUNT];
    Kept *outgoing, *early;
    size_t backlog;
    bool owes_goodbye;
    DisconnectReason reason;
} End;

typedef struct {
    Transport transport;
    MemoryNetwork *network;
    int client; /* Unused by the listener. */
    End *ends;
    int slots_used; /* No slot from here on has held a connection. */
    double clock_error;
    DelayQueue inbox;
    End *delivering; /* Early frames of this end may be next in turn. */
    Frame current;
} Station;

typedef struct {
    Station *station; /* NULL once destroyed. */
    FaultyPath path;
} Client;

struct MemoryNetwork {
    uint64_t seed;
    Station *listener;
    Client *clients;
    int client_count;
    uint32_t last_connection;
};

static bool is_listener(const Station *station) { return station->network->listener == station; }
static Address address_of_client(int client) { return (Address){INADDR_LOOPBACK, (uint16_t)(client + 1)}; }

static Header header_for(const End *end, FrameKind kind) {
    return (Header){
        .kind = kind, .client = end->client, .server_slot = end->server_slot, .connection = end->connection};
}

static Header header_of(const Kept *kept) {
    Header header;
    memcpy(&header, kept->frame, sizeof header);
    return header;
}

static void keep(Kept **list, const Header *header, const uint8_t *data) {
    Kept *kept = allocate(1, sizeof *kept + sizeof *header + header->size);
    kept->resend_at = INT64_MIN;
    memcpy(kept->frame, header, sizeof *header);
    if (data) { memcpy(kept->frame + sizeof *header, data, header->size); }
    while (*list) { list = &(*list)->next; }
    *list = kept;
}

static void discard(Kept **at) {
    Kept *kept = *at;
    *at = kept->next;
    free(kept);
}

static void free_end(End *end) {
    while (end->outgoing) { discard(&end->outgoing); }
    while (end->early) { discard(&end->early); }
    *end = (End){0};
}

static void queue_reliably(End *end, Header header, const uint8_t *data) {
    header.id = ++end->last_id;
    end->backlog += header.size;
    keep(&end->outgoing, &header, data);
}

static Micros true_time(const Station *station, Micros now) {
    return (Micros)((double)now / (1 + station->clock_error));
}

/* `frame` is the header followed by its data. */
static void transmit(Station *from, const Header *header, const void *frame, Micros now) {
    Client *client = &from->network->clients[header->client];
    Station *to = is_listener(from) ? client->station : from->network->listener;
    from->transport.traffic.bytes_out += DATAGRAM_OVERHEAD + header->size;
    if (to) {
        faulty_path_carry(&client->path, &to->inbox, frame, sizeof *header + header->size, true_time(from, now));
    }
}

static void flush_end(Station *station, End *end, Micros now) {
    if (end->owes_goodbye && end->backlog == 0) {
        Header goodbye = header_for(end, FRAME_GOODBYE);
        goodbye.value = end->reason;
        queue_reliably(end, goodbye, NULL);
        end->owes_goodbye = false;
    }
    for (Kept **at = &end->outgoing; *at;) {
        Kept *kept = *at;
        Header header = header_of(kept);
        if (now >= kept->resend_at) {
            const Faults *faults = &station->network->clients[end->client].path.faults;
            Micros first_delay = faults->round_trip + 2 * faults->jitter + RESEND_MARGIN;
            kept->resend_delay = MIN(MAX(first_delay, 2 * kept->resend_delay), RESEND_DELAY_MAX);
            kept->resend_at = now + kept->resend_delay;
            transmit(station, &header, kept->frame, now);
        }
        if (header.id == 0) {
            discard(at);
        } else {
            at = &kept->next;
        }
    }
}

static void memory_flush(Transport *transport, Micros now) {
    Station *station = (Station *)transport;
    for (int slot = 0; slot < station->slots_used; slot++) { flush_end(station, &station->ends[slot], now); }
}

static void memory_dial(Transport *transport, Address server, Micros now) {
    (void)server;
    Station *station = (Station *)transport;
    End *end = &station->ends[0];
    *end = (End){.connection = ++station->network->last_connection, .client = station->client};
    station->slots_used = 1;
    queue_reliably(end, header_for(end, FRAME_CONNECT), NULL);
    memory_flush(transport, now);
}

static void memory_send(Transport *transport, int slot, Channel channel, const uint8_t *data, size_t size) {
    End *end = &((Station *)transport)->ends[slot];
    Header header = header_for(end, FRAME_DATA);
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
    End *end = &((Station *)transport)->ends[slot];
    end->owes_goodbye = true;
    end->reason = reason;
}

static void memory_drop(Transport *transport, int slot, DisconnectReason reason, Micros now) {
    Station *station = (Station *)transport;
    Header goodbye = header_for(&station->ends[slot], FRAME_GOODBYE);
    goodbye.value = reason;
    transmit(station, &goodbye, &goodbye, now);
    free_end(&station->ends[slot]);
}

/* The slot of the connection that a request names, made if it is new; -1 if there is no room. */
static int slot_for_request(Station *station, const Header *request, bool *is_new) {
    for (int slot = 0; slot < station->slots_used; slot++) {
        if (station->ends[slot].connection == request->connection) { return slot; }
    }
    for (int slot = 0; slot < station->transport.slot_count; slot++) {
        if (station->ends[slot].connection) { continue; }
        station->ends[slot] = (End){.connection = request->connection, .client = request->client, .server_slot = slot};
        station->slots_used = MAX(station->slots_used, slot + 1);
        *is_new = true;
        return slot;
    }
    return -1;
}

static bool take_acknowledgement(End *end, const Header *acknowledgement, TransportEvent *event) {
    for (Kept **at = &end->outgoing; *at; at = &(*at)->next) {
        Header header = header_of(*at);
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

static bool deliver_current(Station *station, const End *end, TransportEvent *event) {
    *event = (TransportEvent){.kind = TRANSPORT_RECEIVED,
                              .slot = (int)(end - station->ends),
                              .channel = station->current.header.channel,
                              .data = station->current.data,
                              .size = station->current.header.size};
    return true;
}

/* Delivers the reliable frame whose turn it is, if it has come, and discards repeats. */
static bool deliver_in_order(Station *station, End *end, TransportEvent *event) {
    for (Kept **at = &end->early; *at;) {
        Header header = header_of(*at);
        if (header.value > end->delivered[header.channel]) {
            at = &(*at)->next;
            continue;
        }
        memcpy(&station->current, (*at)->frame, sizeof header + header.size);
        discard(at);
        if (header.value == end->delivered[header.channel]) {
            end->delivered[header.channel]++;
            station->delivering = end;
            return deliver_current(station, end, event);
        }
    }
    station->delivering = NULL;
    return false;
}

static bool take_current(Station *station, Micros now, TransportEvent *event) {
    const Header *header = &station->current.header;
    bool is_new = false;
    int slot = is_listener(station) ? header->server_slot : 0;
    if (header->kind == FRAME_CONNECT) { slot = slot_for_request(station, header, &is_new); }
    if (slot < 0 || slot >= station->slots_used || station->ends[slot].connection != header->connection) {
        return false;
    }
    End *end = &station->ends[slot];
    Address from = is_listener(station) ? address_of_client(end->client) : (Address){INADDR_LOOPBACK, DEFAULT_PORT};
    *event = (TransportEvent){.kind = TRANSPORT_CONNECTED, .slot = slot, .address = from};
    if (header->kind == FRAME_ACKNOWLEDGE) { return take_acknowledgement(end, header, event); }
    if (header->id != 0) {
        Header acknowledgement = header_for(end, FRAME_ACKNOWLEDGE);
        acknowledgement.id = header->id;
        transmit(station, &acknowledgement, &acknowledgement, now);
    }
    if (header->kind == FRAME_CONNECT) { return is_new; }
    if (header->kind == FRAME_GOODBYE) {
        free_end(end);
        event->kind = TRANSPORT_DISCONNECTED;
        event->reason = header->value;
        return true;
    }
    if (header->id == 0) { return deliver_current(station, end, event); }
    keep(&end->early, header, station->current.data);
    return deliver_in_order(station, end, event);
}

static bool memory_receive(Transport *transport, Micros now, TransportEvent *event) {
    Station *station = (Station *)transport;
    if (station->delivering && deliver_in_order(station, station->delivering, event)) { return true; }
    for (Delayed *datagram; (datagram = delay_queue_take(&station->inbox, true_time(station, now)));) {
        memcpy(&station->current, datagram->data, datagram->size);
        free(datagram);
        transport->traffic.bytes_in += DATAGRAM_OVERHEAD + station->current.header.size;
        if (take_current(station, now, event)) { return true; }
    }
    memory_flush(transport, now); /* As ENet does, so that polling alone resends. */
    return false;
}

static size_t memory_backlog(const Transport *transport, int slot) {
    return ((const Station *)transport)->ends[slot].backlog;
}

static bool memory_is_idle(const Transport *transport) {
    const Station *station = (const Station *)transport;
    for (int slot = 0; slot < station->slots_used; slot++) {
        if (station->ends[slot].connection) { return false; }
    }
    return true;
}

/* Nothing can arrive while the only thread waits. */
static void memory_wait(Transport *transport, Micros timeout) { (void)transport, (void)timeout; }

static void memory_destroy(Transport *transport) {
    Station *station = (Station *)transport;
    if (is_listener(station)) {
        station->network->listener = NULL;
    } else {
        station->network->clients[station->client].station = NULL;
    }
    for (int slot = 0; slot < station->slots_used; slot++) { free_end(&station->ends[slot]); }
    delay_queue_clear(&station->inbox);
    free(station->ends);
    free(station);
}

static const TransportMethods METHODS = {.dial = memory_dial,
                                         .receive = memory_receive,
                                         .send = memory_send,
                                         .flush = memory_flush,
                                         .close = memory_close,
                                         .drop = memory_drop,
                                         .backlog = memory_backlog,
                                         .is_idle = memory_is_idle,
                                         .wait = memory_wait,
                                         .destroy = memory_destroy};

static Station *station_create(MemoryNetwork *network, int slot_count, Address address) {
    Station *station = allocate(1, sizeof *station);
    station->transport = (Transport){.methods = &METHODS, .slot_count = slot_count, .address = address};
    station->network = network;
    station->ends = allocate((size_t)slot_count, sizeof *station->ends);
    return station;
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
    network->listener =
        station_create(network, transport_slots_for(peers_max), (Address){INADDR_LOOPBACK, DEFAULT_PORT});
    return link_create(&network->listener->transport, peers_max, key);
}

Link *link_create_memory(MemoryNetwork *network, Faults faults) {
    int client = network->client_count++;
    Station *station = station_create(network, 1, address_of_client(client));
    station->client = client;
    network->clients = reallocate(network->clients, (size_t)network->client_count, sizeof *network->clients);
    network->clients[client] =
        (Client){station, {.faults = faults, .random = random_stream(network->seed, (uint64_t)client)}};
    return link_create(&station->transport, 1, NULL);
}

void link_set_memory_faults(Link *link, Faults faults) {
    Station *station = (Station *)link_transport(link);
    assert(station->transport.methods == &METHODS && !is_listener(station));
    station->network->clients[station->client].path.faults = faults;
}

void link_set_memory_clock_error(Link *link, double error) { ((Station *)link_transport(link))->clock_error = error; }
