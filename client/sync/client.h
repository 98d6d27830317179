/* One player's connection: joins a room, keeps the clock, predicts and interpolates, and offers a Frame.
 * Reads no clock and never blocks. */
#pragma once

#include "content/catalog.h"
#include "net/join.h"
#include "sync/frame.h"
#include "sync/stats.h"

typedef enum {
    CLIENT_CONNECTING,
    CLIENT_LOADING,
    CLIENT_PLAYING,
    CLIENT_REJOINING, /* The connection dropped; the last Frame stays while it is sought again. */
    CLIENT_CLOSED,
} ClientState;

typedef struct {
    ClientState state;
    float loaded_share;     /* While loading: how much of the server's content has come. */
    const Content *content; /* Once it has all come. Lasts until the state is next CLIENT_LOADING. */
    RoomCode code;          /* Once the room is known. */
    Farewell farewell;      /* When closed. */
    Error why;              /* When closed: a sentence for the player. */
} ClientStatus;

typedef struct {
    JoinRequest join;
    Address server;
    const Catalog *catalog; /* Content at hand, which need not be downloaded. Must outlive the client. */
    bool loads_art;         /* Stay in CLIENT_LOADING until client_art_loaded. */
    Micros rejoin_patience; /* How long to seek a lost connection; 0 for as long as the seat waits. */
} ClientConfig;

typedef struct Client Client;

/* Dials at once. Takes ownership of `link`. */
Client *client_create(const ClientConfig *config, Link *link, Micros now);

/* Leaves the room, giving up the seat. */
void client_destroy(Client *client);

/* Receives, asks `controls` for a command for each tick that has passed, and sends. */
void client_update(Client *client, Micros now, Controls controls);

const ClientStatus *client_status(const Client *client);
const ClientStats *client_stats(const Client *client);

/* NULL until play begins. */
const Frame *client_frame(const Client *client);

void client_art_loaded(Client *client);

/* The leader's one press: starts a waiting run, retries a lost one, or plays a won one again. */
void client_start_run(Client *client);
