/* A UDP proxy on loopback that gives one client a bad network. It has no thread: the caller pumps it. */
#pragma once

#include "link/faults.h"
#include "link/link.h"

typedef struct FaultProxy FaultProxy;

/* NULL on failure. Holds two sockets. */
FaultProxy *fault_proxy_create(Address server, Faults faults, uint64_t seed, Error *error);

/* Passes on at once whatever it still holds, so that the server hears a client's goodbye. */
void fault_proxy_destroy(FaultProxy *proxy);

/* What the client dials in the server's stead. A newer client replaces an older one. */
Address fault_proxy_address(const FaultProxy *proxy);

void fault_proxy_set_faults(FaultProxy *proxy, Faults faults);

/* Takes in what has arrived and passes on what is due. A datagram's delay starts and ends at a pump, so call this
 * right after the client flushes and right before it polls. Returns when the next one is due, or INT64_MAX. */
Micros fault_proxy_pump(FaultProxy *proxy, Micros now);
