/* Internet addresses of both families, as plain values. */
#pragma once

#include "core/basics.h"

#include <string.h>

/* In network order. An IPv4 address is held as ::ffff:a.b.c.d. Zero is "::", which listens on both families. */
typedef struct {
    uint8_t bytes[16];
} IpAddress;

typedef struct {
    IpAddress host;
    uint16_t port;
    uint32_t zone; /* The network interface of a link-local address; otherwise 0. */
} Address;

typedef struct {
    char text[64];
} AddressText;

#define IP_V4(a, b, c, d) ((IpAddress){{[10] = 0xff, 0xff, a, b, c, d}})
#define IP_V4_ANY IP_V4(0, 0, 0, 0)
#define IP_V4_LOOPBACK IP_V4(127, 0, 0, 1)
#define IP_V6_LOOPBACK ((IpAddress){{[15] = 1}})
#define IP_ANY ((IpAddress){{0}})

static inline bool ip_equal(IpAddress a, IpAddress b) { return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0; }
static inline bool ip_is_v4(IpAddress ip) { return memcmp(ip.bytes, IP_V4_ANY.bytes, 12) == 0; }
static inline bool ip_is_any(IpAddress ip) { return ip_equal(ip, IP_ANY) || ip_equal(ip, IP_V4_ANY); }

static inline bool ip_is_loopback(IpAddress ip) {
    return ip_is_v4(ip) ? ip.bytes[12] == 127 : ip_equal(ip, IP_V6_LOOPBACK);
}

static inline bool address_equal(Address a, Address b) {
    return ip_equal(a.host, b.host) && a.port == b.port && a.zone == b.zone;
}

/* Takes only the standard forms, without brackets. link/address_text.h reads what people type. */
bool ip_parse(const char *text, IpAddress *ip);

AddressText ip_format(IpAddress ip);

/* As "10.0.0.1:7460" or "[::1]:7460". */
AddressText address_format(Address address);
