#include "platform/web_socket.h"

#include "platform/web/js_calls.h"

#include <stdlib.h>

struct WebSocket {
    int id;
};

WebSocket *web_socket_open(const char *url, Address server) {
    (void)url, (void)server;
    WebSocket *socket = allocate(1, sizeof *socket);
    socket->id = js_socket_open();
    return socket;
}

void web_socket_close(WebSocket *socket) {
    if (socket) { js_socket_close(socket->id); }
    free(socket);
}

void web_socket_send(WebSocket *socket, const uint8_t *data, size_t size) { js_socket_send(socket->id, data, size); }
size_t web_socket_backlog(const WebSocket *socket) { return js_socket_backlog(socket->id); }

size_t web_socket_receive(WebSocket *socket, uint8_t *data, size_t capacity) {
    return js_socket_receive(socket->id, data, capacity);
}

void web_socket_wait(WebSocket *socket, Micros timeout) { (void)socket, (void)timeout; }
