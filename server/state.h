/* The inside of a Server, shared by the files that act on its connections. */
#pragma once

#include "protocol/room_life.h"
#include "server/lobby.h"
#include "server/pack_uploads.h"
#include "server/password_gate.h"

#define LOAD_PATIENCE (120 * MICROS_PER_SECOND)

typedef struct {
    bool open;
    Origin origin;
    PasswordGate gate;
    Identity identity; /* Once it has been proved. */
    char name[PLAYER_NAME_SIZE];
    Room *room; /* NULL until it has joined. */
    int seat;
    Micros deadline;              /* For its next step: to join, to load, or to send commands. */
    Micros fought_at;             /* While draining: when its room was last seen fighting. */
    bool awaits_reload;           /* It has yet to hear of the new levels and message. */
    bool awaits_board, had_board; /* At most one answer for each tidy(), so that asking cannot flood. */
    BoardChoice board;
    bool browses, awaits_page; /* In place of a seat, it has the list of open rooms. */
    int32_t page;
    PackUpload upload;
} Connection;

struct Server {
    Link *link;
    Lobby lobby;
    Boards boards;
    PackUploads uploads;
    Connection *connections; /* By PeerId. */
    int peer_count, open_count;
    Micros epoch, tidied_at;
    Micros refusal_log_paid_until;
    Tick tick;    /* Since the epoch. */
    Tick awaited; /* The one at which it asked to be updated next. */
    ServerCounts counts;
};

void server_dismiss(Server *server, PeerId peer, DisconnectReason why, Micros now);

void server_send_about(Server *server, PeerId peer);

/* Dismisses one who has not got into a room, and counts it. */
void server_refuse(Server *server, PeerId peer, DisconnectReason why, Micros now);

/* Moves the room to `content`, and gives its members the time to load it. */
void server_change_level(Server *server, Room *room, const Content *content, LevelChoice choice, Micros now);

void server_allow_loading(Server *server, const Room *room, Micros now);

/* Removes the member in a taken seat, as a spectator too, and keeps them from joining the room again. */
void server_bar(Server *server, Room *room, int seat, bool by_name_too, Micros now);

/* Frees a taken seat, whether or not its member is connected. */
void server_unseat(Server *server, Room *room, int seat, DisconnectReason why, Micros now);
