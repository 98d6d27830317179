/* What a client asks for when it connects. */
#pragma once

#include "content/content.h"
#include "link/identity.h"
#include "protocol/invite.h"

enum { PLAYER_NAME_SIZE = 48, PASSWORD_SIZE = 128 };
#define DEFAULT_PLAYER_NAME "Player"

typedef enum {
    JOIN_QUICK = 0,    /* An open room with a free seat, or a new open one. */
    JOIN_NEW_ROOM = 1, /* A private one. */
    JOIN_BY_CODE = 2,
    JOIN_MODE_COUNT
} JoinMode;

/* Regains a seat from any address, or in a request for another room gives it up. All zero for none. */
typedef struct {
    uint8_t bytes[16];
} SeatToken;

/* Those whom a room keeps out, as hashes that mean nothing to a client or in another room. A kick takes up to two. */
enum { KICK_MARKS_MAX = 64 };
typedef struct {
    int32_t count;
    int64_t marks[KICK_MARKS_MAX];
} KickList;

/* All that it takes to open a room again as it was. */
typedef struct {
    Name level;
    Difficulty difficulty;
    bool open; /* To quick match. */
    KickList kicks;
} RoomSettings;

typedef struct {
    JoinMode mode;
    RoomCode code; /* In the other modes: an earlier code of this server's, for a new room to have again; or empty. */
    SeatToken token;
    char name[PLAYER_NAME_SIZE];
    char password[PASSWORD_SIZE]; /* Never travels: the client proves that it knows it. */
    bool knows_password;          /* The server sets this, from that proof. */
    Identity identity;            /* The server sets this too, from `proof`. */
    int32_t rules;                /* The RULES_VERSION of whoever wrote the request. */
    bool is_bot;
    bool spectates; /* By code, or else in any open room. */
    bool audits;    /* Asks for the server's verdict on every hit. */
    bool browses;   /* Asks for the list of open rooms in place of a seat. A player's own server seats them anyway. */
    int32_t listed_room; /* Quick match takes only the room with this id in that list. 0 for any. */
    /* For a room that this request makes. */
    Name level; /* Empty for the server's first boss. Quick match takes no room that plays another. */
    Difficulty difficulty;
    bool needs_difficulty; /* Quick match takes no room that plays another. */
    int32_t party;         /* The run starts by itself once this many have loaded; 0 waits for the leader. */
    /* For players who share a screen, each with a connection of their own. */
    int32_t couch;      /* Random, and the same for them all. 0 for none. */
    int32_t companions; /* From the first: how many will follow. The room must have seats for all, and holds them. */
    bool is_companion;
    /* The Client fills in the rest. */
    IdentityProof proof;
    bool returns;        /* It lost its connection to this room. */
    bool led;            /* If so: it was the leader. */
    RoomSettings before; /* If so: as it last heard them. */
} JoinRequest;
