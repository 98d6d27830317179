/* Who a player is to one server: an Ed25519 key, made from their game's secret and that server's key.
 * Two servers cannot tell that they see the same player, and a proof is worth nothing on another connection. */
#pragma once

#include "link/keys.h"

#include <string.h>

enum { PLAYER_SECRET_SIZE = 32 };

/* The fingerprint of the player's key. Empty for nobody. */
typedef struct {
    char text[FINGERPRINT_LENGTH + 1];
} Identity;

typedef struct {
    PublicKey key;
    uint8_t signature[64];
} IdentityProof;

/* `player` tells apart those who share a secret, as on a couch. */
IdentityProof identity_prove(const uint8_t secret[PLAYER_SECRET_SIZE], uint32_t player, const PublicKey *server,
                             const SessionId *session);

/* False unless the proof was made for this session. */
bool identity_check(const IdentityProof *proof, const SessionId *session, Identity *identity);

/* Reads one as it was typed or pasted. */
bool identity_parse(const char *text, Identity *identity);

/* Nobody is not equal to nobody. */
static inline bool identity_equal(Identity a, Identity b) { return a.text[0] && strcmp(a.text, b.text) == 0; }
