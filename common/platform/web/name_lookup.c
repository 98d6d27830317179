/* A browser looks names up itself and never tells the answer, so every name gets one address that stands for it. */
#include "platform/name_lookup.h"

#include <stdlib.h>

struct NameLookup {
    Address address;
};

bool name_resolve(const char *host, uint16_t port, Address *out, Error *error) {
    (void)host, (void)error;
    *out = (Address){.host = IP_V4(192, 0, 2, 1), .port = port};
    return true;
}

NameLookup *name_lookup_start(const char *host, uint16_t port) {
    NameLookup *lookup = allocate(1, sizeof *lookup);
    name_resolve(host, port, &lookup->address, NULL);
    return lookup;
}

LookupState name_lookup_poll(NameLookup *lookup, Address *address, Error *error) {
    (void)error;
    *address = lookup->address;
    return LOOKUP_FOUND;
}

void name_lookup_release(NameLookup *lookup) { free(lookup); }
