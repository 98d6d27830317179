/* The handshake Noise_NX_25519_ChaChaPoly_SHA256 (revision 34 of the Noise Protocol Framework):
 *   -> e
 *   <- e, ee, s, es
 * The client learns the server's lasting key. Both ends use a new key too, so no secret opens a recording later. */
#pragma once

#include "link/keys.h"

enum {
    NOISE_KEY_SIZE = 32,
    NOISE_TAG_SIZE = 16,
    NOISE_FIRST_SIZE = NOISE_KEY_SIZE, /* These two are without the payload. */
    NOISE_SECOND_SIZE = 2 * NOISE_KEY_SIZE + 2 * NOISE_TAG_SIZE,
};

/* Starts with noise_begin. */
typedef struct {
    uint8_t hash[32], chaining_key[32], key[NOISE_KEY_SIZE];
    uint64_t nonce;
} Noise;

typedef struct {
    uint8_t to_server[NOISE_KEY_SIZE], to_client[NOISE_KEY_SIZE];
    SessionId session;
} NoiseResult;

Noise noise_begin(const void *prologue, size_t size);

/* Both ends note the first message, which is the client's new public key followed by a payload in the clear. */
void noise_note_first(Noise *noise, const uint8_t *message, size_t size);

/* Writes NOISE_SECOND_SIZE bytes more than the payload. False for a client's key that is unfit for use. */
bool noise_write_second(Noise *noise, const ServerKey *lasting, const ServerKey *fresh, const PublicKey *client,
                        const uint8_t *payload, size_t payload_size, uint8_t *message);

/* Takes at least NOISE_SECOND_SIZE bytes. False unless the sender holds the key that it names. */
bool noise_read_second(Noise *noise, const ServerKey *fresh, const uint8_t *message, size_t size, PublicKey *server,
                       uint8_t *payload);

/* Wipes `noise`. */
NoiseResult noise_finish(Noise *noise);

typedef struct {
    uint8_t bytes[12];
} NoiseNonce;

static inline NoiseNonce noise_nonce(uint64_t counter) {
    NoiseNonce nonce = {0};
    for (int i = 0; i < 8; i++) { nonce.bytes[4 + i] = (uint8_t)(counter >> (8 * i)); }
    return nonce;
}
