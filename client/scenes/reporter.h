/* Saves a player's report: the latest replay, the version, the settings and the latest session's network figures.
 * It copies only what is named here, and never a password, key, token, room code or address. */
#pragma once

#include "scenes/profile/profile.h"
#include "scenes/session.h"

enum { REPORTED_SECONDS = 60 };

/* Starts zeroed. It outlasts a session, so that a lost connection can be reported. */
typedef struct {
    bool has_session, spectates;
    SessionKind kind;
    ClientState state;
    DisconnectReason reason;
    ClientStats stats;
    int64_t seconds;
    Micros next_reading;
    LinkQuality readings[REPORTED_SECONDS]; /* A ring, with one for each second. */
} Reporter;

/* Call at every update of a session. Zero it for a new one. */
void reporter_follow(Reporter *reporter, const Session *session, Micros now);

Path reports_folder(void);

/* In a browser it is a download. The profile's notice says where it went, or why it did not. */
void reporter_save(const Reporter *reporter, const Profile *profile, const char *screen);
