/* A WebSocket that dials, and carries binary messages. Nothing here blocks but web_socket_wait.
 * One that fails or is closed by the other side just falls silent. */
#pragma once

#include "core/tick.h"
#include "platform/ip_address.h"

typedef struct WebSocket WebSocket;

/* `url` is "ws://HOST:PORT/play" or "wss://...", and `server` is where HOST was found. A browser needs neither: it can
 * reach only the server that its page came from. */
WebSocket *web_socket_open(const char *url, Address server);

/* Takes NULL. */
void web_socket_close(WebSocket *socket);

/* A message is held until the socket has opened. */
void web_socket_send(WebSocket *socket, const uint8_t *data, size_t size);

/* The bytes that were given to web_socket_send and have yet to leave. */
size_t web_socket_backlog(const WebSocket *socket);

/* The size of the next message, or 0 when none waits. Empty ones, and ones above `capacity`, are skipped. */
size_t web_socket_receive(WebSocket *socket, uint8_t *data, size_t capacity);

/* Blocks until a message or a signal arrives, or for at most `timeout`. In a browser it returns at once. */
void web_socket_wait(WebSocket *socket, Micros timeout);
