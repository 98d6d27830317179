/* Links that a test speaks through. The linker sends every link_poll, link_dial and link_close here first. */
#pragma once

#include "fuzz/script.h"
#include "link/transport.h"

/* A transport that drops what it is sent, and receives only what is put in `arrivals`. */
typedef struct {
    Transport transport;
    TransportEvent arrivals[2];
    int arrival_count, arrivals_taken;
    bool connected[STEP_PEERS];
} Stub;
Stub *stub_create(void);

/* A link with no handshake or seal, whose owner hears just what puppet_say is given. One exists at a time. */
Link *puppet_create(void);

/* The step is heard at the next polls, after its connection opens if need be. Its bytes must last until then. */
void puppet_say(Step step);

/* Appends all that a real link's owner hears to `script`, until the next call. NULL for none. */
void puppet_overhear(const Link *link, Bytes *script);
