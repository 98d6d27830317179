/* Finds a host's address on a thread of its own, so that DNS never holds up a frame. */
#pragma once

#include "protocol/invite.h"

typedef struct Lookup Lookup;
typedef enum { LOOKUP_PENDING, LOOKUP_FOUND, LOOKUP_FAILED } LookupState;

Lookup *lookup_start(const Invite *invite);

/* Sets `address` once found, or `error` once failed. */
LookupState lookup_poll(Lookup *lookup, Address *address, Error *error);

/* Never waits: a thread still at work clears up after itself. Takes NULL. */
void lookup_release(Lookup *lookup);
