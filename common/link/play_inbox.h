/* Play messages that have been read from a port, and wait to be handed on. Nothing is allocated for each. */
#pragma once

#include "link/transport.h"

typedef struct {
    uint8_t *bytes;
    size_t capacity, filled, taken;
} PlayInbox;

/* It is full once it holds more than `size` bytes, so with 0 it holds one message. */
PlayInbox play_inbox_create(size_t size);
void play_inbox_destroy(PlayInbox *inbox);

bool play_inbox_is_full(const PlayInbox *inbox);

/* Takes up to SEALED_SIZE_MAX bytes, unless it is full. */
void play_inbox_add(PlayInbox *inbox, int slot, const uint8_t *data, size_t size);

/* The oldest, whose bytes last until the next is added. False when there is none. */
bool play_inbox_take(PlayInbox *inbox, TransportEvent *event);
