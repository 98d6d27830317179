#include "net/relay.h"

#include "net/udp.h"

#include <netinet/in.h>
#include <stdlib.h>
#include <unistd.h>

enum { DATAGRAM_SIZE_MAX = 1500, PUMP_DATAGRAMS_MAX = 512 };

struct Relay {
    Address server, client;
    int client_side, server_side;
    FaultyPath path;
    DelayQueue up, down;
};

Relay *relay_create(Address server, Faults faults, uint64_t seed, Error *error) {
    int client_side = udp_open((Address){.host = INADDR_LOOPBACK}, error);
    if (client_side < 0) { return NULL; }
    int server_side = udp_open(udp_local_for(server), error);
    if (server_side < 0) {
        close(client_side);
        return NULL;
    }
    Relay *relay = allocate(1, sizeof *relay);
    *relay = (Relay){.server = server,
                     .client_side = client_side,
                     .server_side = server_side,
                     .path = {.faults = faults, .random = random_stream(seed, 0)}};
    return relay;
}

static void pass_on(DelayQueue *queue, int socket, Address to, Micros now) {
    for (Delayed *datagram; (datagram = delay_queue_take(queue, now));) {
        udp_send(socket, to, datagram->data, datagram->size);
        free(datagram);
    }
}

/* The server sees the new client at a new port, as it would behind a NAT. */
static void adopt_client(Relay *relay, Address client) {
    pass_on(&relay->up, relay->server_side, relay->server, INT64_MAX);
    delay_queue_clear(&relay->down);
    relay->client = client;
    Error error;
    int fresh = udp_open(udp_local_for(relay->server), &error);
    if (fresh >= 0) {
        close(relay->server_side);
        relay->server_side = fresh;
    }
}

static void take_in(Relay *relay, Micros now) {
    uint8_t data[DATAGRAM_SIZE_MAX];
    size_t size;
    Address from;
    for (int i = 0; i < PUMP_DATAGRAMS_MAX && udp_receive(relay->client_side, data, sizeof data, &size, &from); i++) {
        if (!address_equal(from, relay->client)) { adopt_client(relay, from); }
        faulty_path_carry(&relay->path, &relay->up, data, size, now);
    }
    for (int i = 0; i < PUMP_DATAGRAMS_MAX && udp_receive(relay->server_side, data, sizeof data, &size, &from); i++) {
        if (address_equal(from, relay->server)) { faulty_path_carry(&relay->path, &relay->down, data, size, now); }
    }
}

Micros relay_pump(Relay *relay, Micros now) {
    take_in(relay, now);
    pass_on(&relay->up, relay->server_side, relay->server, now);
    pass_on(&relay->down, relay->client_side, relay->client, now);
    return MIN(delay_queue_next_due(&relay->up), delay_queue_next_due(&relay->down));
}

void relay_destroy(Relay *relay) {
    if (!relay) { return; }
    relay->path.faults = (Faults){0};
    take_in(relay, relay->path.first_used);
    pass_on(&relay->up, relay->server_side, relay->server, INT64_MAX);
    delay_queue_clear(&relay->up);
    delay_queue_clear(&relay->down);
    close(relay->client_side);
    close(relay->server_side);
    free(relay);
}

Address relay_address(const Relay *relay) { return udp_address(relay->client_side); }
void relay_set_faults(Relay *relay, Faults faults) { relay->path.faults = faults; }
