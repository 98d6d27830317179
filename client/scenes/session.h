/* One stay in one room, on the embedded server or a remote one. Keeps the game's clock, which starts at 0.
 * Reads no clock, and blocks only for a moment as it ends. */
#pragma once

#include "scenes/couch_player.h"
#include "scenes/session_setup.h"
#include "server/gauntlet_saves.h"

typedef struct {
    char password[PASSWORD_SIZE];
    SeatToken token; /* Of a seat to regain. */
    bool expects_key;
    PublicKey server_key;
    ServerKey own_key;    /* To host with. Other servers know this game by a hash of it, so that a kick lasts. */
    RoomCode hosted_room; /* A code for a hosted room to have again, or empty. */
} Credentials;

typedef struct {
    SessionSetup setup;
    LaunchOptions options;
    Credentials credentials;
    const Catalog *catalog; /* Must outlive the session, and for solo play hold the level. */
    const char *name;       /* Copied. */
    ReplaySink replays;
    GauntletSaves gauntlet_saves;
    CouchPlayer *companions; /* COMPANIONS_MAX places beside the first player, which may fill and empty; or NULL. */
} SessionConfig;

typedef struct Session Session;

/* The player holds the controls unless a bot is to, and has the connection until the session ends. Every failure shows
 * in the status. */
Session *session_create(const SessionConfig *config, CouchPlayer *player);
void session_destroy(Session *session);

/* Lets `span` of real time pass, and returns the game time that did. Only the embedded server can be paused. */
Micros session_advance(Session *session, Micros span, bool paused);

/* What the game's clock will read once `span` of real time has been let pass. */
Micros session_clock_after(const Session *session, Micros span);

const SessionSetup *session_setup(const Session *session);
static inline bool session_is_online(const Session *session) { return session_setup(session)->kind != SESSION_SOLO; }
static inline bool session_hosts(const Session *session) { return session_setup(session)->kind == SESSION_HOST; }
bool session_autoplays(const Session *session);

/* The server that is dialled. */
Invite session_server(const Session *session);

/* The level that is loading or being played. Online it is NULL until it has come. */
const Content *session_content(const Session *session);

/* The game time since the session's first fight appeared. */
Micros session_time_fought(const Session *session);

const ClientStatus *session_status(const Session *session);

/* Both are NULL until there is one. The client is the first player's, and the Frame is for all at this screen. */
Client *session_client(const Session *session);
const Frame *session_frame(const Session *session);

/* The embedded server's truth. NULL online, and until the room exists. */
const World *session_world(const Session *session);

/* How a hosted room is reached. Zero for any other. */
HostStatus session_host_status(const Session *session);

/* Whether this player may start a run or choose the level: the leader, or anyone while the leader is away. */
static inline bool session_may_start(const Session *session) { return client_may_start(session_client(session)); }

/* For such a player: ends the run, and takes everyone back to the lobby. */
void session_return_to_lobby(const Session *session);

/* Brings a bot into the online room, where it stays until it is kicked or the session ends. */
bool session_add_ally(Session *session, Error *error);

extern const char *const ALLY_NAMES[PLAYERS_MAX - 1];

/* Of the bot of that name that this game has brought into the online room; or -1. */
int session_ally_seat(const Session *session, int ally);

/* Call at every update. False when a bot has just lost its place for a reason other than a kick. */
bool session_tend_allies(Session *session, Error *error);

/* Ends it for a reason found on this side, which the status then gives. */
void session_fail(Session *session, const Error *why);
