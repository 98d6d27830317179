/* All of a server's present state that its web page may show, copied so that another thread can read it.
 * It holds no code or address, nothing of a private room but its count, and behind a password no name or message. */
#pragma once

#include "protocol/room_list.h"
#include "server/server.h"

typedef struct {
    ListedRoom listing;
    int name_count;
    char names[PLAYERS_MAX][PLAYER_NAME_SIZE];
} PublicRoom;

typedef struct {
    LevelEntry entry;
    ContentHash board;
} PublicLevel;

typedef struct {
    char name[SERVER_NAME_SIZE], message[CHAT_TEXT_SIZE];
    bool has_password;
    int32_t today; /* As the daily Gauntlet numbers it. */
    int players, private_rooms;
    int room_count, level_count;
    PublicRoom *rooms;
    PublicLevel *levels;
} PublicView;

PublicView *public_view_create(const Server *server);
void public_view_destroy(PublicView *view); /* Takes NULL. */

/* The art and sound of its replays: none behind a password. It is the server's own, and no copy. */
const PackOffer *public_packs(const Server *server);
