#include "link/resend_copies.h"

#include "link/datagram_filter.h"
#include "link/transport.h"

#include <stdlib.h>

enum { COPIES_SIZE_MAX = 72 << 10 };

struct DatagramCopy {
    DatagramCopy *next;
    size_t size;
    uint8_t data[];
};

static void drop_oldest(ResendCopies *copies) {
    DatagramCopy *oldest = copies->oldest;
    copies->oldest = oldest->next;
    copies->size -= sizeof *oldest + oldest->size;
    free(oldest);
}

void resend_copies_add(ResendCopies *copies, const uint8_t *data, size_t size, Micros now) {
    DatagramCopy *copy = allocate(1, sizeof *copy + size);
    copy->size = size;
    memcpy(copy->data, data, size);
    *(copies->oldest ? &copies->newest->next : &copies->oldest) = copy;
    copies->newest = copy;
    copies->size += sizeof *copy + size;
    copies->last_sent = now;
    while (copies->size > COPIES_SIZE_MAX && copies->oldest != copy) { drop_oldest(copies); }
}

void resend_copies_clear(ResendCopies *copies) {
    while (copies->oldest) { drop_oldest(copies); }
}

size_t resend_copies_send_if_due(ResendCopies *copies, DatagramPort *port, const NetPath *path, uint32_t enet_time,
                                 Micros now) {
    if (now - copies->last_sent < RESEND_DELAY_MAX) { return 0; }
    copies->last_sent = now;
    size_t sent = 0;
    for (DatagramCopy *copy = copies->oldest; copy; copy = copy->next) {
        datagram_set_time(copy->data, enet_time);
        port->methods->send(port, path, copy->data, copy->size);
        sent += copy->size;
    }
    return sent;
}
