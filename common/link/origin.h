/* Who is calling, as far as bans and limits go. */
#pragma once

#include "platform/ip_address.h"

typedef struct {
    /* An IPv4 address, or the first 64 bits of an IPv6 one, since a home has all of those to choose from. */
    IpAddress network;
    /* On this machine or its own network. Behind such an address may stand a container's gateway, and so everybody. */
    bool trusted;
} Origin;

/* Of a caller that reached us directly from `host`. Loopback, RFC 1918, and local IPv6 ranges are trusted. */
Origin origin_of(IpAddress host);

/* Of a caller on a WebSocket, which is never trusted: any website can make a neighbour's browser call, and a tunnel
 * brings the whole internet from loopback. */
static inline Origin origin_of_web_caller(IpAddress host) { return (Origin){.network = origin_of(host).network}; }

static inline bool origin_equal(Origin a, Origin b) { return ip_equal(a.network, b.network); }

/* As "203.0.113.7" or "2001:db8:0:1::/64". */
AddressText origin_format(Origin origin);

/* Takes that form, or any address within it as people type one. Looks nothing up. */
bool origin_parse(const char *text, Origin *origin);

/* How many connections one origin may hold. Zero caps nobody. */
typedef struct {
    int connections;
    bool spares_private; /* Trusted origins have no cap, nor has this machine over a WebSocket. */
} AddressCap;

static inline bool address_cap_applies(AddressCap cap, Origin origin) {
    return cap.connections > 0 && !(cap.spares_private && (origin.trusted || ip_is_loopback(origin.network)));
}
