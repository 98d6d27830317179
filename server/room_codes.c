#include "server/room_codes.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

static const char ALPHABET[] = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"; /* No two look alike. */
enum { BASE = sizeof ALPHABET - 1, HALF = BASE * BASE * BASE * BASE * BASE, ROUNDS = 10 };
static_assert(ROOM_CODE_LENGTH == 10, "a code is two numbers below HALF");

RoomCodes room_codes_create(const ServerKey *key) {
    static const uint8_t PURPOSE[] = "riposte room codes";
    RoomCodes codes = {.first_serial = randombytes_random()};
    if (key) {
        crypto_generichash(codes.key, sizeof codes.key, PURPOSE, sizeof PURPOSE, key->secret, sizeof key->secret);
    } else {
        randombytes_buf(codes.key, sizeof codes.key);
    }
    return codes;
}

static uint64_t short_hash(const RoomCodes *codes, const uint8_t *bytes, size_t size) {
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, bytes, size, codes->key);
    uint64_t number = 0;
    for (size_t at = 0; at < sizeof hash; at++) { number = number << 8 | hash[at]; }
    return number;
}

static uint64_t round_value(const RoomCodes *codes, int round, uint64_t half) {
    uint8_t input[] = {(uint8_t)round, (uint8_t)(half >> 24), (uint8_t)(half >> 16), (uint8_t)(half >> 8),
                       (uint8_t)half};
    return short_hash(codes, input, sizeof input) % HALF;
}

/* A Feistel network, since no library's cipher has a block as small as a code. */
static uint64_t encipher(const RoomCodes *codes, uint64_t number) {
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t low = number % HALF;
        number = low * HALF + (number / HALF + round_value(codes, round, low)) % HALF;
    }
    return number;
}

static uint64_t decipher(const RoomCodes *codes, uint64_t number) {
    for (int round = ROUNDS - 1; round >= 0; round--) {
        uint64_t low = number / HALF;
        number = (number % HALF + HALF - round_value(codes, round, low)) % HALF * HALF + low;
    }
    return number;
}

RoomCode room_codes_next(RoomCodes *codes) {
    uint64_t number = encipher(codes, (uint32_t)(codes->first_serial + codes->made++));
    RoomCode code = {0};
    for (int at = ROOM_CODE_LENGTH - 1; at >= 0; at--, number /= BASE) { code.text[at] = ALPHABET[number % BASE]; }
    return code;
}

CodeSource room_codes_source(const RoomCodes *codes, RoomCode code) {
    if (strspn(code.text, ALPHABET) != ROOM_CODE_LENGTH) { return CODE_FOREIGN; }
    uint64_t number = 0;
    for (const char *at = code.text; *at; at++) {
        number = number * BASE + (uint64_t)(strchr(ALPHABET, *at) - ALPHABET);
    }
    uint64_t serial = decipher(codes, number);
    if (serial > UINT32_MAX) { return CODE_FOREIGN; }
    return (uint32_t)(serial - codes->first_serial) < codes->made ? CODE_OF_THIS_RUN : CODE_OF_AN_EARLIER_RUN;
}

int64_t room_codes_hash(const RoomCodes *codes, RoomCode code, const void *bytes, size_t size) {
    uint8_t input[ROOM_CODE_LENGTH + crypto_generichash_BYTES];
    memcpy(input, code.text, ROOM_CODE_LENGTH);
    crypto_generichash(input + ROOM_CODE_LENGTH, crypto_generichash_BYTES, bytes, size, NULL, 0);
    return (int64_t)(short_hash(codes, input, sizeof input) >> 1);
}
