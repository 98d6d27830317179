#include "link/handshake.h"

#include <arpa/inet.h>
#include <assert.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static_assert(sizeof(Hello) == 72 && sizeof(HandshakeWelcome) == sizeof(Hello), "both travel as they lie in memory");
static_assert(crypto_kx_SESSIONKEYBYTES == SEAL_KEY_SIZE, "session keys are hashed into sealing keys");

static const uint8_t MAGIC[4] = {'R', 'I', 'P', 'O'};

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

Greeting greeting_make(uint32_t version) {
    Greeting greeting;
    uint32_t big_endian = htonl(version);
    memcpy(greeting.magic, MAGIC, sizeof MAGIC);
    memcpy(greeting.version, &big_endian, sizeof big_endian);
    return greeting;
}

bool greeting_read(const uint8_t *data, size_t size, uint32_t *version) {
    if (size < sizeof(Greeting) || memcmp(data, MAGIC, sizeof MAGIC) != 0) { return false; }
    uint32_t big_endian;
    memcpy(&big_endian, data + offsetof(Greeting, version), sizeof big_endian);
    *version = ntohl(big_endian);
    return true;
}

Hello handshake_hello(const PublicKey *client_key) {
    return (Hello){.greeting = greeting_make(PROTOCOL_VERSION), .client_key = *client_key};
}

/* crypto_kx has bound both public keys; this binds the version and the salt. */
static void mix_in_welcome(Seal *seal, const HandshakeWelcome *welcome) {
    uint8_t *keys[] = {seal->send_key, seal->receive_key};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        uint8_t mixed[SEAL_KEY_SIZE];
        crypto_generichash(mixed, sizeof mixed, (const uint8_t *)welcome, offsetof(HandshakeWelcome, proof), keys[i],
                           SEAL_KEY_SIZE);
        memcpy(keys[i], mixed, sizeof mixed);
    }
}

bool handshake_answer(const ServerKey *key, const Hello *hello, HandshakeWelcome *welcome, Seal *seal) {
    *seal = (Seal){0};
    if (crypto_kx_server_session_keys(seal->receive_key, seal->send_key, key->public_key.bytes, key->secret,
                                      hello->client_key.bytes) != 0) {
        return false;
    }
    *welcome = (HandshakeWelcome){.greeting = greeting_make(PROTOCOL_VERSION), .server_key = key->public_key};
    randombytes_buf(welcome->salt, sizeof welcome->salt);
    mix_in_welcome(seal, welcome);
    seal_message(seal, CHANNEL_CONTROL, (const uint8_t *)"", 0, welcome->proof);
    return true;
}

bool handshake_finish(const ServerKey *key, const HandshakeWelcome *welcome, Seal *seal) {
    *seal = (Seal){0};
    if (crypto_kx_client_session_keys(seal->receive_key, seal->send_key, key->public_key.bytes, key->secret,
                                      welcome->server_key.bytes) != 0) {
        return false;
    }
    mix_in_welcome(seal, welcome);
    uint8_t nothing[1];
    size_t size;
    return seal_open(seal, CHANNEL_CONTROL, welcome->proof, sizeof welcome->proof, nothing, &size);
}
