#include "platform/name_lookup.h"

#include "core/text.h"
#include "platform/own_address.h"
#include "platform/posix/socket_address.h"
#include "platform/thread.h"

#include <netdb.h>
#include <stdatomic.h>
#include <stdlib.h>

struct NameLookup {
    atomic_int owners, state;
    char host[256];
    uint16_t port;
    Address address; /* This and the error are the thread's until the state changes. */
    Error error;
};

bool name_resolve(const char *host, uint16_t port, Address *out, Error *error) {
    struct addrinfo *found = NULL;
    int status = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found);
    if (status != 0 || !found) {
        return error_set(error, "cannot find an address for %s: %s", host, gai_strerror(status));
    }
    /* Many a server listens on IPv4 alone though its name has both families, as behind Docker. */
    const struct addrinfo *v4 = found;
    while (v4 && v4->ai_family != AF_INET) { v4 = v4->ai_next; }
    bool takes_v4 = v4 && (v4 == found || own_address_towards(address_of_native(v4->ai_addr).host, &(IpAddress){0}));
    *out = address_of_native((takes_v4 ? v4 : found)->ai_addr);
    out->port = port;
    freeaddrinfo(found);
    return true;
}

static void resolve(void *context) {
    NameLookup *lookup = context;
    lookup->state =
        name_resolve(lookup->host, lookup->port, &lookup->address, &lookup->error) ? LOOKUP_FOUND : LOOKUP_FAILED;
    name_lookup_release(lookup);
}

NameLookup *name_lookup_start(const char *host, uint16_t port) {
    NameLookup *lookup = allocate(1, sizeof *lookup);
    text_copy(lookup->host, sizeof lookup->host, host);
    lookup->port = port;
    lookup->owners = 2;
    IpAddress ip;
    Thread *thread = ip_parse(host, &ip) ? NULL : thread_try_start(resolve, lookup);
    if (thread) {
        thread_detach(thread);
    } else {
        resolve(lookup);
    }
    return lookup; /* NOLINT(clang-analyzer-unix.Malloc): the caller is still an owner. */
}

LookupState name_lookup_poll(NameLookup *lookup, Address *address, Error *error) {
    LookupState state = (LookupState)lookup->state;
    if (state == LOOKUP_FOUND) { *address = lookup->address; }
    if (state == LOOKUP_FAILED) { *error = lookup->error; }
    return state;
}

void name_lookup_release(NameLookup *lookup) {
    if (lookup && --lookup->owners == 0) { free(lookup); }
}
