/* The DatagramPort over UDP, which reads and sends in batches. */
#include "link/datagram_port.h"
#include "platform/udp.h"

#include <stdlib.h>

enum {
    DIALLER_BATCH = 4,
    BUFFER_FOR_EACH_PEER = 4 << 10, /* About a third of a second of commands, as the kernel counts them. */
    BUFFER_LEAST = 200 << 10,
};

typedef struct {
    DatagramPort port;
    UdpSocket *socket;
    int capacity, received, taken, queued;
    UdpDatagram *incoming, *outgoing;
} UdpPort;

static NetPath path_to(Address remote, IpAddress local) {
    return (NetPath){.remote = remote, .local = local, .origin = origin_of(remote.host)};
}

static void udp_port_flush(DatagramPort *port) {
    UdpPort *udp = (UdpPort *)port;
    if (udp->queued > 0) { udp_send_batch(udp->socket, udp->outgoing, udp->queued); }
    udp->queued = 0;
}

static NetPath udp_port_dial(DatagramPort *port, Address server) {
    UdpPort *udp = (UdpPort *)port;
    udp_port_flush(port);
    /* The system takes "every address" to mean this machine, but answers come from loopback. */
    if (ip_is_any(server.host)) { server.host = ip_is_v4(server.host) ? IP_V4_LOOPBACK : IP_V6_LOOPBACK; }
    UdpSocket *fresh = udp_open(udp_local_for(server), &(Error){0});
    if (fresh) {
        udp_close(udp->socket);
        udp->socket = fresh;
        udp->received = udp->taken = 0;
        port->address = udp_address(fresh);
    }
    return path_to(server, IP_ANY);
}

static bool udp_port_receive(DatagramPort *port, Datagram *datagram) {
    UdpPort *udp = (UdpPort *)port;
    if (udp->taken == udp->received) {
        /* A short batch emptied the socket, so the call that would say so is saved. */
        bool was_short = udp->received > 0 && udp->received < udp->capacity;
        udp->received = was_short ? 0 : udp_receive_batch(udp->socket, udp->incoming, udp->capacity);
        udp->taken = 0;
        if (udp->received == 0) { return false; }
    }
    const UdpDatagram *next = &udp->incoming[udp->taken++];
    /* Port 0 cannot be answered. */
    *datagram = (Datagram){path_to(next->remote, next->local), next->data, next->remote.port ? next->size : 0};
    return true;
}

static void udp_port_send(DatagramPort *port, const NetPath *path, const uint8_t *data, size_t size) {
    UdpPort *udp = (UdpPort *)port;
    UdpDatagram *datagram = &udp->outgoing[udp->queued++];
    datagram->remote = path->remote;
    datagram->local = path->local;
    datagram->size = size;
    memcpy(datagram->data, data, size);
    if (udp->queued == udp->capacity) { udp_port_flush(port); }
}

static void udp_port_wait(DatagramPort *port, Micros timeout) {
    UdpPort *udp = (UdpPort *)port;
    if (udp->taken == udp->received) { udp_wait(udp->socket, timeout); }
}

static void udp_port_destroy(DatagramPort *port) {
    UdpPort *udp = (UdpPort *)port;
    udp_close(udp->socket);
    free(udp->incoming);
    free(udp->outgoing);
    free(udp);
}

static const DatagramPortMethods METHODS = {.dial = udp_port_dial,
                                            .receive = udp_port_receive,
                                            .send = udp_port_send,
                                            .flush = udp_port_flush,
                                            .wait = udp_port_wait,
                                            .destroy = udp_port_destroy};

static DatagramPort *port_over(UdpSocket *socket, int capacity) {
    if (!socket) { return NULL; }
    UdpPort *udp = allocate(1, sizeof *udp);
    *udp = (UdpPort){.port = {&METHODS, udp_address(socket)},
                     .socket = socket,
                     .capacity = capacity,
                     .incoming = allocate((size_t)capacity, sizeof(UdpDatagram)),
                     .outgoing = allocate((size_t)capacity, sizeof(UdpDatagram))};
    return &udp->port;
}

DatagramPort *udp_port_listen(Address bind, int peers_max, Error *error) {
    size_t buffer_size = (size_t)MAX(peers_max * BUFFER_FOR_EACH_PEER, BUFFER_LEAST);
    return port_over(udp_listen(bind, buffer_size, error), UDP_BATCH_MAX);
}

DatagramPort *udp_port_create(Error *error) {
    return port_over(udp_open((Address){.host = IP_V4_LOOPBACK}, error), DIALLER_BATCH);
}
