/* What strangers may know of a room: in the game's list, and on the server's web page. */
#pragma once

#include "protocol/room_list.h"
#include "server/room.h"

/* Open, and with somebody connected. */
static inline bool room_is_listed(const Room *room) { return room->open && room_connected_count(room) > 0; }

/* Above 0. It tells nothing of the room's code. */
int32_t room_listed_id(const Room *room);

ListedRoom room_listing(const Room *room);
