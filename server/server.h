/* The authoritative server: many rooms behind one link, at 60 ticks a second.
 * Reads no clock but for the date, and touches no file; one thread owns it. */
#pragma once

#include "content/catalog.h"
#include "core/tick.h"
#include "protocol/about.h"
#include "server/boards.h"
#include "server/gauntlet_saves.h"
#include "server/histogram.h"
#include "server/run_sink.h"
#include "sim/world.h"

/* Hears of rooms as they come and go; all NULL for nobody. A reservation that lapses counts as a room closed. */
typedef struct {
    void *context;
    void (*opened)(void *context, RoomCode code);
    void (*closed)(void *context, RoomCode code);
} RoomWatch;

/* Hears of each player who joins or takes a new name; all NULL for nobody. */
typedef struct {
    void *context;
    void (*note)(void *context, Identity identity, Origin origin, const char *name);
} VisitWatch;

typedef struct {
    const Catalog *catalog; /* Must outlive the server. */
    const char *name;       /* For the list of rooms. May be NULL. Must outlive the server. */
    int rooms_max;
    uint64_t seed;            /* Of the rooms' random streams; never of codes or tokens. */
    const char *password;     /* NULL for none. Must outlive the server. */
    const ServerKey *key;     /* Makes room codes outlast a restart; may be NULL. Read only by server_create. */
    AddressCap per_address;   /* An address may also make half as many rooms, rounded up. */
    bool strangers_need_code; /* Only private addresses may make a room, or join one without its code. */
    bool stops_for_good;      /* So its players need not wait for it to start again. */
    bool pairs_ticks;         /* While it only has fights to run, it sleeps through the tick between two snapshots. */
    ServerAbout about;
    int64_t (*wall_seconds)(void); /* For the date alone. NULL for the system's. */
    GauntletSaves gauntlet_saves;
    RunSink runs;
    RoomWatch rooms;
    VisitWatch visits;
} ServerConfig;

typedef struct {
    int rooms, players;
    int connections; /* While there are none, no tick is due: update when the link has something. */
    int64_t ticks, ticks_late;
    int64_t refusals[DISCONNECT_REASON_COUNT];
    Histogram round_trips; /* Of each member in play, four times a second. */
} ServerCounts;

typedef struct Server Server;

/* How many peers the link of a server with that many rooms must allow. */
int server_peers_for(int rooms_max);

/* Takes ownership of `link`. */
Server *server_create(const ServerConfig *config, Link *link, Micros now);

/* Tells every player that the server is stopping. */
void server_destroy(Server *server, Micros now);

/* Runs every tick that is due, and returns when to call it again. */
Micros server_update(Server *server, Micros now);

ServerCounts server_counts(const Server *server);

/* As gauntlet_day_at. */
int32_t server_today(const Server *server);

/* The truth of one room, for tools and tests. NULL when there is no such room. */
const World *server_world(const Server *server, RoomCode code);

/* Puts a time on the boards that players see. The server never does so itself: whoever keeps its runs does. */
void server_post_time(Server *server, const BestTime *time);
void server_forget_times(Server *server);
