/* How a solo game keeps its Gauntlet, and goes on with it. */
#pragma once

#include "protocol/gauntlet_news.h"
#include "sim/world.h"

/* Of the news, resuming needs the setup, seed, day, fights reached, time, and each seat's boons and wounds. */
typedef struct {
    GauntletNews news;
    Name fighters[PLAYERS_MAX];
} ResumedGauntlet;

/* All NULL for a server that keeps none. */
typedef struct {
    void *context;
    /* Told of each change that a resumed run must have, and when the run is over. */
    void (*save)(void *context, const ResumedGauntlet *run, const World *world);
    const ResumedGauntlet *resumed; /* A room's first run goes on from here. May be NULL. */
} GauntletSaves;
