/* The server's rooms, and who gets into which. */
#pragma once

#include "server/guard.h"
#include "server/room.h"
#include "server/server.h"

typedef struct {
    RoomCode code;
    Micros lapses_at;
} Reservation;

typedef struct {
    ServerConfig config;
    Link *link;
    Room **rooms;
    int room_count;
    uint64_t rooms_made;
    Reservation *reservations;
    int reservation_count;
    RoomCodes codes;
    ClosedRooms closed_rooms;
    Guard guard;
    bool draining; /* Only those who hold a seat get in. */
    bool closed;   /* Nobody does. */
} Lobby;

/* A place in a room; or, when `room` is NULL, the reason for having none. */
typedef struct {
    Room *room;
    int seat;
    DisconnectReason refusal;
    Room *stale; /* When refused, may be NULL: freeing its stale `seat`, or for NO_SEAT all of them, would make way. */
    bool is_bot_seat; /* That seat is no stale one, but that of a bot who makes way. */
    bool browses;     /* Not refused: it asked for the list of open rooms, and may see it. */
} Place;

void lobby_init(Lobby *lobby, const ServerConfig *config, Link *link);
void lobby_free(Lobby *lobby);

/* Finds the request a seat, making a room if it needs one. The seat is taken when it is already the player's. */
Place lobby_place(Lobby *lobby, Origin origin, const JoinRequest *join, Micros now);

void lobby_note_visit(const Lobby *lobby, const Member *member);

void lobby_reserve(Lobby *lobby, RoomCode code, Micros now);

Room *lobby_find(const Lobby *lobby, RoomCode code);

/* The seat that the request's token holds in a room that it does not ask for, and so has left. `room` may be NULL. */
Place lobby_find_left_seat(const Lobby *lobby, const JoinRequest *join);

/* Frees the seats whose players have not come back, and closes the rooms left empty. */
void lobby_tidy(Lobby *lobby, Micros now);
