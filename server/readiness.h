/* Who is ready in a lobby, and the count of a start that waits for the rest. The server only passes these on. */
#pragma once

#include "server/room.h"

/* It holds for all who share the member's screen. False when the message is malformed. */
bool readiness_receive(Room *room, int seat, Wire *wire);

void readiness_tell(const Room *room, Roster *roster);
