/* Asks a home's router to let callers in. Finding one, and each request, blocks for up to a few seconds. */
#pragma once

#include "platform/ip_address.h"

typedef enum { ROUTER_AGREED, ROUTER_SILENT, ROUTER_REFUSED } RouterAnswer;

typedef struct {
    bool is_tcp;
    uint16_t inner, outer; /* This machine's port, and the one that callers dial. */
} PortMapping;

typedef struct Router Router;

typedef struct {
    /* What callers dial. Refused when the router has no address to give. */
    RouterAnswer (*outer_address)(Router *router, IpAddress *outer);
    /* Makes or renews a mapping. The router may change its outer port. */
    RouterAnswer (*map)(Router *router, PortMapping *mapping, int seconds);
    void (*unmap)(Router *router, PortMapping mapping);
    void (*destroy)(Router *router);
} RouterMethods;

/* The first member of each kind of router. */
struct Router {
    const RouterMethods *methods;
    IpAddress address; /* On the home's side; zero if it is not known. */
};

/* The default IPv4 gateway, which may turn out not to speak NAT-PMP. Sends nothing. NULL if there is none. */
Router *nat_pmp_router(void);

/* Searches the network for a UPnP router. NULL if none answers. */
Router *upnp_router(void);

/* The same, for its IPv6 firewall. A mapping there is an opening for `own`, with equal ports. */
Router *upnp_firewall(IpAddress own);
