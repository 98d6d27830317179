/* A room hosted by a player: the real server on UDP and the real clock, run as a SteppedTask.
 * Its best times last as long as it does. */
#pragma once

#include "content/catalog.h"
#include "protocol/lan.h"

typedef struct {
    const Catalog *catalog; /* Must outlive the host. */
    LanScope scope;
    ServerKey key;
    const char *name; /* In neighbours' lists. */
    uint64_t seed;
} HostConfig;

typedef struct Host Host;

/* NULL on failure. */
Host *host_start(const HostConfig *config, Error *error);

/* Call in every frame. Takes NULL. */
void host_update(Host *host);

/* Tells the guests that it is stopping, which takes a moment. Takes NULL. */
void host_stop(Host *host);

/* As neighbours reach it. */
Address host_address(const Host *host);
