/* TCP sockets, for libevent to take over. */
#pragma once

#include "core/error.h"
#include "platform/ip_address.h"

/* A non-blocking listener, or -1 with the bare cause. Sets `address` to what was bound, since port 0 picks a free one.
 * On IP_ANY it takes both families, or IPv4 alone on a machine without IPv6. */
int tcp_listen(Address *address, Error *error);
