/* Why a connection ended. */
#pragma once

#include "core/error.h"

/* These travel, so each keeps its number. */
typedef enum {
    DISCONNECT_LOST = 0,
    DISCONNECT_NO_ANSWER = 1,
    DISCONNECT_WRONG_VERSION = 2,
    DISCONNECT_LEFT = 3,
    DISCONNECT_BAD_MESSAGE = 4,
    DISCONNECT_TOO_SLOW = 5,
    DISCONNECT_SERVER_FULL = 6,
    DISCONNECT_SERVER_STOPPING = 7,
    DISCONNECT_ROOM_FULL = 8,
    DISCONNECT_NO_SUCH_ROOM = 9,
    DISCONNECT_NO_SUCH_LEVEL = 10,
    DISCONNECT_WRONG_PASSWORD = 11,
    DISCONNECT_TOO_MANY = 12,
    DISCONNECT_KICKED = 13,
    DISCONNECT_BANNED = 14,
    DISCONNECT_REPLACED = 15,
    DISCONNECT_GAME_HAS_OLD_RULES = 16,
    DISCONNECT_SERVER_HAS_OLD_RULES = 17,
    DISCONNECT_WRONG_KEY = 18,
    DISCONNECT_HOST_LEFT = 19,
    DISCONNECT_REASON_COUNT
} DisconnectReason;

/* One plain sentence for a player. */
Error disconnect_explain(DisconnectReason reason, uint32_t their_version);
