/* One Frame for all who play at one screen. It is the first player's, with each companion drawn and heard from their
 * own prediction instead of from the server's snapshots. */
#pragma once

#include "sync/client.h"

enum { COMPANIONS_MAX = PLAYERS_MAX - 1 };

/* How far one connection's cues have been taken. */
typedef struct {
    const Frame *frame; /* Only compared. */
    uint64_t cursor;
} CueSource;

/* Starts zeroed. */
typedef struct {
    Frame frame;
    CueSource first, companions[COMPANIONS_MAX];
} CouchFrame;

/* Call whenever a client has been updated or destroyed. Any client may be NULL. */
void couch_frame_compose(CouchFrame *couch, const Client *first, const Client *const companions[COMPANIONS_MAX]);

/* NULL while the first player has none. */
static inline const Frame *couch_frame_get(const CouchFrame *couch) {
    return couch->first.frame ? &couch->frame : NULL;
}
