/* The two unsealed messages that start a connection: a greeting, then a message of Noise's handshake. */
#pragma once

#include "link/noise.h"
#include "link/seal.h"

/* How every version's hello and welcome begin, for ever, so that a mismatch can be explained. */
typedef struct {
    uint8_t magic[4];
    uint8_t version[4]; /* Big-endian. */
} Greeting;

typedef struct {
    Greeting greeting;
    PublicKey client_key;                                  /* Made for this connection alone. */
    uint8_t padding[NOISE_SECOND_SIZE - NOISE_FIRST_SIZE]; /* Zeroes, so that the welcome is no larger. */
} Hello;

typedef struct {
    Greeting greeting;
    uint8_t noise[NOISE_SECOND_SIZE];
} HandshakeWelcome;

Greeting greeting_make(uint32_t version);

/* False if the bytes do not begin with a greeting. */
bool greeting_read(const uint8_t *data, size_t size, uint32_t *version);

Hello handshake_hello(const PublicKey *client_key);

/* The server's side. False for a key that is unfit for use. */
bool handshake_answer(const ServerKey *key, const PublicKey *client_key, HandshakeWelcome *welcome, Seal *seal);

/* The client's side, with the key pair behind its hello. False unless the sender holds the key that it names. */
bool handshake_finish(const ServerKey *key, const HandshakeWelcome *welcome, PublicKey *server_key, Seal *seal);
