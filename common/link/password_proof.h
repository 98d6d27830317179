/* Showing that one knows a server's password, without giving it away to whoever answered.
 * After CPace: both ends hash the password and the session to a point of ristretto255, and exchange keys on it.
 * An impostor can test one guess for each connection, and none afterwards. */
#pragma once

#include "link/keys.h"

typedef struct {
    uint8_t bytes[32];
} PasswordChallenge;

/* All zero from a client that has no password. */
typedef struct {
    uint8_t point[32], tag[16];
} PasswordProof;

/* What the server keeps between its challenge and the answer. */
typedef struct {
    uint8_t secret[32];
    PasswordChallenge challenge;
} PasswordCheck;

PasswordCheck password_check_begin(const char *password, const SessionId *session);
PasswordProof password_prove(const char *password, const SessionId *session, const PasswordChallenge *challenge);
bool password_check_passes(const PasswordCheck *check, const SessionId *session, const PasswordProof *proof);
