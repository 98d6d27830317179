/* The SQLite file that holds best times (times.h), bans and mutes (sanction_store.h) and visits (visits.h).
 * A change that has returned true is on the disk. Servers may share the file; one thread at a time may use a
 * `Database`. */
#pragma once

#include "platform/files.h"

#define DATABASE_FILE "records.sqlite3"

typedef struct Database Database;

/* Makes the file if it is missing, and upgrades an older one. One that is damaged, foreign or newer is an error, and
 * is left as it is. */
Database *database_open(const char *path, Error *error);

/* For another thread to read a file that is open already, and so has been checked. */
Database *database_open_reader(const char *path, Error *error);
void database_close(Database *database);

/* Reads the whole file for damage, as opening it does. */
bool database_check(Database *database, Error *error);

/* A number that differs from the last one if the file has since been changed elsewhere. */
bool database_edition(Database *database, int *edition, Error *error);

/* Writes a consistent copy to a new file. */
bool database_copy(Database *database, const char *path, Error *error);
