/* What a server's host can see and do. Called on the thread that ticks, between updates. */
#pragma once

#include "server/sanctions.h"
#include "server/server.h"

typedef struct {
    RoomCode code;
    const Content *content;
    Difficulty difficulty;
    RunState state;
    bool open; /* To quick match. */
    int players, spectators;
} RoomView;

typedef struct {
    RoomCode room;
    int seat; /* PLAYERS_MAX or above for a spectator. */
    Origin origin;
    bool connected, is_bot;
    Micros round_trip;
    char name[PLAYER_NAME_SIZE], asked_name[PLAYER_NAME_SIZE];
    Identity identity;
} MemberView;

/* Each returns how many there are, and sets `views` to an array for the caller to free. */
int server_list_rooms(const Server *server, RoomView **views);
int server_list_members(const Server *server, MemberView **views);

/* Removes a listed member, and keeps them from that room. */
void server_kick(Server *server, const MemberView *member, Micros now);

/* Takes over the list, in place of the last one, and removes whoever is here and now banned. */
void server_set_sanctions(Server *server, Sanctions sanctions, Micros now);

/* A notice in the chat of one room, or of all for an empty code. */
void server_tell(Server *server, RoomCode code, const char *text);

/* For the next two minutes, the first to join by this code makes its room. */
void server_reserve(Server *server, RoomCode code, Micros now);

/* From now on nobody new gets in and no run begins; each room is sent away soon after its fight ends. */
void server_drain(Server *server, Micros now);

/* Sends everyone away. Go on updating until the link is idle, so that lost goodbyes are repeated. */
void server_close(Server *server, Micros now);
