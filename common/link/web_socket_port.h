/* The DatagramPort that dials over a WebSocket. Each message is one datagram. */
#pragma once

#include "link/datagram_port.h"

/* `url` is as for web_socket_open, and is copied. */
DatagramPort *web_socket_port_create(const char *url);
