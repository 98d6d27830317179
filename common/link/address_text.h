/* Hosts and ports as people type and paste them. */
#pragma once

#include "core/error.h"
#include "core/text.h"
#include "platform/ip_address.h"

/* A name, or an address in its standard form without brackets. */
typedef struct {
    char text[256];
} HostName;

/* As text_tidy; and an input method's full stops and a word processor's hyphens become plain ones. */
Line address_text_tidy(const char *text);

/* These two read from the start of tidied text, and move past what they read. Each returns what is wrong, or NULL.
 * An IPv4 address is four decimal numbers: the system would read "010" as 8, and "10.1" as 10.0.0.1. */
const char *host_name_read(const char **at, HostName *host);
const char *port_read(const char **at, uint16_t least, uint16_t *port);

/* The whole of `host` is a name or an address. May block on DNS. */
bool address_resolve(const char *host, uint16_t port, Address *out, Error *error);

/* The whole of `text` is HOST:PORT, where port 0 is allowed. May block on DNS. */
bool address_resolve_with_port(const char *text, Address *out, Error *error);
