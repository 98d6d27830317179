/* A session's connections for those who have joined the first player at this screen. Each is an ordinary client, made
 * when its player is present and ended when they are not. All show one clock, and make one Frame. */
#pragma once

#include "local/local.h"
#include "scenes/couch_player.h"
#include "sync/couch_frame.h"

typedef struct {
    CouchPlayer *players; /* COMPANIONS_MAX of them, or NULL for none. */
    int32_t couch;        /* As in a JoinRequest. */
    SharedClock clock;
    CouchFrame frame;
} Companions;

void companions_start(Companions *companions, CouchPlayer *players);

int companions_present(const Companions *companions);

/* Ends the connections of those who have left, or with `all` everyone's. `local` is NULL online. */
void companions_hang_up(Companions *companions, Local *local, bool all);

/* Both connect those who are new. `way_in` leads to the first player's room. */
void companions_embed(Companions *companions, Local *local);
void companions_dial(Companions *companions, const Invite *server, const ClientConfig *way_in, Micros now);

/* Online, after the first player's client. */
void companions_update(Companions *companions, Micros now);

/* After any client has been updated or ended. `first` may be NULL. */
void companions_compose(Companions *companions, const Client *first);
