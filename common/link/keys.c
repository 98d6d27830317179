#include "link/keys.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

ServerKey server_key_from_secret(const uint8_t secret[32]) {
    if (sodium_init() < 0) { abort(); }
    ServerKey key;
    memcpy(key.secret, secret, sizeof key.secret);
    crypto_scalarmult_base(key.public_key.bytes, key.secret);
    return key;
}

ServerKey server_key_generate(void) {
    if (sodium_init() < 0) { abort(); }
    ServerKey key;
    crypto_kx_keypair(key.public_key.bytes, key.secret);
    return key;
}

Fingerprint fingerprint_of(const PublicKey *key) {
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, key->bytes, sizeof key->bytes);
    Fingerprint print = {0};
    for (int at = 0; at < FINGERPRINT_LENGTH; at++) { print.text[at] = FINGERPRINT_ALPHABET[hash[at] % 32]; }
    return print;
}
