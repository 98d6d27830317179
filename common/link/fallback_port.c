#include "link/fallback_port.h"

#include <stdlib.h>

enum { WAY_UDP, WAY_SECOND, WAY_COUNT };

typedef struct {
    DatagramPort *port;
    NetPath path;
    bool in_use;
} PortWay;

typedef struct {
    DatagramPort port;
    PortWay ways[WAY_COUNT];
    uint16_t udp_number;
    Address server;
    int unanswered; /* Datagrams sent since the dial; -1 once one has come. */
} FallbackPort;

static void begin_way(PortWay *way, Address server) {
    way->path = way->port->methods->dial(way->port, server);
    way->in_use = true;
}

static NetPath fallback_dial(DatagramPort *port, Address server) {
    FallbackPort *self = (FallbackPort *)port;
    self->server = server;
    self->unanswered = 0;
    self->ways[WAY_SECOND].in_use = false;
    server.port = self->udp_number ? self->udp_number : server.port;
    begin_way(&self->ways[WAY_UDP], server);
    port->address = self->ways[WAY_UDP].port->address;
    return self->ways[WAY_UDP].path;
}

static bool fallback_receive(DatagramPort *port, Datagram *datagram) {
    FallbackPort *self = (FallbackPort *)port;
    for (int index = 0; index < WAY_COUNT; index++) {
        const PortWay *way = &self->ways[index];
        if (!way->in_use || !way->port->methods->receive(way->port, datagram)) { continue; }
        if (net_path_equal(&datagram->path, &way->path)) {
            self->ways[WAY_COUNT - 1 - index].in_use = false;
            self->unanswered = -1;
            datagram->path = self->ways[WAY_UDP].path;
        }
        return true;
    }
    return false;
}

static void fallback_send(DatagramPort *port, const NetPath *path, const uint8_t *data, size_t size) {
    (void)path;
    FallbackPort *self = (FallbackPort *)port;
    /* ENet repeats its request to connect after half a second, so no clock is needed here. */
    if (self->unanswered >= 0 && ++self->unanswered == 2) { begin_way(&self->ways[WAY_SECOND], self->server); }
    for (const PortWay *way = self->ways; way < self->ways + WAY_COUNT; way++) {
        if (way->in_use) { way->port->methods->send(way->port, &way->path, data, size); }
    }
}

static void fallback_flush(DatagramPort *port) {
    const FallbackPort *self = (FallbackPort *)port;
    for (const PortWay *way = self->ways; way < self->ways + WAY_COUNT; way++) { way->port->methods->flush(way->port); }
}

static void fallback_wait(DatagramPort *port, Micros timeout) {
    const FallbackPort *self = (FallbackPort *)port;
    DatagramPort *likelier = self->ways[self->ways[WAY_SECOND].in_use ? WAY_SECOND : WAY_UDP].port;
    likelier->methods->wait(likelier, timeout);
}

static void fallback_destroy(DatagramPort *port) {
    FallbackPort *self = (FallbackPort *)port;
    for (PortWay *way = self->ways; way < self->ways + WAY_COUNT; way++) { way->port->methods->destroy(way->port); }
    free(self);
}

static const DatagramPortMethods METHODS = {.dial = fallback_dial,
                                            .receive = fallback_receive,
                                            .send = fallback_send,
                                            .flush = fallback_flush,
                                            .wait = fallback_wait,
                                            .destroy = fallback_destroy};

DatagramPort *fallback_port_create(DatagramPort *udp, uint16_t udp_number, DatagramPort *second) {
    FallbackPort *self = allocate(1, sizeof *self);
    *self = (FallbackPort){
        .port = {&METHODS, udp->address}, .ways = {{.port = udp}, {.port = second}}, .udp_number = udp_number};
    return &self->port;
}
