/* From a host's name, or an address in its standard form, to an Address.
 * Of a name with both families the IPv4 address is taken, unless this machine has no route to it. */
#pragma once

#include "core/error.h"
#include "platform/ip_address.h"

/* May block on DNS. */
bool name_resolve(const char *host, uint16_t port, Address *out, Error *error);

/* The same without ever waiting, so that DNS holds up no frame. */
typedef struct NameLookup NameLookup;
typedef enum { LOOKUP_PENDING, LOOKUP_FOUND, LOOKUP_FAILED } LookupState;

NameLookup *name_lookup_start(const char *host, uint16_t port);

/* Sets `address` once found, or `error` once failed. */
LookupState name_lookup_poll(NameLookup *lookup, Address *address, Error *error);

/* Takes NULL, and one that is still pending. */
void name_lookup_release(NameLookup *lookup);
