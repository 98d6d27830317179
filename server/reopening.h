/* Rooms that are opened again by their old code. The server remembers the settings of those that it closed lately.
 * After a restart it remembers nothing, and takes them from the players who come back. */
#pragma once

#include "protocol/join.h"

enum { CLOSED_ROOMS_KEPT = 1024 };

typedef struct {
    RoomCode code;
    RoomSettings settings;
} ClosedRoom;

/* Zero is empty. */
typedef struct {
    ClosedRoom *items;
    size_t added; /* Ever. The oldest is written over. */
} ClosedRooms;

/* Zero for a room that is open for the first time. */
typedef struct {
    const char *notice;   /* Tells those who arrive what happened. */
    bool awaits_settings; /* Its own are a guess, and nobody has acted on them. */
    bool awaits_leader;   /* The one who led before may take the lead. */
    Micros held_until;    /* Quick match leaves it alone until then, so that the rest of its party finds seats. */
} Reopening;

typedef struct Server Server;
typedef struct Room Room;

void closed_rooms_add(ClosedRooms *closed, const Room *room);
ClosedRoom *closed_rooms_find(const ClosedRooms *closed, RoomCode code); /* NULL when there is none. */
void closed_rooms_free(ClosedRooms *closed);

/* Call once the member in that seat has been admitted. It may remove others, who had been kicked. */
void reopening_note_arrival(Server *server, Room *room, int seat, const JoinRequest *join, Micros now);

/* Call when those in the room start a run or make a choice, which one who comes later must not undo. */
static inline void reopening_settle(Reopening *reopening) {
    reopening->awaits_settings = reopening->awaits_leader = false;
}
