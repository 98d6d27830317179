/* The real server and real clients in one process, on one clock, over a network in memory.
 * Solo play, simulation and most tests are this. The clock moves only when told to, so pause, game speed
 * and fast-forward are the caller's choice of how far. Equal configs and calls give equal fights. */
#pragma once

#include "bot/bot.h"
#include "link/faults.h"
#include "server/server.h"
#include "sync/client.h"

typedef struct {
    const Catalog *catalog; /* Must outlive the game. */
    Name level;
    Difficulty difficulty;
    int party; /* The run starts once this many have loaded. */
    uint64_t seed;
    RunSink runs;
    GauntletSetup gauntlet;
    GauntletSaves gauntlet_saves;
    ReplaySink replays; /* In place of `runs`: a player keeps the server's replays, which can be run again whole. */
} LocalConfig;

typedef struct {
    const char *name;
    Name fighter; /* Its id; empty for the default. */
    BoonSet boons;
    Controls controls; /* When its `command` is NULL, a bot made from `bot` holds them. */
    BotConfig bot;
    Faults faults;
    bool loads_art, audits, spectates;
    float clock_error; /* 0.01 for a clock that runs 1% fast. */
    ReplaySink replays;
    SharedClock *shared_clock; /* For those who share the screen. */
    Client *first_player;      /* As in ClientConfig. */
    bool is_companion;         /* One of them, other than the first. */
} LocalPlayer;

typedef struct Local Local;

Local *local_create(const LocalConfig *config);
void local_destroy(Local *local);

/* Joins the game's one room. The first to be added makes it and leads it. The client belongs to `local`. */
Client *local_add_player(Local *local, const LocalPlayer *wanted);

/* Moves the clock on, running the server and every client as their ticks fall due. It starts at 0. */
void local_advance(Local *local, Micros span);
Micros local_now(const Local *local);

/* The player leaves for good, and the client is destroyed. */
void local_remove_player(Local *local, Client *client);

void local_set_faults(Local *local, const Client *client, Faults faults);

/* The client does nothing for that long, as when its machine hangs. */
void local_freeze(Local *local, const Client *client, Micros span);

/* The server's truth. NULL until the room exists. */
const World *local_world(const Local *local);
