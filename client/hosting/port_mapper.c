#include "hosting/port_mapper.h"

#include "protocol/lan.h"

#include <stdlib.h>

enum { PORTS_TRIED = 8, SPARE_PORT_FIRST = 20000, SPARE_PORT_COUNT = 40000, SPARE_PORT_STRIDE = 4999 };

/* A guest waits two minutes for a room, and a router takes most of that to restart. */
static const Micros RETRY_FIRST = 2 * MICROS_PER_SECOND, RETRY_MAX = 15 * MICROS_PER_SECOND;

/* The UDP and TCP mappings of one family. */
typedef struct {
    bool is_v6;
    IpAddress own;
    Router *router; /* That holds both, or NULL. */
    OuterPort outer;
    uint16_t last_port; /* Asked for first, so that links already sent go on working. */
    Micros due, ends, retry;
} Lease;

struct PortMapper {
    HomeNetwork network;
    uint16_t port;
    Lease v4, v6;
    bool loops_back;
};

PortMapper *port_mapper_create(HomeNetwork network, uint16_t port) {
    PortMapper *mapper = allocate(1, sizeof *mapper);
    *mapper = (PortMapper){.network = network, .port = port, .v6.is_v6 = true};
    return mapper;
}

/* One link names both ports, so it keeps both under one number, or neither. The router may change that number. */
static RouterAnswer map_both(Router *router, uint16_t inner, uint16_t *outer) {
    PortMapping udp = {false, inner, *outer};
    RouterAnswer answer = router->methods->map(router, &udp, LEASE_SECONDS);
    if (answer != ROUTER_AGREED) { return answer; }
    PortMapping tcp = {true, inner, udp.outer};
    answer = router->methods->map(router, &tcp, LEASE_SECONDS);
    if (answer == ROUTER_AGREED && tcp.outer != udp.outer) {
        router->methods->unmap(router, tcp);
        answer = ROUTER_REFUSED;
    }
    if (answer == ROUTER_REFUSED) { router->methods->unmap(router, udp); }
    *outer = udp.outer;
    return answer;
}

/* The spare ports depend only on this machine's address, so that a game which is hosted again has the same link. */
static uint16_t port_to_try(const PortMapper *mapper, const Lease *lease, int attempt) {
    if (attempt == 0) { return lease->last_port ? lease->last_port : mapper->port; }
    int spread = mapper->port + 131 * lease->own.bytes[15] + SPARE_PORT_STRIDE * attempt;
    return (uint16_t)(SPARE_PORT_FIRST + spread % SPARE_PORT_COUNT);
}

static OuterPort ask_router(const PortMapper *mapper, const Lease *lease, Router *router, int attempts) {
    Address outer = {0};
    RouterAnswer answer = router->methods->outer_address(router, &outer.host);
    if (answer == ROUTER_SILENT) { return (OuterPort){.state = PORT_NO_ROUTER}; }
    if (answer == ROUTER_REFUSED || !ip_is_public(outer.host)) { return (OuterPort){.state = PORT_NO_PUBLIC_ADDRESS}; }
    answer = ROUTER_REFUSED;
    for (int attempt = 0; attempt < attempts && answer == ROUTER_REFUSED; attempt++) {
        outer.port = port_to_try(mapper, lease, attempt);
        answer = map_both(router, mapper->port, &outer.port);
    }
    if (answer == ROUTER_AGREED) { return (OuterPort){PORT_OPEN, outer}; }
    return (OuterPort){.state = answer == ROUTER_SILENT ? PORT_NO_ROUTER : PORT_REFUSED};
}

static void forget_router(Lease *lease) {
    if (lease->router) { lease->router->methods->destroy(lease->router); }
    lease->router = NULL;
}

static void release(const PortMapper *mapper, Lease *lease) {
    for (int is_tcp = 0; lease->router && is_tcp <= 1; is_tcp++) {
        lease->router->methods->unmap(lease->router, (PortMapping){is_tcp, mapper->port, lease->last_port});
    }
    forget_router(lease);
}

/* NAT-PMP comes first, since it takes a moment where a UPnP search takes over a second. */
static OuterPort ask_any_router(const PortMapper *mapper, Lease *lease) {
    PortState failure = PORT_NO_ROUTER;
    MappingProtocol first = lease->is_v6 ? BY_UPNP_PINHOLE : BY_NAT_PMP, last = lease->is_v6 ? first : BY_UPNP;
    for (MappingProtocol protocol = first; protocol <= last; protocol++) {
        Router *router = mapper->network.find_router(mapper->network.context, protocol, lease->own);
        if (!router) { continue; }
        OuterPort outer = ask_router(mapper, lease, router, lease->is_v6 ? 1 : PORTS_TRIED);
        if (outer.state == PORT_OPEN) {
            forget_router(lease);
            lease->router = router;
            return outer;
        }
        router->methods->destroy(router);
        failure = MAX(failure, outer.state);
    }
    bool may_be_open = lease->is_v6 && failure == PORT_NO_ROUTER;
    return (OuterPort){failure, {.host = lease->own, .port = may_be_open ? mapper->port : 0}};
}

static OuterPort obtain(const PortMapper *mapper, Lease *lease) {
    IpAddress own = IP_ANY;
    bool is_connected = mapper->network.own_address(mapper->network.context, lease->is_v6, &own);
    if (!ip_equal(own, lease->own)) { release(mapper, lease); }
    lease->own = own;
    if (lease->is_v6 && !ip_is_public(own)) { return (OuterPort){.state = PORT_NO_PUBLIC_ADDRESS}; }
    if (!is_connected) { return (OuterPort){.state = PORT_NO_ROUTER}; }
    if (!lease->is_v6 && ip_is_public(own)) { return (OuterPort){PORT_OPEN, {.host = own, .port = mapper->port}}; }
    if (lease->router) {
        OuterPort renewed = ask_router(mapper, lease, lease->router, 1);
        if (renewed.state == PORT_OPEN) { return renewed; }
        if (renewed.state != PORT_NO_ROUTER) { release(mapper, lease); }
    }
    return ask_any_router(mapper, lease);
}

static void tend(PortMapper *mapper, Lease *lease, Micros now) {
    OuterPort outer = obtain(mapper, lease);
    if (outer.state == PORT_OPEN) {
        if (!lease->is_v6 && !(mapper->loops_back && address_equal(outer.address, lease->outer.address))) {
            mapper->loops_back = mapper->network.loops_back(mapper->network.context, outer.address);
        }
        lease->last_port = outer.address.port;
        lease->ends = now + LEASE_SECONDS * MICROS_PER_SECOND;
        lease->due = now + RENEWAL_SECONDS * MICROS_PER_SECOND;
        lease->retry = 0;
    } else {
        lease->retry = CLAMP(2 * lease->retry, RETRY_FIRST, RETRY_MAX);
        lease->due = now + lease->retry;
        /* A router may be slow at first, and one that has only stopped answering may well go on forwarding. */
        bool is_first_try = lease->outer.state == PORT_ASKING && lease->retry == RETRY_FIRST;
        if (outer.state == PORT_NO_ROUTER && (is_first_try || (lease->router && lease->due < lease->ends))) { return; }
        forget_router(lease);
    }
    lease->outer = outer;
}

Micros port_mapper_step(PortMapper *mapper, Micros now) {
    Lease *next = mapper->v4.due <= mapper->v6.due ? &mapper->v4 : &mapper->v6;
    if (next->due <= now) { tend(mapper, next, now); }
    return MIN(mapper->v4.due, mapper->v6.due);
}

OuterPorts port_mapper_ports(const PortMapper *mapper) {
    const Router *router = mapper->v4.router;
    return (OuterPorts){mapper->v4.outer, mapper->v6.outer, mapper->loops_back, router ? router->address : IP_ANY};
}

void port_mapper_destroy(PortMapper *mapper) {
    release(mapper, &mapper->v4);
    release(mapper, &mapper->v6);
    free(mapper);
}
