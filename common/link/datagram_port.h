/* What carries ENet's datagrams: a UDP socket, or anything else that can. It may lose, repeat and reorder them. */
#pragma once

#include "core/error.h"
#include "core/tick.h"
#include "link/origin.h"

enum { DATAGRAM_SIZE_MAX = 1200 };

/* The way to one caller. */
typedef struct {
    Address remote;
    IpAddress local; /* What the caller dialled, where the port has several addresses. */
    uint32_t stream; /* For a port that holds connections of its own: which. 0 over UDP. */
    Origin origin;
} NetPath;

static inline bool net_path_equal(const NetPath *a, const NetPath *b) {
    return a->stream == b->stream && address_equal(a->remote, b->remote);
}

typedef struct {
    NetPath path;
    const uint8_t *data; /* Lasts until the next `receive`. */
    size_t size;
} Datagram;

typedef struct DatagramPort DatagramPort;

typedef struct {
    /* Begins anew, so that nothing meant for an earlier connection can end the next. Returns the way to the server. */
    NetPath (*dial)(DatagramPort *port, Address server);
    /* False when none waits. */
    bool (*receive)(DatagramPort *port, Datagram *datagram);
    /* Takes 1 to DATAGRAM_SIZE_MAX bytes, and may hold them until `flush`. */
    void (*send)(DatagramPort *port, const NetPath *path, const uint8_t *data, size_t size);
    void (*flush)(DatagramPort *port);
    /* Blocks until a datagram or a signal arrives, or for at most `timeout`. */
    void (*wait)(DatagramPort *port, Micros timeout);
    void (*destroy)(DatagramPort *port);
} DatagramPortMethods;

/* The first member of each kind of port. */
struct DatagramPort {
    const DatagramPortMethods *methods;
    Address address; /* Its own. */
};

/* With buffers for `peers_max` callers. NULL on failure. */
DatagramPort *udp_port_listen(Address bind, int peers_max, Error *error);

/* One that dials. NULL on failure. */
DatagramPort *udp_port_create(Error *error);
