/* Keeps one port, UDP and TCP alike, open to the internet: by short leases from the router, over IPv4 and IPv6.
 * Reads no clock, and reaches the network only through a HomeNetwork, whose calls block. */
#pragma once

#include "core/tick.h"
#include "platform/router.h"

/* A game that is killed leaves its port open for no longer than a lease. A renewal also mends a router's restart. */
enum { LEASE_SECONDS = 60, RENEWAL_SECONDS = 10 };

typedef enum { BY_NAT_PMP, BY_UPNP, BY_UPNP_PINHOLE } MappingProtocol;

typedef struct {
    void *context;
    /* The address by which this machine reaches the internet. False when it has none of that family. */
    bool (*own_address)(void *context, bool is_v6, IpAddress *own);
    /* NULL when there is none. */
    Router *(*find_router)(void *context, MappingProtocol protocol, IpAddress own);
    /* Whether the game can be reached at its outer address from inside the home. */
    bool (*loops_back)(void *context, Address outer);
} HomeNetwork;

/* The later of two failures tells more. */
typedef enum { PORT_ASKING, PORT_NO_ROUTER, PORT_REFUSED, PORT_NO_PUBLIC_ADDRESS, PORT_OPEN } PortState;

typedef struct {
    PortState state;
    /* It has a port when open; and over IPv6 when there is no router to ask, since the firewall may be off. */
    Address address;
} OuterPort;

typedef struct {
    OuterPort v4, v6;
    bool loops_back;  /* The IPv4 address works inside the home too. */
    IpAddress router; /* That holds the IPv4 mapping, or zero. */
} OuterPorts;

typedef struct PortMapper PortMapper;

/* Asks nothing yet. */
PortMapper *port_mapper_create(HomeNetwork network, uint16_t port);

/* Does one job that is due, and returns when the next one is. */
Micros port_mapper_step(PortMapper *mapper, Micros now);

OuterPorts port_mapper_ports(const PortMapper *mapper);

/* Removes its mappings. */
void port_mapper_destroy(PortMapper *mapper);
