/* TCP sockets, as descriptors that libevent can watch. Nothing here blocks but tcp_wait, and nothing delays a write. */
#pragma once

#include "core/error.h"
#include "core/tick.h"
#include "platform/ip_address.h"

enum { TCP_ENDED = -1 };

/* A listener, or -1 with the bare cause. Sets `address` to what was bound, since port 0 picks a free one.
 * On IP_ANY it takes both families, or IPv4 alone on a machine without IPv6. */
int tcp_listen(Address *address, Error *error);

/* The next connection that waits, or -1. */
int tcp_accept(int listener, Address *remote);

/* Begins to connect. Until that is done, the two calls below move no bytes. -1 if it cannot begin. */
int tcp_connect(Address server);

/* Each returns how many bytes it moved, which may be 0, or TCP_ENDED. */
int tcp_send(int socket, const void *data, size_t size);
int tcp_receive(int socket, void *data, size_t capacity);

/* Of the bytes that tcp_send took, those that the network has yet to make room for. */
size_t tcp_unsent(int socket);

/* Blocks until there is something to receive or a signal arrives, or for at most `timeout`. */
void tcp_wait(int socket, Micros timeout);

/* Tells the other end that nothing more will be sent. */
void tcp_finish(int socket);

/* Takes -1. */
void tcp_close(int socket);
