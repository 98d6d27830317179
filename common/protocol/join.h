/* What a client asks for when it connects. */
#pragma once

#include "content/content.h"
#include "protocol/invite.h"

enum { PLAYER_NAME_SIZE = 48, PASSWORD_SIZE = 128 };
#define DEFAULT_PLAYER_NAME "Player"

typedef enum {
    JOIN_QUICK,    /* An open room with a free seat, or a new open one. */
    JOIN_NEW_ROOM, /* A private one. */
    JOIN_BY_CODE,
    JOIN_MODE_COUNT
} JoinMode;

/* Regains a seat from any address, or in a request for another room gives it up. All zero for none. */
typedef struct {
    uint8_t bytes[16];
} SeatToken;

typedef struct {
    JoinMode mode;
    RoomCode code;
    SeatToken token;
    char name[PLAYER_NAME_SIZE];
    char password[PASSWORD_SIZE];
    bool is_bot;
    bool spectates; /* By code, or else in any open room. */
    bool audits;    /* Asks for the server's verdict on every hit. */
    /* For a room that this request makes. */
    Name level; /* Empty for the server's first boss. */
    Difficulty difficulty;
    int32_t party; /* The run starts by itself once this many have loaded; 0 waits for the leader. */
} JoinRequest;
