/* What members say to each other, and what the server says to them. */
#pragma once

#include "server/lobby.h"

/* Passes a member's line on to the room, unless they are muted, or they or their address flood it.
 * False when it is malformed. */
bool chat_receive(Room *room, int seat, Wire *wire, Lobby *lobby, Micros now);

/* To one member, or to all for NO_SEAT. */
void chat_notice(Room *room, int seat, const char *text);

/* Tells a connection, seated or not, why it is about to be closed. */
void chat_send_parting(Link *link, PeerId peer, const char *text);
