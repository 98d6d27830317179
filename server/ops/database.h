/* Best times and bans, in one SQLite file. A change that has returned true is on the disk.
 * Servers may share the file; one thread at a time may use a `Database`. */
#pragma once

#include "replay/replay_store.h"
#include "server/boards.h"

#define DATABASE_FILE "records.sqlite3"

typedef struct {
    BestTime best;
    Name level;
    ReplayName replay; /* Empty for none. */
    char set_at[24];   /* Filled in by the database. */
} StoredTime;

typedef struct {
    Origin origin;
    const char *name, *banned_at;
} StoredBan;

typedef struct Database Database;

/* Makes the file if it is missing. One that is damaged, foreign or newer is an error, and is left as it is. */
Database *database_open(const char *path, Error *error);
void database_close(Database *database);

/* Reads the whole file for damage, as opening it does. */
bool database_check(Database *database, Error *error);

/* Where the time would stand on its board, from 1. */
bool database_place_of(Database *database, const BestTime *time, int *place, Error *error);

/* Sets `place` as above, and adds the time only if that is on its board. Forgets the time that it pushes off. */
bool database_add_time(Database *database, const StoredTime *time, int *place, Error *error);

/* Board by board, fastest first. */
bool database_each_time(Database *database, void (*visit)(void *context, const StoredTime *time), void *context,
                        Error *error);

/* Also true when it cannot tell. */
bool database_needs_replay(Database *database, const char *name);

/* `name` is a note of who it was. */
bool database_ban(Database *database, Origin origin, const char *name, Error *error);

/* An address that is not banned is an error. */
bool database_unban(Database *database, Origin origin, Error *error);
bool database_each_ban(Database *database, void (*visit)(void *context, const StoredBan *ban), void *context,
                       Error *error);

/* Visits the bans that were made or lifted elsewhere since the last call. To the first call, all are new. */
bool database_each_ban_change(Database *database, void (*visit)(void *context, Origin origin, bool banned),
                              void *context, Error *error);

/* A number that differs from the last one if the file has since been changed elsewhere. */
bool database_edition(Database *database, int *edition, Error *error);

/* Writes a consistent copy to a new file. */
bool database_copy(Database *database, const char *path, Error *error);
