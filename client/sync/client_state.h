/* A Client's members, for client.c and client_requests.c. */
#pragma once

#include "sync/client.h"
#include "sync/pack_download.h"
#include "sync/play.h"
#include "sync/redial.h"

struct Client {
    ClientConfig config;
    Link *link;
    ClientStatus status;
    ClientStats stats;
    RoomTalk talk;
    bool has_asked_for_levels;
    bool has_art; /* For `status.content`. */
    bool leader_is_away;
    Difficulty chosen_difficulty;
    int32_t colour;
    SessionId session;
    bool may_be_challenged; /* Once for each connection, so that an impostor can test only one password. */
    Welcome welcome;
    Bytes download; /* While the server's content is coming. */
    Content *downloaded;
    PackDownload pack;
    Play *play;
    Play *next_play; /* Still receiving the world; takes over once it has a Frame. */
    RecordingFile recording;
    Redial redial;
};

static inline bool client_is_playing(const Client *client) { return client->status.state == CLIENT_PLAYING; }

static inline bool client_leads(const Client *client) {
    return client->play && client_frame(client)->leader == client->welcome.seat;
}

/* Choices that are sent again on each new connection. */
void client_send_fighter(Client *client);
void client_send_colour(Client *client);
void client_send_gauntlet_setup(Client *client);
