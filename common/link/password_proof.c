#include "link/password_proof.h"

#include <sodium.h>
#include <string.h>

enum { POINT_SIZE = crypto_core_ristretto255_BYTES };

/* Picks a secret, and gives its public point on the password's generator. */
static bool make_share(const char *password, const SessionId *session, uint8_t *secret, uint8_t *point) {
    uint8_t hash[crypto_core_ristretto255_HASHBYTES], generator[POINT_SIZE];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)password, strlen(password), session->bytes,
                       sizeof session->bytes);
    crypto_core_ristretto255_from_hash(generator, hash);
    crypto_core_ristretto255_scalar_random(secret);
    return crypto_scalarmult_ristretto255(point, secret, generator) == 0;
}

/* Fills in the proof's tag. False if `theirs` is no point, or one that would make the result known. */
static bool compute_tag(const uint8_t *secret, const uint8_t *theirs, const SessionId *session,
                        const PasswordChallenge *challenge, PasswordProof *proof) {
    uint8_t shared[POINT_SIZE];
    if (crypto_scalarmult_ristretto255(shared, secret, theirs) != 0) { return false; }
    crypto_generichash_state state;
    crypto_generichash_init(&state, shared, sizeof shared, sizeof proof->tag);
    crypto_generichash_update(&state, session->bytes, sizeof session->bytes);
    crypto_generichash_update(&state, challenge->bytes, sizeof challenge->bytes);
    crypto_generichash_update(&state, proof->point, sizeof proof->point);
    crypto_generichash_final(&state, proof->tag, sizeof proof->tag);
    return true;
}

PasswordCheck password_check_begin(const char *password, const SessionId *session) {
    PasswordCheck check = {0};
    make_share(password, session, check.secret, check.challenge.bytes);
    return check;
}

PasswordProof password_prove(const char *password, const SessionId *session, const PasswordChallenge *challenge) {
    uint8_t secret[crypto_core_ristretto255_SCALARBYTES];
    PasswordProof proof;
    bool is_made = password[0] && make_share(password, session, secret, proof.point) &&
                   compute_tag(secret, challenge->bytes, session, challenge, &proof);
    sodium_memzero(secret, sizeof secret);
    return is_made ? proof : (PasswordProof){0};
}

bool password_check_passes(const PasswordCheck *check, const SessionId *session, const PasswordProof *proof) {
    PasswordProof expected = *proof;
    return compute_tag(check->secret, proof->point, session, &check->challenge, &expected) &&
           sodium_memcmp(expected.tag, proof->tag, sizeof proof->tag) == 0;
}
