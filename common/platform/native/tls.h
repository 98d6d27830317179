/* The dialling end of TLS, without the socket. It believes the certificates that the system does. */
#pragma once

#include "core/error.h"

#include <event2/buffer.h>

typedef struct Tls Tls;

/* `host` is the name or address that the server's certificate must be for. */
Tls *tls_create(const char *host);

/* Takes NULL. */
void tls_destroy(Tls *tls);

/* Both directions of a connection. */
typedef struct {
    struct evbuffer *in, *out;
} StreamBuffers;

/* Moves what it can from `plain.out` to `wire.out`, and from `wire.in` to `plain.in`.
 * False once the connection has ended, with a cause unless the server just closed it. */
bool tls_pump(Tls *tls, StreamBuffers plain, StreamBuffers wire, Error *error);
