/* Finds the game that an invite names on the guest's own network. Many routers do not let a home reach its own outer
 * address, so a friend on the host's couch would get no answer there.
 * The question names a key's fingerprint, and the game that holds the key sends it back unchanged. Anyone could, so the
 * handshake must still check the key. */
#pragma once

#include "protocol/invite.h"
#include "protocol/lan.h"

typedef struct {
    uint8_t bytes[8 + FINGERPRINT_LENGTH];
} LocatorQuestion;

LocatorQuestion locator_question(Fingerprint key);

static inline bool locator_question_is(const LocatorQuestion *question, const uint8_t *data, size_t size) {
    return size == sizeof question->bytes && memcmp(data, question->bytes, size) == 0;
}

/* Starts zeroed, which is idle. */
typedef struct {
    bool is_looking;
    LanScope scope;
    LocatorQuestion question;
    Micros next_asking;
    UdpSocket *socket;
} LanLocator;

/* Stays idle unless the invite has a fingerprint and `server` is public. Gives that a moment to answer first. */
void lan_locator_start(LanLocator *locator, LanScope scope, const Invite *invite, Address server, Micros now);
void lan_locator_stop(LanLocator *locator);

/* True once, when it has found the game. Never blocks. */
bool lan_locator_update(LanLocator *locator, Micros now, Address *found);

/* Whether the game with that key answers at `address`. Blocks for at most `timeout`. */
bool lan_locator_reaches(Address address, Fingerprint key, Micros timeout);
