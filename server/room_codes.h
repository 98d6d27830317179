/* Room codes that a server knows for its own, even after a restart, without storing any.
 * A code is a serial number enciphered with the server's key. Nobody else can tell one from ten random characters, and
 * about one in 190,000 of those deciphers to a serial. */
#pragma once

#include "protocol/invite.h"

typedef struct {
    uint8_t key[16];
    uint32_t first_serial; /* Random, so that codes from before a restart are not given out again. */
    uint32_t made;
} RoomCodes;

typedef enum { CODE_FOREIGN, CODE_OF_THIS_RUN, CODE_OF_AN_EARLIER_RUN } CodeSource;

/* With a NULL key, the codes last only as long as the result. */
RoomCodes room_codes_create(const ServerKey *key);

RoomCode room_codes_next(RoomCodes *codes);
CodeSource room_codes_source(const RoomCodes *codes, RoomCode code);

/* A hash that only this server can make, and that differs from room to room. */
int64_t room_codes_hash(const RoomCodes *codes, RoomCode code, const void *bytes, size_t size);
