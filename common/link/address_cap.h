/* How many connections one address may hold. */
#pragma once

#include "core/basics.h"

/* Zero caps nobody. */
typedef struct {
    int connections;
    bool spares_private; /* Behind one of those may stand a container's gateway, and so every player. */
} AddressCap;

/* Loopback, and the three ranges of RFC 1918. */
static inline bool host_is_private(uint32_t host) {
    return host >> 24 == 127 || host >> 24 == 10 || host >> 20 == 0xAC1 || host >> 16 == 0xC0A8;
}

static inline bool address_cap_applies(AddressCap cap, uint32_t host) {
    return cap.connections > 0 && !(cap.spares_private && host_is_private(host));
}
