/* Who may not come back to a room. An address alone never bars anyone, since friends may share it. */
#pragma once

#include "protocol/join.h"
#include "server/room_codes.h"

/* The hashes by which one room knows a player again. */
typedef struct {
    int64_t id;   /* Of their identity. */
    int64_t name; /* Of their name at their address; 0 for a name that many share. */
} PlayerMarks;

PlayerMarks player_marks(const RoomCodes *codes, RoomCode room, Origin origin, const JoinRequest *join);

/* A full list forgets its oldest mark. */
void kicks_add(KickList *kicks, int64_t mark);
bool kicks_bar(const KickList *kicks, PlayerMarks marks);
