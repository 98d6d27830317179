/* The inside of a Database, and the SQLite calls shared by the files that own its tables. */
#pragma once

#include "ops/database.h"

#include <sqlite3.h>

struct Database {
    sqlite3 *sqlite;
    Path path;
};

/* Sets `error` from the last call, and returns false. */
bool sql_fail(const Database *database, Error *error);
bool sql_refuse_damaged(const char *path, const char *cause, Error *error);

bool sql_execute(Database *database, const char *sql, Error *error);

/* NULL on failure, which the calls below pass on to sql_finish. */
sqlite3_stmt *sql_prepare(Database *database, const char *sql);

/* Copies the text. */
void sql_bind_text(sqlite3_stmt *statement, int index, const char *text);

bool sql_next_row(sqlite3_stmt *statement);

/* "" for NULL. */
const char *sql_text_at(sqlite3_stmt *statement, int column);

/* Whether the statement was prepared, and every step of it went well. These three free it. */
bool sql_finish(Database *database, sqlite3_stmt *statement, Error *error);
bool sql_run(Database *database, sqlite3_stmt *statement, Error *error);
bool sql_read_number(Database *database, sqlite3_stmt *statement, int *number, Error *error);

/* Takes the lock for writing at once, so that what is read next still holds at the commit. */
bool sql_begin(Database *database, Error *error);
bool sql_commit_if(Database *database, bool sound, Error *error);
