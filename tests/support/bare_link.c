#include "support/bare_link.h"

#include "support/test.h"
#include "support/udp_link.h"

BareLink bare_link_listen(void) {
    ServerKey key = server_key_generate();
    BareLink bare = {0};
    bare.link = link_listen_udp((Address){.host = IP_V4_LOOPBACK}, 1, &key, &(Error){0});
    assert_non_null(bare.link);
    return bare;
}

BareLink bare_link_dial(Address server, Micros now) {
    BareLink bare = {0};
    bare.link = link_create_udp(&(Error){0});
    assert_non_null(bare.link);
    Transport *transport = link_transport(bare.link);
    transport->methods->dial(transport, server, now);
    return bare;
}

bool bare_link_poll(BareLink *bare, Micros now) {
    Transport *transport = link_transport(bare->link);
    int before = bare->messages;
    for (TransportEvent event; transport->methods->receive(transport, now, &event);) {
        bare->slot = event.slot;
        bare->connected = event.kind != TRANSPORT_DISCONNECTED;
        if (event.kind != TRANSPORT_RECEIVED) { continue; }
        bare->messages++;
        bare->last.size = MIN(event.size, sizeof bare->last.data);
        memcpy(bare->last.data, event.data, bare->last.size);
    }
    transport->methods->flush(transport, now);
    return bare->messages > before;
}

void bare_link_send(BareLink *bare, Channel channel, const void *data, size_t size) {
    Transport *transport = link_transport(bare->link);
    transport->methods->send(transport, bare->slot, channel, data, size);
}
