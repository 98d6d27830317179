/* Players who share a screen get their seats together, and bots make way for them. */
#pragma once

#include "server/room.h"

/* How many more seats the request needs than are free and not held for another couch. */
int couch_seats_lacking(const Room *room, const JoinRequest *join, Micros now);

/* A bot whose seat the request may have, if the bots have all that it lacks; or NO_SEAT. */
int couch_bot_to_make_way(const Room *room, const JoinRequest *join, int lacking);

/* Call after room_admit. Holds seats for those who are coming with this one. */
void couch_note_arrival(Room *room, int seat, const JoinRequest *join, Micros now);

/* The seat of the first player on that couch, or NO_SEAT. */
int couch_first_seat(const Room *room, int32_t couch);

/* Whether this is a companion whose couch has gone, or has come back as a new launch of the game. */
bool couch_has_left(const Room *room, const Member *member);
