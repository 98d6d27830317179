#include "protocol/fault_proxy.h"

#include "protocol/udp.h"

#include <netinet/in.h>
#include <stdlib.h>
#include <unistd.h>

enum { DATAGRAM_SIZE_MAX = 1500, PUMP_DATAGRAMS_MAX = 512 };

struct FaultProxy {
    Address server, client;
    int client_side, server_side;
    FaultyPath path;
    DelayQueue up, down;
};

FaultProxy *fault_proxy_create(Address server, Faults faults, uint64_t seed, Error *error) {
    int client_side = udp_open((Address){.host = INADDR_LOOPBACK}, error);
    if (client_side < 0) { return NULL; }
    int server_side = udp_open(udp_local_for(server), error);
    if (server_side < 0) {
        close(client_side);
        return NULL;
    }
    FaultProxy *proxy = allocate(1, sizeof *proxy);
    *proxy = (FaultProxy){.server = server,
                          .client_side = client_side,
                          .server_side = server_side,
                          .path = {.faults = faults, .random = random_stream(seed, 0)}};
    return proxy;
}

static void pass_on(DelayQueue *queue, int socket, Address to, Micros now) {
    for (Delayed *datagram; (datagram = delay_queue_take(queue, now));) {
        udp_send(socket, to, datagram->data, datagram->size);
        free(datagram);
    }
}

/* The server sees the new client at a new port, as it would behind a NAT. */
static void adopt_client(FaultProxy *proxy, Address client) {
    pass_on(&proxy->up, proxy->server_side, proxy->server, INT64_MAX);
    delay_queue_clear(&proxy->down);
    proxy->client = client;
    Error error;
    int fresh = udp_open(udp_local_for(proxy->server), &error);
    if (fresh >= 0) {
        close(proxy->server_side);
        proxy->server_side = fresh;
    }
}

static void take_in(FaultProxy *proxy, Micros now) {
    uint8_t data[DATAGRAM_SIZE_MAX];
    size_t size;
    Address from;
    for (int i = 0; i < PUMP_DATAGRAMS_MAX && udp_receive(proxy->client_side, data, sizeof data, &size, &from); i++) {
        if (!address_equal(from, proxy->client)) { adopt_client(proxy, from); }
        faulty_path_carry(&proxy->path, &proxy->up, data, size, now);
    }
    for (int i = 0; i < PUMP_DATAGRAMS_MAX && udp_receive(proxy->server_side, data, sizeof data, &size, &from); i++) {
        if (address_equal(from, proxy->server)) { faulty_path_carry(&proxy->path, &proxy->down, data, size, now); }
    }
}

Micros fault_proxy_pump(FaultProxy *proxy, Micros now) {
    take_in(proxy, now);
    pass_on(&proxy->up, proxy->server_side, proxy->server, now);
    pass_on(&proxy->down, proxy->client_side, proxy->client, now);
    return MIN(delay_queue_next_due(&proxy->up), delay_queue_next_due(&proxy->down));
}

void fault_proxy_destroy(FaultProxy *proxy) {
    if (!proxy) { return; }
    proxy->path.faults = (Faults){0};
    take_in(proxy, proxy->path.first_used);
    pass_on(&proxy->up, proxy->server_side, proxy->server, INT64_MAX);
    delay_queue_clear(&proxy->up);
    delay_queue_clear(&proxy->down);
    close(proxy->client_side);
    close(proxy->server_side);
    free(proxy);
}

Address fault_proxy_address(const FaultProxy *proxy) { return udp_address(proxy->client_side); }
void fault_proxy_set_faults(FaultProxy *proxy, Faults faults) { proxy->path.faults = faults; }
