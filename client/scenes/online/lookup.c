#include "scenes/online/lookup.h"

#include <SDL.h>

struct Lookup {
    SDL_atomic_t owners, state;
    Invite invite;
    Address address; /* This and the error are the thread's until the state changes. */
    Error error;
};

static int resolve(void *context) {
    Lookup *lookup = context;
    bool found = address_resolve(lookup->invite.host, lookup->invite.port, &lookup->address, &lookup->error);
    SDL_AtomicCAS(&lookup->state, LOOKUP_PENDING, found ? LOOKUP_FOUND : LOOKUP_FAILED);
    lookup_release(lookup);
    return 0;
}

Lookup *lookup_start(const Invite *invite) {
    Lookup *lookup = allocate(1, sizeof *lookup);
    *lookup = (Lookup){.owners = {2}, .state = {LOOKUP_PENDING}, .invite = *invite};
    SDL_Thread *thread = SDL_CreateThread(resolve, "lookup", lookup);
    if (!thread) {
        *lookup = (Lookup){.owners = {1}, .state = {LOOKUP_FAILED}};
        error_set(&lookup->error, "cannot look up %s: %s", invite->host, SDL_GetError());
    }
    SDL_DetachThread(thread);
    return lookup;
}

LookupState lookup_poll(Lookup *lookup, Address *address, Error *error) {
    LookupState state = (LookupState)SDL_AtomicGet(&lookup->state);
    if (state == LOOKUP_FOUND) { *address = lookup->address; }
    if (state == LOOKUP_FAILED) { *error = lookup->error; }
    return state;
}

void lookup_release(Lookup *lookup) {
    if (lookup && SDL_AtomicDecRef(&lookup->owners)) { free(lookup); }
}
