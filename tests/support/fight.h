/* The real server and real clients in a drill, on the simulated clock, with the test at the controls. */
#pragma once

#include "local/local.h"
#include "support/drill.h"

typedef struct {
    Client *client;
    bool parries; /* Just before anything touches it. */
    Command held; /* On each tick from `held_from`. */
    Tick held_from;
    Command press; /* Once, on the next tick. */
    /* How often its screen has told each cue, and each seat's deeds. */
    int cues[CUE_DEATH + 1];
    int deeds[PLAYERS_MAX][DEED_KIND_COUNT];
    uint64_t cue_cursor;
} Pilot;

typedef struct {
    Catalog catalog;
    Local *local;
    int count;
    Pilot pilots[PLAYERS_MAX]; /* By seat. */
} Fight;

static inline Faults lag_of(int millis) { return (Faults){.round_trip = millis * MICROS_PER_MILLI}; }
static inline const Frame *frame_of(const Pilot *pilot) { return client_frame(pilot->client); }
static inline const World *world_of(const Fight *fight) { return local_world(fight->local); }

Fight *fight_create(Drill drill);
void fight_destroy(Fight *fight);

/* Returns once it has the next seat and the content; it plays unless `loads_art` holds it back. */
Pilot *fight_add(Fight *fight, LocalPlayer player);

/* Starts the run. Returns, with everyone on the field, the tick at which the first attack strikes. */
Tick fight_start(Fight *fight);

void fight_run(Fight *fight, Tick ticks);
void fight_run_to(Fight *fight, Tick tick);

/* Runs until `condition` holds, and fails after a minute of game time. */
#define FIGHT_UNTIL(fight, condition)                                                                                  \
    for (int waited = 0; !(condition); fight_run(fight, 1)) { assert_true(waited++ < 60 * TICKS_PER_SECOND); }

/* Fails if the pilot's screen ever had to take anything back. */
void assert_never_misled(const Pilot *pilot);

/* Fails unless the screen shows the enemies exactly as the server has them at its tick. */
void assert_sees_the_enemies(const Fight *fight, const Pilot *pilot);
