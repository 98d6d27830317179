/* Plain non-blocking UDP sockets, as file descriptors. */
#pragma once

#include "link/link.h"

/* Returns the socket, or -1. Port 0 picks a free one. */
int udp_open(Address local, Error *error);

/* Where to bind for talking to `server`: loopback if that is enough, otherwise every address. */
Address udp_local_for(Address server);

Address udp_address(int socket);

/* The host that the routing table would send from, or 0. Sends nothing. */
uint32_t udp_source_for(Address to);

/* A datagram that cannot be sent is lost, like any other. */
void udp_send(int socket, Address to, const void *data, size_t size);

/* False when nothing waits. A datagram longer than `capacity` is cut short. */
bool udp_receive(int socket, void *data, size_t capacity, size_t *size, Address *from);

/* Whether a datagram waits, after blocking for at most `timeout` or until a signal. */
bool udp_wait(int socket, Micros timeout);

static inline bool address_equal(Address a, Address b) { return a.host == b.host && a.port == b.port; }
