/* A server's open rooms, as told to a player who has yet to choose one. It holds no room's code, so whoever only
 * looked cannot get into a room that has since become private. */
#pragma once

#include "protocol/join.h"
#include "protocol/server_status.h"

enum { ROOMS_PER_PAGE = 5, ROOM_PAGES_MAX = 1000 };

typedef struct {
    int32_t id; /* For JoinRequest.listed_room. */
    char title[64];
    Difficulty difficulty;
    int32_t seats_taken;
    char leader[PLAYER_NAME_SIZE];
    char progress[40]; /* In words, as "Boss at 62%, 1:07". */
} ListedRoom;

/* Rooms with a free seat come first, and otherwise the oldest. */
typedef struct {
    char server_name[SERVER_NAME_SIZE];
    int32_t players;    /* In all rooms. */
    int32_t room_count; /* Of the open ones, on all pages. */
    int32_t page;       /* From 0: the one asked for, or the last. */
    int32_t count;
    ListedRoom rooms[ROOMS_PER_PAGE];
} RoomList;

static inline int room_list_page_count(int room_count) { return (MAX(room_count, 1) - 1) / ROOMS_PER_PAGE + 1; }

struct Wire;
void wire_room_list(struct Wire *wire, RoomList *list);
