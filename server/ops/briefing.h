/* Tells the server the best times and bans that are on the disk: at the start, and again soon after another server has
 * changed them. */
#pragma once

#include "ops/keeper.h"

typedef struct {
    Keeper *keeper;
    const Catalog *catalog;
    struct event *timer;
    int edition; /* Of the database, when the server was last told. */
    bool failing;
} Briefing;

/* Call these while the keeper's worker is not running. The server hears through that worker's replies. */
bool briefing_open(Briefing *briefing, Keeper *keeper, const Catalog *catalog, Error *error);
void briefing_close(Briefing *briefing);
