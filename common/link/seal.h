/* One end's ChaCha20-Poly1305 state. The nonce is the channel and a counter, and each direction has its own key.
 * On CHANNEL_PLAY the counter's low 16 bits travel; on the ordered channels both ends just count. */
#pragma once

#include "link/link.h"

enum {
    SEAL_KEY_SIZE = 32,
    SEAL_TAG_SIZE = 16,
    SEAL_COUNTER_SIZE = 2,
    SEALED_SIZE_MAX = SEAL_COUNTER_SIZE + MESSAGE_SIZE_MAX + SEAL_TAG_SIZE,
    SEAL_WINDOW = 64, /* A play message that this many others have overtaken is dropped. */
};

typedef struct {
    uint8_t send_key[SEAL_KEY_SIZE], receive_key[SEAL_KEY_SIZE];
    SessionId session;
    uint64_t sent[CHANNEL_COUNT];
    uint64_t expected[CHANNEL_COUNT]; /* One past the highest counter accepted. */
    uint64_t seen;                    /* Bit n: play message `expected - 1 - n` was accepted. */
} Seal;

/* Returns how many bytes it wrote to `sealed`. */
size_t seal_message(Seal *seal, Channel channel, const uint8_t *message, size_t size, uint8_t *sealed);

/* Writes at most MESSAGE_SIZE_MAX bytes. Refuses what is forged, damaged, repeated or out of turn, and then
 * leaves `seal` as it was. */
bool seal_open(Seal *seal, Channel channel, const uint8_t *sealed, size_t size, uint8_t *message, size_t *message_size);
