/* Who has joined, under which names and from where, so that the host can find a player who has left.
 * Visits are gathered in memory and saved together, since each commit waits for the disk. */
#pragma once

#include "ops/database.h"
#include "server/server.h"

enum { VISIT_DAYS_KEPT = 90, VISITS_KEPT = 100000 };

typedef struct {
    Identity identity;
    Origin origin;
    char name[PLAYER_NAME_SIZE];
    int64_t first_seen, last_seen; /* In seconds since 1970. */
} Visit;

/* Zero is empty. `items` is released with free(). */
typedef struct {
    Visit *items;
    size_t count;
} Visits;

void visits_add(Visits *visits, const Visit *visit);

/* Empties `visits`, unless it fails. */
bool visits_save(Database *database, Visits *visits, Error *error);

/* Adds one for each identity, name and address that went together, latest first. */
bool visits_load(Database *database, Visits *visits, Error *error);
