/* Between Address and the system's own form. Private to this folder. */
#pragma once

#include "platform/ip_address.h"

#include <netinet/in.h>
#include <sys/socket.h>

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} NativeAddress;

/* For a socket of `family`: an IPv6 socket takes IPv4 addresses too. Returns the size used. */
socklen_t native_address_set(NativeAddress *native, Address address, int family);

Address address_of_native(const struct sockaddr *native);
Address address_of_socket(int socket);
IpAddress ip_of_v4(struct in_addr v4);
struct in_addr v4_of_ip(IpAddress ip);

static inline int family_of(IpAddress ip) { return ip_is_v4(ip) ? AF_INET : AF_INET6; }

/* A non-blocking socket of `type`, with `option` (or 0) switched on, bound to `address`; which it sets to what was
 * bound. IP_ANY means both families, or IPv4 where there is no other. On failure, -1 and errno. */
int socket_bind(int type, int option, Address *address);
