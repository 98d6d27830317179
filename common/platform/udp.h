/* UDP sockets. Nothing here blocks but udp_wait, and a datagram that cannot be sent is lost, like any other. */
#pragma once

#include "core/error.h"
#include "core/tick.h"
#include "platform/ip_address.h"

enum { UDP_SIZE_MAX = 1472, UDP_BATCH_MAX = 32 };

typedef struct UdpSocket UdpSocket;

typedef struct {
    Address remote;
    IpAddress local; /* What a listener on every address was called by, and must answer from. Otherwise zero. */
    size_t size;     /* One that was longer than `data` arrives empty. */
    uint8_t data[UDP_SIZE_MAX];
} UdpDatagram;

/* Port 0 picks a free one. NULL on failure. */
UdpSocket *udp_open(Address local, Error *error);

/* A server's socket, which can hold `buffer_size` bytes of waiting datagrams even where the system grants less to one
 * socket. On IP_ANY it takes both families, or IPv4 alone on a machine without IPv6. NULL on failure. */
UdpSocket *udp_listen(Address local, size_t buffer_size, Error *error);

/* Takes NULL. */
void udp_close(UdpSocket *socket);

Address udp_address(const UdpSocket *socket);
void udp_allow_broadcast(UdpSocket *socket);

/* Reads up to `capacity`, at most UDP_BATCH_MAX, and returns how many. Fewer means that no more were waiting. */
int udp_receive_batch(UdpSocket *socket, UdpDatagram *datagrams, int capacity);
void udp_send_batch(UdpSocket *socket, const UdpDatagram *datagrams, int count);

/* Whether a datagram waits, after blocking for at most `timeout` or until a signal. */
bool udp_wait(UdpSocket *socket, Micros timeout);

/* One datagram of at most UDP_SIZE_MAX bytes. */
static inline void udp_send(UdpSocket *socket, Address to, const void *data, size_t size) {
    UdpDatagram datagram = {.remote = to, .size = size};
    memcpy(datagram.data, data, size);
    udp_send_batch(socket, &datagram, 1);
}

static inline bool udp_receive(UdpSocket *socket, UdpDatagram *datagram) {
    return udp_receive_batch(socket, datagram, 1) == 1;
}

/* Where to bind for talking to `server`: loopback if that is enough, otherwise every address of its family. */
static inline Address udp_local_for(Address server) {
    bool is_v4 = ip_is_v4(server.host);
    if (ip_is_loopback(server.host)) { return (Address){.host = is_v4 ? IP_V4_LOOPBACK : IP_V6_LOOPBACK}; }
    return (Address){.host = is_v4 ? IP_V4_ANY : IP_ANY};
}

typedef struct {
    IpAddress own, broadcast;
} LocalNetwork;

/* The IPv4 networks on which this machine can broadcast. Returns how many it listed. */
int udp_list_networks(LocalNetwork *networks, int capacity);
