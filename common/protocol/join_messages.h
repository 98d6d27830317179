/* The messages that seat a client. */
#pragma once

#include "link/password_proof.h"
#include "protocol/messages.h"
#include "protocol/pack_messages.h"

/* Writes this build's RULES_VERSION first, so that a server can read it whatever follows. */
void wire_join(Wire *wire, JoinRequest *join);

/* A server with a password answers a first join with a challenge. The client sends its proof, and joins again. */
void wire_password_challenge(Wire *wire, PasswordChallenge *challenge);
void wire_password_proof(Wire *wire, PasswordProof *proof);

/* Comes on joining, and again whenever the leader chooses a level. */
typedef struct {
    int32_t visit; /* Rises with each. READY, NEED_CONTENT and CONTENT repeat it, so that stale ones are known. */
    RoomCode code;
    int32_t seat; /* PLAYERS_MAX or above for a spectator. */
    SeatToken token;
    Difficulty difficulty;
    ContentHash content_hash;
    int32_t content_size;
    PackList packs;
} Welcome;
void wire_welcome(Wire *wire, Welcome *welcome);
