/* The messages that seat a client. */
#pragma once

#include "protocol/messages.h"

void wire_join(Wire *wire, JoinRequest *join);

/* Comes on joining, and again whenever the leader chooses a level. */
typedef struct {
    int32_t visit; /* Rises with each. READY, NEED_CONTENT and CONTENT repeat it, so that stale ones are known. */
    RoomCode code;
    int32_t seat; /* PLAYERS_MAX or above for a spectator. */
    SeatToken token;
    Difficulty difficulty;
    ContentHash content_hash;
    int32_t content_size;
} Welcome;
void wire_welcome(Wire *wire, Welcome *welcome);
