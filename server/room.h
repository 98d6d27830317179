/* A room: one World, and the members who hold its seats. */
#pragma once

#include "net/commands.h"
#include "net/snapshot.h"

enum { NO_PEER = -1 };

/* What a member's commands came to in the simulation, logged when they leave. */
typedef struct {
    int64_t strafed, deeds[DEED_KIND_COUNT];
} Activity;

/* How far one connection has been told the world. */
typedef struct {
    bool uploading;
    size_t uploaded;
    bool live; /* It has loaded, and is sent snapshots. */
    Tick began;
    Tick acknowledged; /* The latest snapshot; until there is one, `began`. */
    int64_t journal_acknowledged;
    int64_t journal_sent[SUMMARIES_KEPT]; /* By each recent snapshot. */
    bool needs_state;
    float round_trip; /* Ticks. */
    Verdicts verdicts;
} Feed;

typedef struct {
    bool taken;
    PeerId peer; /* NO_PEER while the seat waits for its player to come back. */
    Micros dropped_at;
    SeatToken token;
    char name[PLAYER_NAME_SIZE];
    bool is_bot, audits;
    Tick commanded_at; /* The world's tick when a command of theirs last ran. */
    PlayerSummary summary;
    Activity activity;
    Feed feed;
} Member;

typedef struct {
    Link *link;
    RoomCode code;
    bool open; /* To quick match. */
    int party; /* As in JoinRequest. */
    int leader;
    int beat; /* Which of the alternate ticks it sends on. */
    bool roster_changed;
    RunState told_state;
    int told_attempt;
    Member members[PLAYERS_MAX];
    Summary summaries[SUMMARIES_KEPT];
    World world;
} Room;

Room *room_create(Link *link, const Content *content, const JoinRequest *join, uint64_t seed, int beat);

/* NO_SEAT when there is none. */
int room_free_seat(const Room *room);
int room_seat_of_token(const Room *room, SeatToken token);

int room_member_count(const Room *room);
int room_connected_count(const Room *room);

/* Gives `peer` a free seat, or the seat that its token holds, and welcomes it. */
void room_admit(Room *room, int seat, PeerId peer, const JoinRequest *join);

/* Keeps the seat for a player whose connection is gone. */
void room_drop(Room *room, int seat, Micros now);
void room_release(Room *room, int seat);

/* Handles a member's message. False when it is malformed. */
bool room_receive(Room *room, int seat, Tag tag, Wire *wire);

/* One tick, if anybody is connected. */
void room_tick(Room *room);
