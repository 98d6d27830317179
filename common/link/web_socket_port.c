#include "link/web_socket_port.h"

#include "core/text.h"
#include "link/datagram_filter.h"
#include "platform/web_socket.h"

#include <stdlib.h>

typedef struct {
    DatagramPort port;
    Line url;
    WebSocket *socket; /* NULL until dialled. */
    NetPath path;
    uint8_t received[DATAGRAM_SIZE_MAX];
} WebSocketPort;

static NetPath dial(DatagramPort *port, Address server) {
    WebSocketPort *self = (WebSocketPort *)port;
    web_socket_close(self->socket);
    self->socket = web_socket_open(self->url.text, server);
    self->path = (NetPath){.remote = server, .origin = origin_of(server.host)};
    return self->path;
}

static bool receive(DatagramPort *port, Datagram *datagram) {
    WebSocketPort *self = (WebSocketPort *)port;
    size_t size = self->socket ? web_socket_receive(self->socket, self->received, sizeof self->received) : 0;
    *datagram = (Datagram){self->path, self->received, size};
    return size > 0;
}

static void send_unless_backed_up(DatagramPort *port, const NetPath *path, const uint8_t *data, size_t size) {
    (void)path;
    WebSocketPort *self = (WebSocketPort *)port;
    if (self->socket && datagram_is_worth_queueing(data, web_socket_backlog(self->socket))) {
        web_socket_send(self->socket, data, size);
    }
}

static void flush(DatagramPort *port) { (void)port; }

static void await(DatagramPort *port, Micros timeout) {
    WebSocketPort *self = (WebSocketPort *)port;
    if (self->socket) { web_socket_wait(self->socket, timeout); }
}

static void destroy(DatagramPort *port) {
    web_socket_close(((WebSocketPort *)port)->socket);
    free(port);
}

static const DatagramPortMethods METHODS = {
    .dial = dial, .receive = receive, .send = send_unless_backed_up, .flush = flush, .wait = await, .destroy = destroy};

DatagramPort *web_socket_port_create(const char *url) {
    WebSocketPort *self = allocate(1, sizeof *self);
    self->port.methods = &METHODS;
    self->url = line_of("%s", url);
    return &self->port;
}
