/* A room hosted by a player: the real server on the real clock, run as a SteppedTask, with the web game beside it.
 * Its best times last as long as it does. native/ implements it, and browser/ only declines. */
#pragma once

#include "content/catalog.h"
#include "hosting/port_mapper.h"
#include "protocol/lan.h"

typedef enum {
    AUDIENCE_NEARBY,   /* Listens on IPv4 alone, and asks the router for nothing. */
    AUDIENCE_ANYWHERE, /* Listens on IPv6 too, and maps its port. On loopback no router is asked. */
    AUDIENCE_COUNT
} Audience;

typedef struct {
    const Catalog *catalog; /* Must outlive the host. */
    LanScope scope;
    ServerKey key;
    const char *name; /* In neighbours' lists. */
    uint64_t seed;
    Audience audience;
} HostConfig;

typedef struct {
    Audience audience;
    Address nearby;   /* As neighbours reach it. */
    bool serves_page; /* On the same port, over TCP. */
    OuterPorts outer; /* For AUDIENCE_ANYWHERE. */
} HostStatus;

typedef struct Host Host;

/* NULL on failure. */
Host *host_start(const HostConfig *config, Error *error);

/* Call in every frame. Takes NULL. */
void host_update(Host *host);

/* Tells the guests that it is stopping, which takes a moment. Takes NULL. */
void host_stop(Host *host);

HostStatus host_status(const Host *host);
