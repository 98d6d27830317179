#include "ops/database.h"

#include "ops/sql.h"

#include <stdlib.h>

enum { SCHEMA_VERSION = 2, APPLICATION_ID = 0x5249504F /* "RIPO" */, BUSY_WAIT_MILLIS = 5000 };

#define NOW "(strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))"
#define BOARD_ORDER "(content, difficulty, party, day, reached DESC, millis)"

/* A time's id is in links, so it is never used again. `team` is `identities`, sorted.
 * A sanction's `last_visit` is the newest visit before it: that orders the two whatever the clock does. */
#define SCHEMA                                                                                                         \
    "CREATE TABLE times (id INTEGER PRIMARY KEY AUTOINCREMENT, content BLOB NOT NULL, difficulty TEXT NOT NULL,"       \
    " party INTEGER NOT NULL, millis INTEGER NOT NULL, level TEXT NOT NULL, replay TEXT NOT NULL,"                     \
    " set_at TEXT NOT NULL DEFAULT " NOW ", name1 TEXT, name2 TEXT, name3 TEXT, name4 TEXT,"                           \
    " day INTEGER NOT NULL DEFAULT 0, reached INTEGER NOT NULL DEFAULT 0, identities TEXT NOT NULL DEFAULT '',"        \
    " team TEXT, is_best INTEGER NOT NULL DEFAULT 1, is_public INTEGER NOT NULL DEFAULT 0,"                            \
    " had_password INTEGER NOT NULL DEFAULT 0);"                                                                       \
    "CREATE INDEX best_times ON times " BOARD_ORDER " WHERE is_best;"                                                  \
    "CREATE INDEX public_times ON times " BOARD_ORDER " WHERE is_public;"                                              \
    "CREATE INDEX times_of_team ON times (team, content, difficulty, party, day);"                                     \
    "CREATE INDEX times_of_replay ON times (replay);"                                                                  \
    "CREATE TABLE sanctions (kind TEXT NOT NULL, target TEXT NOT NULL, name TEXT NOT NULL,"                            \
    " address TEXT NOT NULL DEFAULT '', reason TEXT NOT NULL DEFAULT '', made_at TEXT NOT NULL DEFAULT " NOW ","       \
    " until INTEGER, last_visit INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (kind, target));"                              \
    "CREATE TABLE visits (id INTEGER PRIMARY KEY AUTOINCREMENT, identity TEXT NOT NULL, address TEXT NOT NULL,"        \
    " name TEXT NOT NULL, first_seen INTEGER NOT NULL, last_seen INTEGER NOT NULL, UNIQUE (address, identity, name));" \
    "CREATE INDEX visits_by_age ON visits (last_seen);"                                                                \
    "PRAGMA application_id = 0x5249504F;"                                                                              \
    "PRAGMA user_version = 2;"

#define COLUMNS_OF_1 "id, content, difficulty, party, millis, level, replay, set_at, name1, name2, name3, name4"

/* Version 1 did not record whether a room was open, so its times stay private. */
static const char UPGRADE_FROM_1[] = "ALTER TABLE times RENAME TO times_1;" SCHEMA "INSERT INTO times (" COLUMNS_OF_1
                                     ") SELECT " COLUMNS_OF_1 " FROM times_1;"
                                     "INSERT INTO sanctions (kind, target, name, made_at) SELECT 'ban', address, name, "
                                     "banned_at FROM bans ORDER BY rowid;"
                                     "DROP TABLE times_1; DROP TABLE bans;";

/* `unsaved_sanctions` is in memory: those that the disk would not take. */
static const char SET_UP[] = "PRAGMA synchronous = EXTRA; PRAGMA temp_store = MEMORY;"
                             "CREATE TEMP TABLE unsaved_sanctions (kind, target, name, address, reason, made_at, until,"
                             " last_visit, PRIMARY KEY (kind, target));";

static bool read_version(Database *database, int *version, Error *error) {
    int application;
    if (!sql_read_number(database, sql_prepare(database, "PRAGMA application_id"), &application, error) ||
        !sql_read_number(database, sql_prepare(database, "PRAGMA user_version"), version, error)) {
        return false;
    }
    if (application != APPLICATION_ID) { return error_set(error, "%s: not a Riposte database", database->path.text); }
    return (*version >= 1 && *version <= SCHEMA_VERSION) ||
           error_set(error, "%s: has version %d, and this release of the server reads 1 to %d", database->path.text,
                     *version, SCHEMA_VERSION);
}

static bool check_finds_nothing(Database *database, const char *sql, Error *error) {
    int problems;
    return sql_read_number(database, sql_prepare(database, sql), &problems, error) &&
           (problems == 0 || sql_refuse_damaged(database->path.text, "it is damaged", error));
}

/* SQLite takes an empty file for a new database, and deletes the journal beside it. */
static bool check_not_empty(const char *path, Error *error) {
    PathStatus status = path_status(path);
    return status.kind != PATH_FILE || status.size > 0 || sql_refuse_damaged(path, "it is empty", error);
}

/* SQLite itself reads a last page that is cut short as if it ended in zeros. */
static bool check_pages(Database *database, Error *error) {
    int page_size;
    if (!sql_read_number(database, sql_prepare(database, "PRAGMA page_size"), &page_size, error)) { return false; }
    if (page_size <= 0 || path_status(database->path.text).size % (uint64_t)page_size != 0) {
        return sql_refuse_damaged(database->path.text, "it is cut short", error);
    }
    return check_finds_nothing(database, "SELECT count(*) FROM pragma_integrity_check(1) WHERE integrity_check != 'ok'",
                               error);
}

/* SQLite's own check does not look inside text. */
static bool check_text(Database *database, Error *error) {
    static const char ZEROED[] =
        "SELECT (SELECT count(*) FROM sanctions"
        " WHERE instr(CAST(kind || target || name || address || reason || made_at AS BLOB), x'00'))"
        " + (SELECT count(*) FROM times WHERE instr(CAST(difficulty || level || replay || set_at || identities"
        " || ifnull(name1, '') || ifnull(name2, '') || ifnull(name3, '') || ifnull(name4, '') AS BLOB), x'00'))";
    return check_finds_nothing(database, ZEROED, error);
}

/* All in one transaction, so a file that is refused at any step stays as it was. */
bool database_check(Database *database, Error *error) {
    if (!check_not_empty(database->path.text, error) || !sql_begin(database, error)) { return false; }
    int version = 0;
    bool sound = read_version(database, &version, error) && check_pages(database, error) &&
                 (version == SCHEMA_VERSION || sql_execute(database, UPGRADE_FROM_1, error)) &&
                 check_text(database, error);
    return sql_commit_if(database, sound, error);
}

/* The file appears whole, so that an empty one is always damage. */
static bool create(const char *path, Error *error) {
    static const char *const JOURNALS[] = {"-journal", "-wal"};
    for (size_t index = 0; index < COUNT_OF(JOURNALS); index++) {
        Path journal = path_format("%s%s", path, JOURNALS[index]);
        /* Another server may have made both files by now. */
        if (path_status(journal.text).size > 0 && path_is_free(path)) {
            return sql_refuse_damaged(journal.text, "its database is missing", error);
        }
    }
    Database blank = {.path = path_format("%s", path)};
    sqlite3_int64 size = 0;
    bool made = sqlite3_open(":memory:", &blank.sqlite) == SQLITE_OK && sql_execute(&blank, SCHEMA, error);
    uint8_t *bytes = made ? sqlite3_serialize(blank.sqlite, "main", &size, 0) : NULL;
    made = bytes ? file_create(path, bytes, (size_t)size, FILE_SECRET, error) : sql_fail(&blank, error);
    sqlite3_free(bytes);
    sqlite3_close(blank.sqlite);
    return made;
}

static bool connect_to_file(Database *database, Error *error) {
    const char *path = database->path.text;
    if (sqlite3_open_v2(path, &database->sqlite, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK) {
        return sql_fail(database, error);
    }
    if (sqlite3_db_readonly(database->sqlite, "main")) {
        return error_set(error, "%s: this user cannot write to it", path);
    }
    sqlite3_busy_timeout(database->sqlite, BUSY_WAIT_MILLIS);
    /* Another tool may have given the file a write-ahead log. Closing must not fold that into a refused file. */
    sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if (!sql_execute(database, SET_UP, error) || !database_check(database, error)) { return false; }
    file_make_secret(path); /* It holds visitors' addresses, and older releases made it readable by all. */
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

Database *database_open_reader(const char *path, Error *error) {
    Database *database = allocate(1, sizeof *database);
    database->path = path_format("%s", path);
    if (sqlite3_open_v2(path, &database->sqlite, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK) {
        sqlite3_busy_timeout(database->sqlite, BUSY_WAIT_MILLIS);
        return database;
    }
    sql_fail(database, error);
    database_close(database);
    return NULL;
}

void database_close(Database *database) {
    if (!database) { return; }
    sqlite3_close(database->sqlite);
    free(database);
}

bool database_edition(Database *database, int *edition, Error *error) {
    return sql_read_number(database, sql_prepare(database, "PRAGMA data_version"), edition, error);
}

bool database_copy(Database *database, const char *path, Error *error) {
    sqlite3_stmt *statement = sql_prepare(database, "VACUUM INTO ?");
    sql_bind_text(statement, 1, path);
    return sql_run(database, statement, error) ||
           error_set(error, "cannot write %s: %s", path, sqlite3_errmsg(database->sqlite));
}
