#include "link/seal.h"

#include "link/noise.h"

#include <assert.h>
#include <sodium.h>

static_assert(SEAL_KEY_SIZE == crypto_aead_chacha20poly1305_ietf_KEYBYTES, "the key fits the cipher");
static_assert(SEAL_TAG_SIZE == crypto_aead_chacha20poly1305_ietf_ABYTES, "the tag fits the cipher");

static NoiseNonce nonce_of(Channel channel, uint64_t counter) { return noise_nonce((uint64_t)channel << 56 | counter); }

static size_t counter_size(Channel channel) { return channel == CHANNEL_PLAY ? SEAL_COUNTER_SIZE : 0; }

size_t seal_message(Seal *seal, Channel channel, const uint8_t *message, size_t size, uint8_t *sealed) {
    uint64_t counter = seal->sent[channel]++;
    size_t header = counter_size(channel);
    for (size_t i = 0; i < header; i++) { sealed[i] = (uint8_t)(counter >> (8 * i)); }
    NoiseNonce nonce = nonce_of(channel, counter);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed + header, NULL, message, size, NULL, 0, NULL, nonce.bytes,
                                              seal->send_key);
    return header + size + SEAL_TAG_SIZE;
}

/* The first counter with these low bits that is not behind the window. A replay from further back is thereby
 * tried under another nonce, and fails; and some 65,000 messages in a row may be lost. */
static uint64_t whole_counter(uint64_t expected, const uint8_t *low_bits) {
    uint64_t oldest = expected - MIN(expected, SEAL_WINDOW);
    uint64_t low = low_bits[0] | (uint64_t)low_bits[1] << 8;
    return oldest + (uint16_t)(low - oldest);
}

static void mark_seen(Seal *seal, uint64_t counter) {
    uint64_t *expected = &seal->expected[CHANNEL_PLAY];
    if (counter >= *expected) {
        uint64_t advance = counter + 1 - *expected;
        seal->seen = advance < SEAL_WINDOW ? seal->seen << advance : 0;
        *expected = counter + 1;
    }
    seal->seen |= UINT64_C(1) << (*expected - 1 - counter);
}

bool seal_open(Seal *seal, Channel channel, const uint8_t *sealed, size_t size, uint8_t *message,
               size_t *message_size) {
    size_t header = counter_size(channel);
    if (size < header + SEAL_TAG_SIZE || size > header + MESSAGE_SIZE_MAX + SEAL_TAG_SIZE) { return false; }
    uint64_t expected = seal->expected[channel];
    uint64_t counter = channel == CHANNEL_PLAY ? whole_counter(expected, sealed) : expected;
    if (counter < expected && (seal->seen >> (expected - 1 - counter) & 1)) { return false; }

    NoiseNonce nonce = nonce_of(channel, counter);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(message, NULL, NULL, sealed + header, size - header, NULL, 0,
                                                  nonce.bytes, seal->receive_key) != 0) {
        return false;
    }
    if (channel == CHANNEL_PLAY) {
        mark_seen(seal, counter);
    } else {
        seal->expected[channel]++;
    }
    *message_size = size - header - SEAL_TAG_SIZE;
    return true;
}
