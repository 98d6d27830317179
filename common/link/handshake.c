#include "link/handshake.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

static_assert(sizeof(Hello) == 104 && sizeof(HandshakeWelcome) == sizeof(Hello), "both travel as they lie in memory");

static const uint8_t MAGIC[4] = {'R', 'I', 'P', 'O'};

Greeting greeting_make(uint32_t version) {
    Greeting greeting;
    memcpy(greeting.magic, MAGIC, sizeof MAGIC);
    for (int at = 0; at < 4; at++) { greeting.version[at] = (uint8_t)(version >> (24 - 8 * at)); }
    return greeting;
}

bool greeting_read(const uint8_t *data, size_t size, uint32_t *version) {
    if (size < sizeof(Greeting) || memcmp(data, MAGIC, sizeof MAGIC) != 0) { return false; }
    *version = 0;
    for (size_t at = sizeof MAGIC; at < sizeof(Greeting); at++) { *version = *version << 8 | data[at]; }
    return true;
}

Hello handshake_hello(const PublicKey *client_key) {
    return (Hello){.greeting = greeting_make(PROTOCOL_VERSION), .client_key = *client_key};
}

static Noise noise_after_hello(const PublicKey *client_key) {
    Hello hello = handshake_hello(client_key);
    Noise noise = noise_begin(&hello.greeting, sizeof hello.greeting);
    noise_note_first(&noise, (const uint8_t *)&hello + sizeof hello.greeting, sizeof hello - sizeof hello.greeting);
    return noise;
}

static void finish(Noise *noise, bool is_server, Seal *seal) {
    NoiseResult result = noise_finish(noise);
    *seal = (Seal){.session = result.session};
    memcpy(seal->send_key, is_server ? result.to_client : result.to_server, SEAL_KEY_SIZE);
    memcpy(seal->receive_key, is_server ? result.to_server : result.to_client, SEAL_KEY_SIZE);
    sodium_memzero(&result, sizeof result);
}

bool handshake_answer(const ServerKey *key, const PublicKey *client_key, HandshakeWelcome *welcome, Seal *seal) {
    Noise noise = noise_after_hello(client_key);
    ServerKey fresh = server_key_generate();
    welcome->greeting = greeting_make(PROTOCOL_VERSION);
    bool is_fit = noise_write_second(&noise, key, &fresh, client_key, (const uint8_t *)"", 0, welcome->noise);
    sodium_memzero(&fresh, sizeof fresh);
    if (is_fit) { finish(&noise, true, seal); }
    return is_fit;
}

bool handshake_finish(const ServerKey *key, const HandshakeWelcome *welcome, PublicKey *server_key, Seal *seal) {
    Noise noise = noise_after_hello(&key->public_key);
    uint8_t no_payload[1];
    if (!noise_read_second(&noise, key, welcome->noise, sizeof welcome->noise, server_key, no_payload)) {
        return false;
    }
    finish(&noise, false, seal);
    return true;
}
