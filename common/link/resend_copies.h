/* Copies of a connection's latest reliable datagrams. ENet doubles its wait before each resend without limit, so after
 * a blackout it would stay silent as long again; sending these meanwhile does no harm, since ENet bears repeats. */
#pragma once

#include "link/datagram_port.h"

typedef struct DatagramCopy DatagramCopy;

/* Zero holds none. */
typedef struct {
    DatagramCopy *oldest, *newest;
    size_t size;
    Micros last_sent;
} ResendCopies;

/* Keeps as many as fill ENet's window. */
void resend_copies_add(ResendCopies *copies, const uint8_t *data, size_t size, Micros now);
void resend_copies_clear(ResendCopies *copies);

/* Sends them all, dated `enet_time`, if none has gone out for RESEND_DELAY_MAX. Returns the bytes sent. */
size_t resend_copies_send_if_due(ResendCopies *copies, DatagramPort *port, const NetPath *path, uint32_t enet_time,
                                 Micros now);
