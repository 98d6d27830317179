/* X25519 keys, and the short form by which an invite names one. */
#pragma once

#include "core/basics.h"

enum { FINGERPRINT_LENGTH = 20 };
#define FINGERPRINT_ALPHABET "0123456789abcdefghjkmnpqrstvwxyz"

typedef struct {
    uint8_t bytes[32];
} PublicKey;

/* A server's lasting pair; the handshake also makes one for each connection. */
typedef struct {
    PublicKey public_key;
    uint8_t secret[32];
} ServerKey;

/* Known to both ends of one connection and to nobody else, and never the same twice. */
typedef struct {
    uint8_t bytes[32];
} SessionId;

/* 100 bits of a key's hash. Empty for none. */
typedef struct {
    char text[FINGERPRINT_LENGTH + 1];
} Fingerprint;

ServerKey server_key_generate(void);
ServerKey server_key_from_secret(const uint8_t secret[32]);

Fingerprint fingerprint_of(const PublicKey *key);
