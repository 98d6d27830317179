#include "link/fault_proxy.h"

#include "platform/udp.h"

#include <stdlib.h>

enum { PUMP_DATAGRAMS_MAX = 512 };

struct FaultProxy {
    Address server, client;
    UdpSocket *client_side, *server_side;
    FaultyPath path;
    DelayQueue up, down;
};

FaultProxy *fault_proxy_create(Address server, Faults faults, uint64_t seed, Error *error) {
    UdpSocket *client_side = udp_open((Address){.host = IP_V4_LOOPBACK}, error);
    if (!client_side) { return NULL; }
    UdpSocket *server_side = udp_open(udp_local_for(server), error);
    if (!server_side) {
        udp_close(client_side);
        return NULL;
    }
    FaultProxy *proxy = allocate(1, sizeof *proxy);
    *proxy = (FaultProxy){.server = server,
                          .client_side = client_side,
                          .server_side = server_side,
                          .path = {.faults = faults, .random = random_stream(seed, 0)}};
    return proxy;
}

static void pass_on(DelayQueue *queue, UdpSocket *socket, Address to, Micros now) {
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
    UdpSocket *fresh = udp_open(udp_local_for(proxy->server), &error);
    if (fresh) {
        udp_close(proxy->server_side);
        proxy->server_side = fresh;
    }
}

static void take_in(FaultProxy *proxy, Micros now) {
    UdpDatagram got;
    for (int i = 0; i < PUMP_DATAGRAMS_MAX && udp_receive(proxy->client_side, &got); i++) {
        if (!address_equal(got.remote, proxy->client)) { adopt_client(proxy, got.remote); }
        faulty_path_carry(&proxy->path, &proxy->up, got.data, got.size, now);
    }
    for (int i = 0; i < PUMP_DATAGRAMS_MAX && udp_receive(proxy->server_side, &got); i++) {
        if (address_equal(got.remote, proxy->server)) {
            faulty_path_carry(&proxy->path, &proxy->down, got.data, got.size, now);
        }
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
    udp_close(proxy->client_side);
    udp_close(proxy->server_side);
    free(proxy);
}

Address fault_proxy_address(const FaultProxy *proxy) { return udp_address(proxy->client_side); }
void fault_proxy_set_faults(FaultProxy *proxy, Faults faults) { proxy->path.faults = faults; }
