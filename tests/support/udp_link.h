/* A listening link on a real UDP port, with no web server beside it. */
#pragma once

#include "link/datagram_port.h"
#include "link/link.h"

static inline Link *link_listen_udp(Address bind, int peers_max, const ServerKey *key, Error *error) {
    DatagramPort *port = udp_port_listen(bind, peers_max, error);
    return port ? link_listen_on(port, peers_max, key) : NULL;
}
