/* A room's Gauntlet: takes the party from level to level, and carries their health and boons between them. */
#pragma once

#include "content/content.h"
#include "protocol/gauntlet_messages.h"
#include "protocol/join.h"

typedef struct Room Room;
typedef struct Server Server;

enum { LEAVERS_KEPT = 2 * PLAYERS_MAX };

/* One who left a run, and may come back to it. */
typedef struct {
    int64_t mark; /* As PlayerMarks.id; 0 for an empty slot. */
    bool is_starter;
    BoonSet boons;
    int32_t wounds;
} GauntletLeaver;

/* How far those who started came with no other help. */
typedef struct {
    bool is_closed; /* Somebody else has since fought. */
    int32_t reached, millis;
    int32_t eased; /* As in RunResult. */
} GauntletCredit;

typedef struct {
    GauntletNews news;
    bool news_changed;
    GauntletSetup next_setup; /* The leader's latest. */
    bool wants_start, has_begun;
    int32_t today; /* Kept up during the setup. */
    const Content *waiting_room;
    GauntletOrder order;
    Handicap handicap; /* All of them together. */
    unsigned starters; /* A bit for each seat whose player began the run. */
    unsigned idlers;   /* Likewise for those whom a pick does not wait for. */
    Tick loaded_at;    /* When the first person had the next level, or TICK_NEVER. */
    GauntletCredit credit;
    GauntletLeaver leavers[LEAVERS_KEPT];
    int leaver_count; /* Ever. */
    GauntletNews saved;
} GauntletRun;

/* As the room opens, or its leader chooses a level: forgets any run, and keeps the setup. */
void gauntlet_reset(Room *room, const Content *content);

/* As a seat is taken, and before it is given up. */
void gauntlet_note_arrival(Room *room, int seat);
void gauntlet_note_leaving(Room *room, int seat);

/* Whether that player must watch the present fight. */
bool gauntlet_keeps_out(const Room *room, int seat);

/* False when the message is malformed. */
bool gauntlet_receive_setup(Room *room, int seat, Wire *wire);
bool gauntlet_receive_pick(Room *room, int seat, Wire *wire);

/* Before each of the room's ticks: begins runs and fights. */
void gauntlet_lead_on(Server *server, Room *room, Micros now);

/* After the world's tick: notes how a fight has ended. */
void gauntlet_follow(Room *room);
