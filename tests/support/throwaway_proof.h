/* For tests that write their own join. */
#pragma once

#include "link/identity.h"
#include "link/link.h"

/* Of an identity that no other connection has. */
static inline IdentityProof throwaway_proof(const LinkEvent *opened) {
    return identity_prove(opened->session.bytes, 0, &opened->server_key, &opened->session);
}
