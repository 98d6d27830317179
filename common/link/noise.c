#include "link/noise.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

#define PROTOCOL_NAME "Noise_NX_25519_ChaChaPoly_SHA256"

enum { HASH_SIZE = crypto_hash_sha256_BYTES, SEALED_KEY_SIZE = NOISE_KEY_SIZE + NOISE_TAG_SIZE };

static_assert(sizeof PROTOCOL_NAME - 1 == HASH_SIZE, "a name of this length is its own first hash");

static void mix_hash(Noise *noise, const uint8_t *data, size_t size) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, noise->hash, HASH_SIZE);
    crypto_hash_sha256_update(&state, data, size);
    crypto_hash_sha256_final(&state, noise->hash);
}

/* HKDF with two outputs, of which `first` may be the chaining key. */
static void derive(const uint8_t *chaining_key, const uint8_t *input, size_t size, uint8_t *first, uint8_t *second) {
    uint8_t key[HASH_SIZE], block[HASH_SIZE + 1];
    crypto_auth_hmacsha256(key, input, size, chaining_key);
    crypto_auth_hmacsha256(first, (const uint8_t[]){1}, 1, key);
    memcpy(block, first, HASH_SIZE);
    block[HASH_SIZE] = 2;
    crypto_auth_hmacsha256(second, block, sizeof block, key);
    sodium_memzero(key, sizeof key);
    sodium_memzero(block, sizeof block);
}

static bool mix_exchange(Noise *noise, const ServerKey *own, const PublicKey *theirs) {
    uint8_t shared[NOISE_KEY_SIZE];
    if (crypto_scalarmult(shared, own->secret, theirs->bytes) != 0) { return false; }
    derive(noise->chaining_key, shared, sizeof shared, noise->chaining_key, noise->key);
    noise->nonce = 0;
    sodium_memzero(shared, sizeof shared);
    return true;
}

static void encrypt_and_hash(Noise *noise, const uint8_t *plain, size_t size, uint8_t *sealed) {
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, plain, size, noise->hash, HASH_SIZE, NULL,
                                              noise_nonce(noise->nonce++).bytes, noise->key);
    mix_hash(noise, sealed, size + NOISE_TAG_SIZE);
}

static bool decrypt_and_hash(Noise *noise, const uint8_t *sealed, size_t size, uint8_t *plain) {
    bool opens = crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed, size, noise->hash, HASH_SIZE,
                                                           noise_nonce(noise->nonce++).bytes, noise->key) == 0;
    mix_hash(noise, sealed, size);
    return opens;
}

Noise noise_begin(const void *prologue, size_t size) {
    Noise noise = {0};
    memcpy(noise.hash, PROTOCOL_NAME, HASH_SIZE); /* NOLINT(bugprone-not-null-terminated-result) */
    memcpy(noise.chaining_key, noise.hash, HASH_SIZE);
    mix_hash(&noise, prologue, size);
    return noise;
}

void noise_note_first(Noise *noise, const uint8_t *message, size_t size) {
    mix_hash(noise, message, NOISE_FIRST_SIZE);
    mix_hash(noise, message + NOISE_FIRST_SIZE, size - NOISE_FIRST_SIZE);
}

bool noise_write_second(Noise *noise, const ServerKey *lasting, const ServerKey *fresh, const PublicKey *client,
                        const uint8_t *payload, size_t payload_size, uint8_t *message) {
    memcpy(message, fresh->public_key.bytes, NOISE_KEY_SIZE);
    mix_hash(noise, message, NOISE_KEY_SIZE);
    if (!mix_exchange(noise, fresh, client)) { return false; }
    encrypt_and_hash(noise, lasting->public_key.bytes, NOISE_KEY_SIZE, message + NOISE_KEY_SIZE);
    if (!mix_exchange(noise, lasting, client)) { return false; }
    encrypt_and_hash(noise, payload, payload_size, message + NOISE_KEY_SIZE + SEALED_KEY_SIZE);
    return true;
}

bool noise_read_second(Noise *noise, const ServerKey *fresh, const uint8_t *message, size_t size, PublicKey *server,
                       uint8_t *payload) {
    enum { PAYLOAD_AT = NOISE_KEY_SIZE + SEALED_KEY_SIZE };
    PublicKey their_fresh;
    memcpy(their_fresh.bytes, message, NOISE_KEY_SIZE);
    mix_hash(noise, message, NOISE_KEY_SIZE);
    return mix_exchange(noise, fresh, &their_fresh) &&
           decrypt_and_hash(noise, message + NOISE_KEY_SIZE, SEALED_KEY_SIZE, server->bytes) &&
           mix_exchange(noise, fresh, server) &&
           decrypt_and_hash(noise, message + PAYLOAD_AT, size - PAYLOAD_AT, payload);
}

NoiseResult noise_finish(Noise *noise) {
    NoiseResult result;
    derive(noise->chaining_key, (const uint8_t *)"", 0, result.to_server, result.to_client);
    memcpy(result.session.bytes, noise->hash, HASH_SIZE);
    sodium_memzero(noise, sizeof *noise);
    return result;
}
