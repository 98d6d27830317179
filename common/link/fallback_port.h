/* The DatagramPort that dials over UDP, and over a second port as well if that brings no answer. */
#pragma once

#include "link/datagram_port.h"

/* Takes ownership of both. UDP goes to `udp_number`, or for 0 to the port that is dialled.
 * Whichever answers first carries the connection, and each dial chooses anew. */
DatagramPort *fallback_port_create(DatagramPort *udp, uint16_t udp_number, DatagramPort *second);
