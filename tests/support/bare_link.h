/* A link's transport used without the link, standing in for another release or a broken one. */
#pragma once

#include "link/transport.h"
#include "protocol/wire.h"

typedef struct {
    Link *link;
    bool connected;
    int slot, messages;
    Packet last;
} BareLink;

BareLink bare_link_listen(void);
BareLink bare_link_dial(Address server, Micros now);

/* Takes in what has arrived, and sends what is queued. Returns whether a message came. */
bool bare_link_poll(BareLink *bare, Micros now);

void bare_link_send(BareLink *bare, Channel channel, const void *data, size_t size);
