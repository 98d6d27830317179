/* What members say to each other, and what the server says to them. */
#pragma once

#include "server/guard.h"
#include "server/room.h"

/* Passes a member's line on to the room, unless they or their address flood it. False when it is malformed. */
bool chat_receive(Room *room, int seat, Wire *wire, Guard *guard, Micros now);

/* To one member, or to all for NO_SEAT. */
void chat_notice(Room *room, int seat, const char *text);
