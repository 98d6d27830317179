#include "link/play_inbox.h"

#include "link/seal.h"

#include <assert.h>
#include <stdlib.h>

/* Each is followed by its bytes. */
typedef struct {
    uint16_t slot, size;
} PlayLabel;

enum { LABELLED_SIZE_MAX = sizeof(PlayLabel) + SEALED_SIZE_MAX };

PlayInbox play_inbox_create(size_t size) {
    return (PlayInbox){.bytes = allocate(size + LABELLED_SIZE_MAX, 1), .capacity = size + LABELLED_SIZE_MAX};
}

void play_inbox_destroy(PlayInbox *inbox) { free(inbox->bytes); }

bool play_inbox_is_full(const PlayInbox *inbox) { return inbox->capacity - inbox->filled < LABELLED_SIZE_MAX; }

void play_inbox_add(PlayInbox *inbox, int slot, const uint8_t *data, size_t size) {
    assert(!play_inbox_is_full(inbox) && size <= SEALED_SIZE_MAX);
    PlayLabel label = {(uint16_t)slot, (uint16_t)size};
    memcpy(inbox->bytes + inbox->filled, &label, sizeof label);
    memcpy(inbox->bytes + inbox->filled + sizeof label, data, size);
    inbox->filled += sizeof label + size;
}

bool play_inbox_take(PlayInbox *inbox, TransportEvent *event) {
    if (inbox->filled == 0) { return false; }
    PlayLabel label;
    memcpy(&label, inbox->bytes + inbox->taken, sizeof label);
    *event = (TransportEvent){.kind = TRANSPORT_RECEIVED,
                              .slot = label.slot,
                              .channel = CHANNEL_PLAY,
                              .data = inbox->bytes + inbox->taken + sizeof label,
                              .size = label.size};
    inbox->taken += sizeof label + label.size;
    if (inbox->taken == inbox->filled) { inbox->taken = inbox->filled = 0; }
    return true;
}
