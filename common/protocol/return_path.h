/* Makes a listener on 0.0.0.0 answer from the address that was dialled, since callers ignore any other.
 * ENet has no hook for that, so return_path.c defines its two functions that move a datagram, and the dynamic linker
 * gives ENet these in place of its own. */
#pragma once

#include "link/link.h"

#include <enet/enet.h>

/* ENet gives a caller a slot unseen, so requests are kept until it answers. No more may be noted in one of its passes.
 */
enum { RETURN_PATH_REQUESTS = 256 };

typedef struct ReturnPaths ReturnPaths;

/* Takes the `data` of the host's peers. Released with free(), once the host is destroyed. */
ReturnPaths *return_paths_create(ENetHost *host);

/* These are for the host's `intercept`, and concern the datagram that it is shown. */
void return_paths_note_request(ReturnPaths *paths); /* It may be a request to connect. */
void return_paths_answer(const ReturnPaths *paths, const void *data, size_t size);

/* Call once a peer has connected. Naming the source makes each send 4% dearer, so it stops where the routing table
 * agrees. Should the route change, that caller connects again. */
void return_paths_settle(ReturnPaths *paths, int slot, Address caller);
