/* Seats whose players will not come back to them. A goodbye can be lost, and then a player who left looks like one who
 * dropped. Such a seat is given up only when it stands in someone's way, or when its token asks for another room. */
#pragma once

#include "server/room.h"

/* A seat whose holder is silent, and either never got in or is back on another connection: this one, from `origin`,
 * or one that the room has admitted since. NO_SEAT when there is none. */
int stale_seat_find(const Room *room, Origin origin, const JoinRequest *join, Micros now);

/* The seat that waits for this player, which they regain even without its token; or NO_SEAT. */
int stale_seat_of_identity(const Room *room, const JoinRequest *join);

/* Call once the member in that seat has been admitted. */
void stale_seats_note_arrival(Room *room, int seat, Micros now);
