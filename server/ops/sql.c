#include "ops/sql.h"

bool sql_refuse_damaged(const char *path, const char *cause, Error *error) {
    return error_set(error, "%s: %s; restore a backup, or move it away to start without records", path, cause);
}

bool sql_fail(const Database *database, Error *error) {
    int code = sqlite3_errcode(database->sqlite);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
        return sql_refuse_damaged(database->path.text, sqlite3_errmsg(database->sqlite), error);
    }
    return error_set(error, "%s: %s", database->path.text, sqlite3_errmsg(database->sqlite));
}

bool sql_execute(Database *database, const char *sql, Error *error) {
    return sqlite3_exec(database->sqlite, sql, NULL, NULL, NULL) == SQLITE_OK || sql_fail(database, error);
}

sqlite3_stmt *sql_prepare(Database *database, const char *sql) {
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(database->sqlite, sql, -1, &statement, NULL);
    return statement;
}

void sql_bind_text(sqlite3_stmt *statement, int index, const char *text) {
    sqlite3_bind_text(statement, index, text, -1, SQLITE_TRANSIENT); // NOLINT(performance-no-int-to-ptr)
}

bool sql_next_row(sqlite3_stmt *statement) { return sqlite3_step(statement) == SQLITE_ROW; }

const char *sql_text_at(sqlite3_stmt *statement, int column) {
    const char *text = (const char *)sqlite3_column_text(statement, column);
    return text ? text : "";
}

bool sql_finish(Database *database, sqlite3_stmt *statement, Error *error) {
    return (statement && sqlite3_finalize(statement) == SQLITE_OK) || sql_fail(database, error);
}

bool sql_run(Database *database, sqlite3_stmt *statement, Error *error) {
    sqlite3_step(statement);
    return sql_finish(database, statement, error);
}

bool sql_read_number(Database *database, sqlite3_stmt *statement, int *number, Error *error) {
    *number = sql_next_row(statement) ? sqlite3_column_int(statement, 0) : 0;
    return sql_finish(database, statement, error);
}

bool sql_begin(Database *database, Error *error) { return sql_execute(database, "BEGIN IMMEDIATE", error); }

bool sql_commit_if(Database *database, bool sound, Error *error) {
    if (sound && sql_execute(database, "COMMIT", error)) { return true; }
    sqlite3_exec(database->sqlite, "ROLLBACK", NULL, NULL, NULL);
    return false;
}
