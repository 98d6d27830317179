/* The DatagramPort that listens to UDP and to WebSockets at once. The thread that ticks reads and writes those itself,
 * without ever waiting, so a datagram passes through no other thread. */
#pragma once

#include "link/datagram_port.h"

#define STREAM_SILENCE_MAX (15 * MICROS_PER_SECOND)

enum {
    STREAM_FRAMES_A_SECOND = 500,
    STREAM_FRAMES_AT_ONCE = 1000,
    STREAMS_PAST_CAP = 8, /* For an origin: just to be told that it has too many, or left over from a redial. */
};

typedef struct {
    int streams_max;
    AddressCap per_address;
    Micros (*clock)(void);
} StreamLimits;

typedef struct StreamPort StreamPort;

/* Takes ownership of `udp`. NULL, without doing so, if the system has no event loop to give. */
StreamPort *stream_port_create(DatagramPort *udp, StreamLimits limits);

/* Destroying this destroys the whole. */
DatagramPort *stream_port_base(StreamPort *port);

/* Takes ownership of a socket on which a WebSocket has just opened. Any thread may call it.
 * Returns whether the port's own thread is in `wait`, and should be woken. */
bool stream_port_adopt(StreamPort *port, int socket, Address remote);
