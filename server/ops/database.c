#include "ops/database.h"

#include "core/text.h"
#include "protocol/invite.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

enum { SCHEMA_VERSION = 1, APPLICATION_ID = 0x5249504F /* "RIPO" */, BUSY_WAIT_MILLIS = 5000 };

#define NOW "(strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))"
#define ON_BOARD "content = ?1 AND difficulty = ?2 AND party = ?3"

static const char SCHEMA[] =
    "CREATE TABLE times (id INTEGER PRIMARY KEY, content BLOB NOT NULL, difficulty TEXT NOT NULL,"
    " party INTEGER NOT NULL, millis INTEGER NOT NULL, level TEXT NOT NULL, replay TEXT NOT NULL,"
    " set_at TEXT NOT NULL DEFAULT " NOW ", name1 TEXT, name2 TEXT, name3 TEXT, name4 TEXT);"
    "CREATE INDEX times_by_board ON times (content, difficulty, party, millis);"
    "CREATE INDEX times_by_replay ON times (replay);"
    "CREATE TABLE bans (address TEXT PRIMARY KEY, name TEXT NOT NULL, banned_at TEXT NOT NULL DEFAULT " NOW ");"
    "PRAGMA application_id = 0x5249504F;"
    "PRAGMA user_version = 1;";

/* `known_bans` is in memory: the addresses that this server takes for banned. */
static const char SET_UP[] = "PRAGMA synchronous = EXTRA; PRAGMA temp_store = MEMORY;"
                             "CREATE TEMP TABLE known_bans (address TEXT PRIMARY KEY);";

struct Database {
    sqlite3 *sqlite;
    Path path;
};

static bool refuse_damaged(const char *path, const char *cause, Error *error) {
    return error_set(error, "%s: %s; restore a backup, or move it away to start without records", path, cause);
}

static bool fail(const Database *database, Error *error) {
    int code = sqlite3_errcode(database->sqlite);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
        return refuse_damaged(database->path.text, sqlite3_errmsg(database->sqlite), error);
    }
    return error_set(error, "%s: %s", database->path.text, sqlite3_errmsg(database->sqlite));
}

static bool execute(Database *database, const char *sql, Error *error) {
    return sqlite3_exec(database->sqlite, sql, NULL, NULL, NULL) == SQLITE_OK || fail(database, error);
}

/* NULL on failure, which the calls below pass on to `finish`. */
static sqlite3_stmt *prepare(Database *database, const char *sql) {
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(database->sqlite, sql, -1, &statement, NULL);
    return statement;
}

static void bind_text(sqlite3_stmt *statement, int index, const char *text) {
    sqlite3_bind_text(statement, index, text, -1, SQLITE_STATIC);
}

static bool next_row(sqlite3_stmt *statement) { return sqlite3_step(statement) == SQLITE_ROW; }

static const char *text_at(sqlite3_stmt *statement, int column) {
    const char *text = (const char *)sqlite3_column_text(statement, column);
    return text ? text : "";
}

/* Whether the statement was prepared, and every step of it went well. */
static bool finish(Database *database, sqlite3_stmt *statement, Error *error) {
    return (statement && sqlite3_finalize(statement) == SQLITE_OK) || fail(database, error);
}

static bool run(Database *database, sqlite3_stmt *statement, Error *error) {
    sqlite3_step(statement);
    return finish(database, statement, error);
}

static bool read_number(Database *database, sqlite3_stmt *statement, int *number, Error *error) {
    *number = next_row(statement) ? sqlite3_column_int(statement, 0) : 0;
    return finish(database, statement, error);
}

/* Takes the lock for writing at once, so that what is read next still holds at the commit. */
static bool begin(Database *database, Error *error) { return execute(database, "BEGIN IMMEDIATE", error); }

static bool commit_if(Database *database, bool sound, Error *error) {
    if (sound && execute(database, "COMMIT", error)) { return true; }
    sqlite3_exec(database->sqlite, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

static bool check_schema(Database *database, Error *error) {
    int application;
    int version;
    if (!read_number(database, prepare(database, "PRAGMA application_id"), &application, error) ||
        !read_number(database, prepare(database, "PRAGMA user_version"), &version, error)) {
        return false;
    }
    if (application != APPLICATION_ID) { return error_set(error, "%s: not a Riposte database", database->path.text); }
    return version == SCHEMA_VERSION ||
           error_set(error, "%s: has version %d, and this release of the server reads version %d", database->path.text,
                     version, SCHEMA_VERSION);
}

/* SQLite takes an empty file for a new database, and deletes the journal beside it. */
static bool check_not_empty(const char *path, Error *error) {
    PathStatus status = path_status(path);
    return status.kind != PATH_FILE || status.size > 0 || refuse_damaged(path, "it is empty", error);
}

/* SQLite itself reads a last page that is cut short as if it ended in zeros, and does not look inside text. */
static bool check_contents(Database *database, Error *error) {
    static const char PROBLEMS[] =
        "SELECT (SELECT count(*) FROM pragma_integrity_check(1) WHERE integrity_check != 'ok')"
        " + (SELECT count(*) FROM bans WHERE instr(CAST(address || name || banned_at AS BLOB), x'00'))"
        " + (SELECT count(*) FROM times WHERE instr(CAST(difficulty || level || replay || set_at || ifnull(name1, '')"
        " || ifnull(name2, '') || ifnull(name3, '') || ifnull(name4, '') AS BLOB), x'00'))";
    int page_size, problems;
    if (!read_number(database, prepare(database, "PRAGMA page_size"), &page_size, error)) { return false; }
    if (page_size <= 0 || path_status(database->path.text).size % (uint64_t)page_size != 0) {
        return refuse_damaged(database->path.text, "it is cut short", error);
    }
    return read_number(database, prepare(database, PROBLEMS), &problems, error) &&
           (problems == 0 || refuse_damaged(database->path.text, "it is damaged", error));
}

bool database_check(Database *database, Error *error) {
    return check_not_empty(database->path.text, error) && begin(database, error) &&
           commit_if(database, check_schema(database, error) && check_contents(database, error), error);
}

/* The file appears whole, so that an empty one is always damage. */
static bool create(const char *path, Error *error) {
    static const char *const JOURNALS[] = {"-journal", "-wal"};
    for (size_t index = 0; index < COUNT_OF(JOURNALS); index++) {
        Path journal = path_format("%s%s", path, JOURNALS[index]);
        /* Another server may have made both files by now. */
        if (path_status(journal.text).size > 0 && path_is_free(path)) {
            return refuse_damaged(journal.text, "its database is missing", error);
        }
    }
    Database blank = {.path = path_format("%s", path)};
    sqlite3_int64 size = 0;
    bool made = sqlite3_open(":memory:", &blank.sqlite) == SQLITE_OK && execute(&blank, SCHEMA, error);
    uint8_t *bytes = made ? sqlite3_serialize(blank.sqlite, "main", &size, 0) : NULL;
    made = bytes ? file_create(path, bytes, (size_t)size, FILE_SHARED, error) : fail(&blank, error);
    sqlite3_free(bytes);
    sqlite3_close(blank.sqlite);
    return made;
}

static bool connect_to_file(Database *database, Error *error) {
    const char *path = database->path.text;
    if (sqlite3_open_v2(path, &database->sqlite, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK) {
        return fail(database, error);
    }
    if (sqlite3_db_readonly(database->sqlite, "main")) {
        return error_set(error, "%s: this user cannot write to it", path);
    }
    sqlite3_busy_timeout(database->sqlite, BUSY_WAIT_MILLIS);
    /* Another tool may have given the file a write-ahead log. Closing must not fold that into a refused file. */
    sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if (!execute(database, SET_UP, error) || !database_check(database, error)) { return false; }
    sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    return true;
}

Database *database_open(const char *path, Error *error) {
    if (!(path_is_free(path) ? create(path, error) : check_not_empty(path, error))) { return NULL; }
    Database *database = allocate(1, sizeof *database);
    database->path = path_format("%s", path);
    if (connect_to_file(database, error)) { return database; }
    database_close(database);
    return NULL;
}

void database_close(Database *database) {
    if (!database) { return; }
    sqlite3_close(database->sqlite);
    free(database);
}

/* Binds ON_BOARD, and `number` as ?4. */
static sqlite3_stmt *prepare_for_board(Database *database, const char *sql, const BestTime *time, int number) {
    sqlite3_stmt *statement = prepare(database, sql);
    sqlite3_bind_blob(statement, 1, time->content.bytes, sizeof time->content.bytes, SQLITE_STATIC);
    bind_text(statement, 2, DIFFICULTY_NAMES[time->difficulty]);
    sqlite3_bind_int(statement, 3, time->party);
    sqlite3_bind_int(statement, 4, number);
    return statement;
}

bool database_place_of(Database *database, const BestTime *time, int *place, Error *error) {
    const char *sql = "SELECT count(*) + 1 FROM times WHERE " ON_BOARD " AND millis <= ?4";
    return read_number(database, prepare_for_board(database, sql, time, time->entry.millis), place, error);
}

static bool insert_time(Database *database, const StoredTime *time, Error *error) {
    const char *sql =
        "INSERT INTO times (content, difficulty, party, millis, level, replay, name1, name2, name3, name4)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    sqlite3_stmt *statement = prepare_for_board(database, sql, &time->best, time->best.entry.millis);
    bind_text(statement, 5, time->level.text);
    bind_text(statement, 6, time->replay.text);
    for (int seat = 0; seat < time->best.party; seat++) {
        bind_text(statement, 7 + seat, time->best.entry.names[seat]);
    }
    return run(database, statement, error);
}

static bool trim_board(Database *database, const BestTime *time, Error *error) {
    const char *sql = "DELETE FROM times WHERE id IN (SELECT id FROM times WHERE " ON_BOARD
                      " ORDER BY millis, id LIMIT -1 OFFSET ?4)";
    return run(database, prepare_for_board(database, sql, time, BOARD_SIZE), error);
}

bool database_add_time(Database *database, const StoredTime *time, int *place, Error *error) {
    bool sound =
        begin(database, error) && database_place_of(database, &time->best, place, error) &&
        (*place > BOARD_SIZE || (insert_time(database, time, error) && trim_board(database, &time->best, error)));
    return commit_if(database, sound, error);
}

/* False for a row that was edited into nonsense. */
static bool read_time(sqlite3_stmt *row, StoredTime *time) {
    int difficulty = text_find(text_at(row, 1), DIFFICULTY_NAMES, DIFFICULTY_COUNT);
    *time = (StoredTime){.best = {.party = sqlite3_column_int(row, 2), .entry.millis = sqlite3_column_int(row, 3)}};
    if (sqlite3_column_bytes(row, 0) != sizeof(ContentHash) || difficulty < 0 || time->best.party < 1 ||
        time->best.party > PLAYERS_MAX || time->best.entry.millis < 0 || strchr(text_at(row, 5), '/')) {
        return false;
    }
    time->best.difficulty = (Difficulty)difficulty;
    memcpy(&time->best.content, sqlite3_column_blob(row, 0), sizeof(ContentHash));
    text_copy(time->level.text, sizeof time->level.text, text_at(row, 4));
    text_copy(time->replay.text, sizeof time->replay.text, text_at(row, 5));
    text_copy(time->set_at, sizeof time->set_at, text_at(row, 6));
    for (int seat = 0; seat < time->best.party; seat++) {
        text_copy(time->best.entry.names[seat], PLAYER_NAME_SIZE, text_at(row, 7 + seat));
    }
    return true;
}

bool database_each_time(Database *database, void (*visit)(void *context, const StoredTime *time), void *context,
                        Error *error) {
    sqlite3_stmt *rows =
        prepare(database, "SELECT content, difficulty, party, millis, level, replay, set_at, name1, name2, name3, name4"
                          " FROM times ORDER BY level, content, difficulty, party, millis, id");
    for (StoredTime time; next_row(rows);) {
        if (read_time(rows, &time)) { visit(context, &time); }
    }
    return finish(database, rows, error);
}

bool database_needs_replay(Database *database, const char *name) {
    sqlite3_stmt *statement = prepare(database, "SELECT count(*) FROM times WHERE replay = ?");
    bind_text(statement, 1, name);
    int count;
    Error error;
    return !read_number(database, statement, &count, &error) || count > 0;
}

static bool run_on_origin(Database *database, const char *sql, Origin origin, Error *error) {
    AddressText address = origin_format(origin);
    sqlite3_stmt *statement = prepare(database, sql);
    bind_text(statement, 1, address.text);
    return run(database, statement, error);
}

bool database_ban(Database *database, Origin origin, const char *name, Error *error) {
    AddressText address = origin_format(origin);
    sqlite3_stmt *statement = prepare(database, "INSERT OR IGNORE INTO bans (address, name) VALUES (?, ?)");
    bind_text(statement, 1, address.text);
    bind_text(statement, 2, name);
    return run(database, statement, error) &&
           run_on_origin(database, "INSERT OR IGNORE INTO known_bans VALUES (?)", origin, error);
}

bool database_unban(Database *database, Origin origin, Error *error) {
    return run_on_origin(database, "DELETE FROM known_bans WHERE address = ?", origin, error) &&
           run_on_origin(database, "DELETE FROM bans WHERE address = ?", origin, error) &&
           (sqlite3_changes(database->sqlite) > 0 || error_set(error, "%s is not banned", origin_format(origin).text));
}

/* False for a row that was edited into nonsense. */
static bool read_origin(sqlite3_stmt *row, Origin *origin) { return origin_parse(text_at(row, 0), origin); }

bool database_each_ban(Database *database, void (*visit)(void *context, const StoredBan *ban), void *context,
                       Error *error) {
    sqlite3_stmt *rows = prepare(database, "SELECT address, name, banned_at FROM bans ORDER BY rowid");
    for (Origin origin; next_row(rows);) {
        if (read_origin(rows, &origin)) { visit(context, &(StoredBan){origin, text_at(rows, 1), text_at(rows, 2)}); }
    }
    return finish(database, rows, error);
}

bool database_each_ban_change(Database *database, void (*visit)(void *context, Origin origin, bool banned),
                              void *context, Error *error) {
    static const char *const CHANGES[] = {
        [false] = "DELETE FROM known_bans WHERE NOT EXISTS (SELECT 1 FROM bans WHERE address = known_bans.address) "
                  "RETURNING address",
        [true] = "INSERT OR IGNORE INTO known_bans SELECT address FROM bans RETURNING address",
    };
    for (size_t banned = 0; banned < COUNT_OF(CHANGES); banned++) {
        sqlite3_stmt *rows = prepare(database, CHANGES[banned]);
        for (Origin origin; next_row(rows);) {
            if (read_origin(rows, &origin)) { visit(context, origin, banned); }
        }
        if (!finish(database, rows, error)) { return false; }
    }
    return true;
}

bool database_edition(Database *database, int *edition, Error *error) {
    return read_number(database, prepare(database, "PRAGMA data_version"), edition, error);
}

bool database_copy(Database *database, const char *path, Error *error) {
    sqlite3_stmt *statement = prepare(database, "VACUUM INTO ?");
    bind_text(statement, 1, path);
    return run(database, statement, error) ||
           error_set(error, "cannot write %s: %s", path, sqlite3_errmsg(database->sqlite));
}
