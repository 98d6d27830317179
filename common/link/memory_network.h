/* A network in memory, on whatever clock its links are polled with. Equal seeds and calls give equal
 * deliveries. Reliable messages suffer the same faults, and are resent as they would be over UDP. */
#pragma once

#include "link/faults.h"
#include "link/link.h"

typedef struct MemoryNetwork MemoryNetwork;

MemoryNetwork *memory_network_create(uint64_t seed);

/* Destroy its links first. */
void memory_network_destroy(MemoryNetwork *network);

/* One listener to a network; every dial reaches it, whatever the address. */
Link *link_listen_memory(MemoryNetwork *network, int peers_max, const ServerKey *key);

/* `faults` act on this link's traffic, both ways. */
Link *link_create_memory(MemoryNetwork *network, Faults faults);
void link_set_memory_faults(Link *link, Faults faults);

/* 0.01 for a link that is polled with a clock 1% fast, so that its delays stay true. */
void link_set_memory_clock_error(Link *link, double error);
