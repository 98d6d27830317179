/* What a session is started from. Whoever chooses makes a whole new one, and nothing changes it afterwards. */
#pragma once

#include "hosting/host.h"
#include "protocol/join.h"
#include "sim/gauntlet.h"

typedef enum {
    SESSION_SOLO, /* On the embedded server. */
    SESSION_HOST, /* In a room that this game serves to others. */
    SESSION_JOIN, /* On somebody else's server. */
} SessionKind;

typedef struct {
    SessionKind kind;
    Name level; /* Online, empty leaves it to the server. */
    Difficulty difficulty;
    Audience audience; /* For SESSION_HOST. */
    int party;         /* Likewise: the fight starts by itself once so many are in. 0 leaves it to the leader. */
    int allies;        /* For SESSION_SOLO. From `invite` to `listed_room` is for SESSION_JOIN. */
    Invite invite;
    bool spectates;
    /* With no code in the invite, it is a quick match unless it opens a private room. */
    bool opens_private, needs_difficulty;
    bool browses;        /* Shows the server's open rooms first, in place of that quick match. */
    int32_t listed_room; /* The one that was chosen there, or 0. */
    int first_phase;     /* Above 0, a solo session practises its boss from that phase. */
    GauntletSetup gauntlet;
    bool resumes_gauntlet; /* In place of that, a solo session goes on with the saved one. */
} SessionSetup;

/* What the command line settles for every session. */
typedef struct {
    uint64_t seed;
    bool autoplay;
    bool unattended; /* Nobody will press Start, so a room that this game opens does not wait. */
    LanScope scope;
    bool has_difficulty; /* For online rooms, in place of the settings'. */
    Difficulty difficulty;
} LaunchOptions;

static inline SessionSetup setup_with_invite(SessionSetup setup, Invite invite) {
    setup.invite = invite;
    setup.listed_room = 0;
    setup.browses &= !invite.code.text[0];
    return setup;
}
