#include "link/identity.h"

#include "core/text.h"

#include <ctype.h>
#include <sodium.h>

#define PURPOSE "Riposte player identity"

typedef struct {
    char purpose[sizeof PURPOSE];
    SessionId session;
} Statement;

typedef struct {
    char purpose[sizeof PURPOSE];
    PublicKey server;
    uint8_t player[4];
} KeyLabel;

IdentityProof identity_prove(const uint8_t secret[PLAYER_SECRET_SIZE], uint32_t player, const PublicKey *server,
                             const SessionId *session) {
    KeyLabel label = {.purpose = PURPOSE, .server = *server};
    for (size_t at = 0; at < sizeof label.player; at++) { label.player[at] = (uint8_t)(player >> 8 * at); }
    uint8_t seed[crypto_sign_ed25519_SEEDBYTES], signing_key[crypto_sign_ed25519_SECRETKEYBYTES];
    crypto_generichash(seed, sizeof seed, (const uint8_t *)&label, sizeof label, secret, PLAYER_SECRET_SIZE);
    IdentityProof proof;
    crypto_sign_ed25519_seed_keypair(proof.key.bytes, signing_key, seed);
    Statement statement = {PURPOSE, *session};
    crypto_sign_ed25519_detached(proof.signature, NULL, (const uint8_t *)&statement, sizeof statement, signing_key);
    return proof;
}

bool identity_check(const IdentityProof *proof, const SessionId *session, Identity *identity) {
    Statement statement = {PURPOSE, *session};
    if (crypto_sign_ed25519_verify_detached(proof->signature, (const uint8_t *)&statement, sizeof statement,
                                            proof->key.bytes) != 0) {
        return false;
    }
    memcpy(identity->text, fingerprint_of(&proof->key).text, sizeof identity->text);
    return true;
}

bool identity_parse(const char *text, Identity *identity) {
    Line plain = text_tidy(text);
    for (char *at = plain.text; *at; at++) { *at = (char)tolower((unsigned char)*at); }
    if (strspn(plain.text, FINGERPRINT_ALPHABET) != FINGERPRINT_LENGTH || plain.text[FINGERPRINT_LENGTH]) {
        return false;
    }
    memcpy(identity->text, plain.text, sizeof identity->text);
    return true;
}
