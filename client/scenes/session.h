/* One stay in one room, on the embedded server or a remote one. Keeps the game's clock, which starts at 0.
 * Reads no clock, and blocks only for a moment as it ends. */
#pragma once

#include "protocol/lan.h"
#include "sim/world.h"
#include "sync/client.h"

/* What the player has chosen, on the command line or in menus. */
typedef struct {
    bool online;
    Invite invite; /* When online. */
    int allies;    /* When not. */
    Name level;    /* Online, empty leaves it to the server. */
    Difficulty difficulty;
    char name[PLAYER_NAME_SIZE];
    char password[PASSWORD_SIZE];
    uint64_t seed;
    bool autoplay;
    bool unattended; /* Nobody will press Start, so a room that this opens does not wait. */
    ReplaySink replays;
    /* The rest is for online play. */
    bool hosts, spectates;
    LanScope scope;
    ServerKey host_key;
    SeatToken token; /* Of a seat to regain. */
    bool expects_key;
    PublicKey server_key;
} SessionSetup;

typedef struct Session Session;

/* `person` holds the controls unless the plan is for autoplay. The catalog must outlive the session, and hold the
 * plan's level unless it is online. Every failure shows in the status. */
Session *session_create(const SessionSetup *plan, const Catalog *catalog, Controls person);
void session_destroy(Session *session);

/* Lets `span` of real time pass, and returns the game time that did. Only the embedded server can be paused. */
Micros session_advance(Session *session, Micros span, bool paused);

/* What the game's clock will read once `span` of real time has been let pass. */
Micros session_clock_after(const Session *session, Micros span);

const ClientStatus *session_status(const Session *session);

/* Both are NULL until there is one. */
Client *session_client(Session *session);
const Frame *session_frame(const Session *session);

/* The embedded server's truth. NULL online, and until the room exists. */
const World *session_world(const Session *session);

/* Where neighbours find the room, if the plan hosts. */
Address session_hosted_at(const Session *session);

/* Brings a bot into the online room, where it stays until it is kicked or the session ends. */
bool session_add_ally(Session *session, Error *error);

/* Call at every update. False when a bot has just lost its place for a reason other than a kick. */
bool session_tend_allies(Session *session, Error *error);

/* Ends it for a reason found on this side, which the status then gives. */
void session_fail(Session *session, const Error *why);
