/* A UDP relay on loopback that gives one client a bad network. It has no thread: the caller pumps it. */
#pragma once

#include "net/faults.h"
#include "net/link.h"

typedef struct Relay Relay;

/* NULL on failure. Holds two sockets. */
Relay *relay_create(Address server, Faults faults, uint64_t seed, Error *error);

/* Passes on at once whatever it still holds, so that the server hears a client's goodbye. */
void relay_destroy(Relay *relay);

/* What the client dials in the server's stead. A newer client replaces an older one. */
Address relay_address(const Relay *relay);

void relay_set_faults(Relay *relay, Faults faults);

/* Takes in what has arrived and passes on what is due. A datagram's delay starts and ends at a pump, so call this
 * right after the client flushes and right before it polls. Returns when the next one is due, or INT64_MAX. */
Micros relay_pump(Relay *relay, Micros now);
