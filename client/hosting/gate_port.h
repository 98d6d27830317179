/* The DatagramPort of a hosted game, which tells neighbours from outsiders. Only a neighbour may join without the
 * invite, or has a probe answered. It also answers a LanLocator. */
#pragma once

#include "link/datagram_port.h"
#include "link/keys.h"

/* Some routers forward an outsider's datagrams as if they were their own, from a private address. Zero for none. */
typedef struct {
    IpAddress gateway, mapper;
} HomeRouters;

/* Takes ownership of `inner`. `routers` must outlive the port, and may change between calls to it. */
DatagramPort *gate_port_create(DatagramPort *inner, Fingerprint key, const HomeRouters *routers);
