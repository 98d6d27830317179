/* A room: one World, and the members who hold its seats. */
#pragma once

#include "content/catalog.h"
#include "protocol/commands.h"
#include "protocol/join_messages.h"
#include "protocol/snapshot.h"
#include "server/gauntlet_run.h"
#include "server/idle_timeout.h"
#include "server/kicks.h"
#include "server/loadouts.h"
#include "server/publishing.h"
#include "server/reopening.h"
#include "server/run_recorder.h"
#include "server/sanctions.h"

enum { NO_PEER = -1 };

/* What a member did in the simulation, logged when they leave. */
typedef struct {
    int64_t strafed, deeds[DEED_KIND_COUNT];
} Activity;

/* How much of the world one connection has been sent. */
typedef struct {
    bool uploading, has_levels;
    size_t uploaded;
    bool loaded; /* And waits for its turn to enter the world. */
    bool live;   /* It has entered, and is sent snapshots. */
    Tick began;
    Tick acknowledged; /* The latest snapshot; until there is one, `began`. */
    int64_t journal_acknowledged;
    int64_t journal_sent[SUMMARIES_KEPT]; /* By each recent snapshot. */
    int64_t journal_resumes;              /* Where the last snapshot ran out of room; or 0 if it did not. */
    bool needs_state;
    float round_trip; /* Ticks. */
    Verdicts verdicts;
    Readiness readiness; /* Here because it too ends with the level or the connection. */
} Replication;

/* As in a JoinRequest. */
typedef struct {
    int32_t id;
    bool is_companion;
    int seats_held; /* For companions who have yet to come. */
    Micros held_until;
} CouchSeat;

typedef struct {
    bool taken;
    PeerId peer; /* NO_PEER while the seat waits for its player to come back. */
    Micros heard_at, dropped_at;
    bool has_entered;   /* The world, at least once. */
    bool is_superseded; /* They have joined again since they were last heard. */
    bool is_unattended; /* Came by quick match, with nobody there to press Start. */
    Origin origin;
    SeatToken token;
    PlayerMarks marks;
    CouchSeat couch;
    char name[PLAYER_NAME_SIZE];
    char asked_name[PLAYER_NAME_SIZE]; /* `name` differs if another member had this one. */
    Identity identity;
    LoadoutChoice choice;
    bool is_bot, audits;
    int32_t colour;
    int32_t hardest;   /* 1 more than the Difficulty that they have chosen for themselves; 0 for the room's. */
    Tick commanded_at; /* The world's tick when a command of theirs last ran. */
    Tick chat_paid_until;
    PublishingOffer offer;

    Activity activity;
    Replication replication;
} Member;

static inline Standing member_standing(const Member *member, const Sanctions *sanctions, Micros now) {
    return sanctions_judge(sanctions, member->identity, member->origin, member->asked_name, now);
}

static inline bool member_is_connected(const Member *member) { return member->taken && member->peer != NO_PEER; }

static inline bool members_share_screen(const Member *a, const Member *b) {
    return a == b || (a->couch.id && a->couch.id == b->couch.id);
}

static inline void member_note_heard(Member *member, Micros now) {
    member->heard_at = now;
    member->is_superseded = false;
}

static inline Micros member_round_trip(const Member *member) {
    return (Micros)(member->replication.round_trip * (float)micros_of(1));
}

struct Room {
    Link *link;
    const RoomCodes *codes;
    const Catalog *catalog; /* That its level came from. It outlasts a reload for as long as a room has it. */
    RoomCode code;
    Origin maker; /* The address whose request made it. */
    bool open;    /* To quick match. */
    int party;    /* As in JoinRequest. */
    bool starts_when_loaded;
    int leader;
    Tick leader_idle_ticks;
    bool leader_is_away;
    IdleTimeout idle_timeout;
    int32_t visit; /* As in Welcome. */
    int spectators;
    int send_phase;  /* Which of the alternate ticks it sends on. */
    int ticks_slept; /* By the server, before it next reads messages: so far is the world's tick behind the clock. */
    bool roster_changed, news_changed;
    RunState told_state;
    int told_attempt;
    Member members[MEMBERS_MAX];          /* The players, then the spectators. */
    Tick entries_paid_until[MEMBERS_MAX]; /* By seat, whoever holds it. */
    KickList kicks;
    Reopening reopening;
    PlayerSummary players[PLAYERS_MAX];
    Summary summaries[SUMMARIES_KEPT];
    RunRecorder recorder;
    GauntletRun gauntlet;
    World world;
};

void room_destroy(Room *room);

/* NO_SEAT when there is none. */
int room_free_seat(const Room *room, bool to_spectate);
int room_seat_of_token(const Room *room, SeatToken token);

/* No seat from here on is taken. */
static inline int room_seat_limit(const Room *room) { return room->spectators > 0 ? MEMBERS_MAX : PLAYERS_MAX; }

/* Of players, not spectators. */
int room_member_count(const Room *room);
int room_connected_count(const Room *room);

/* When its last connection dropped; or INT64_MAX while it has one, a spectator's included. */
Micros room_abandoned_at(const Room *room);

/* The level that the leader chose, which in a Gauntlet is not the one being fought in. */
static inline const Content *room_content(const Room *room) {
    return room->gauntlet.news.stage == GAUNTLET_NONE ? room->world.content : room->gauntlet.waiting_room;
}

RoomSettings room_settings(const Room *room);
void room_set_open(Room *room, bool open);

/* Moves everyone there, and the run goes on. */
void room_move(Room *room, const Content *content, Difficulty difficulty);

/* Starts a Gauntlet's fight. Those who have dropped or are still loading are in it too, as absent. */
void room_start_fight(Room *room);

/* Whether the request is of somebody who was kicked. */
bool room_bars(const Room *room, Origin origin, const JoinRequest *join);

/* Gives `peer` a free seat, or the seat that its token holds, and welcomes it. */
void room_admit(Room *room, int seat, PeerId peer, Origin origin, const JoinRequest *join);

/* Keeps the seat for a player whose connection is gone. */
void room_drop(Room *room, int seat, Micros now);
void room_release(Room *room, int seat);

/* Handles a member's message. False when it is malformed. */
bool room_receive(Room *room, int seat, Tag tag, Wire *wire);

/* One tick, if anybody is connected. */
void room_tick(Room *room);
