/* A PortMapper on the real network, in a thread of its own, so that no frame waits for a router. */
#pragma once

#include "hosting/port_mapper.h"
#include "link/keys.h"

typedef struct MapperThread MapperThread;

/* For the game that listens on `port` with that key. Start and stop them all from one thread. */
MapperThread *mapper_thread_start(uint16_t port, Fingerprint key);

/* For any thread. */
OuterPorts mapper_thread_ports(MapperThread *thread);

/* Returns at once. The mappings are then removed, and the program's exit waits a few seconds for that. */
void mapper_thread_stop(MapperThread *thread);
