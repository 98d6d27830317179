#include "ops/times.h"

#include "core/text.h"
#include "ops/sql.h"

#include <stdlib.h>
#include <string.h>

#define BOARD "content, difficulty, party, day"
#define ON_BOARD "content = ?1 AND difficulty = ?2 AND party = ?3 AND day = ?4"
#define AS_GOOD "(reached > ?5 OR (reached = ?5 AND millis <= ?6))"
#define RANKED "reached DESC, millis, id"
#define COLUMNS                                                                                                        \
    BOARD ", reached, millis, level, replay, identities, is_public, had_password, id, set_at, name1, name2, name3, "   \
          "name4"
/* Whether `other` ranks above the row of `times`, on its board. */
#define OTHER_IS_BETTER                                                                                                \
    "(other.content, other.difficulty, other.party, other.day) = (times.content, times.difficulty, times.party, "      \
    "times.day) AND (-other.reached, other.millis, other.id) < (-times.reached, times.millis, times.id)"
#define TEAM_HAS_BETTER "SELECT 1 FROM times other WHERE other.team = times.team AND " OTHER_IS_BETTER

enum { COLUMN_OF_NAMES = 13, COLUMN_COUNT = COLUMN_OF_NAMES + PLAYERS_MAX };

static const char *const CONDITIONS[] = {[TIMES_BEST] = "is_best", [TIMES_PUBLIC] = "is_public"};

/* False for a row that was edited into nonsense. */
static bool read_time(sqlite3_stmt *row, StoredTime *time) {
    int difficulty = text_find(sql_text_at(row, 1), DIFFICULTY_NAMES, DIFFICULTY_COUNT);
    *time =
        (StoredTime){.best = {.party = sqlite3_column_int(row, 2),
                              .day = sqlite3_column_int(row, 3),
                              .entry = {.reached = sqlite3_column_int(row, 4), .millis = sqlite3_column_int(row, 5)}},
                     .is_public = sqlite3_column_int(row, 9),
                     .had_password = sqlite3_column_int(row, 10)};
    const BestTime *best = &time->best;
    if (sqlite3_column_bytes(row, 0) != sizeof(ContentHash) || difficulty < 0 || best->party < 1 ||
        best->party > PLAYERS_MAX || best->entry.millis < 0 || best->entry.reached < 0 || best->day < 0 ||
        strchr(sql_text_at(row, 7), '/')) {
        return false;
    }
    time->id = sqlite3_column_int64(row, 11);
    time->best.difficulty = (Difficulty)difficulty;
    memcpy(&time->best.content, sqlite3_column_blob(row, 0), sizeof(ContentHash));
    text_copy(time->level.text, sizeof time->level.text, sql_text_at(row, 6));
    text_copy(time->replay.text, sizeof time->replay.text, sql_text_at(row, 7));
    text_copy(time->set_at, sizeof time->set_at, sql_text_at(row, 12));
    const char *identities = sql_text_at(row, 8);
    for (int seat = 0; seat < best->party; seat++) {
        text_copy(time->best.entry.names[seat], PLAYER_NAME_SIZE, sql_text_at(row, COLUMN_OF_NAMES + seat));
        size_t length = strcspn(identities, " ");
        text_copy_bytes(time->identities[seat].text, sizeof(Identity), identities, length);
        identities += length + (identities[length] == ' ');
    }
    return true;
}

static bool visit_rows(Database *database, sqlite3_stmt *rows, TimeVisitor *visit, void *context, Error *error) {
    for (StoredTime time; sql_next_row(rows);) {
        if (read_time(rows, &time)) { visit(context, &time); }
    }
    return sql_finish(database, rows, error);
}

static Line join_identities(const Identity *identities, int count) {
    Line list = {0};
    for (int seat = 0; seat < count; seat++) {
        list = line_of("%s%s%s", list.text, seat ? " " : "", identities[seat].text);
    }
    return list;
}

static int compare_identities(const void *a, const void *b) { return strcmp(a, b); }

/* Without identities it stays NULL, which equals no team. */
static void bind_team(sqlite3_stmt *statement, int index, const StoredTime *time) {
    Identity sorted[PLAYERS_MAX];
    memcpy(sorted, time->identities, sizeof sorted);
    qsort(sorted, (size_t)time->best.party, sizeof *sorted, compare_identities);
    if (sorted[0].text[0]) { sql_bind_text(statement, index, join_identities(sorted, time->best.party).text); }
}

/* Binds ON_BOARD. */
static sqlite3_stmt *prepare_for_board(Database *database, const char *sql, const BestTime *time) {
    sqlite3_stmt *statement = sql_prepare(database, sql);
    sqlite3_bind_blob(statement, 1, time->content.bytes, sizeof time->content.bytes, SQLITE_STATIC);
    sql_bind_text(statement, 2, DIFFICULTY_NAMES[time->difficulty]);
    sqlite3_bind_int(statement, 3, time->party);
    sqlite3_bind_int(statement, 4, time->day);
    return statement;
}

/* Binds AS_GOOD too, the team as ?7 and whether it is public as ?8. The SQL need not use them all. */
static sqlite3_stmt *prepare_for_time(Database *database, const char *sql, const StoredTime *time) {
    sqlite3_stmt *statement = prepare_for_board(database, sql, &time->best);
    sqlite3_bind_int(statement, 5, time->best.entry.reached);
    sqlite3_bind_int(statement, 6, time->best.entry.millis);
    if (sqlite3_bind_parameter_count(statement) >= 7) { bind_team(statement, 7, time); }
    if (sqlite3_bind_parameter_count(statement) >= 8) { sqlite3_bind_int(statement, 8, time->is_public); }
    return statement;
}

bool times_would_keep(Database *database, const StoredTime *time, bool *keeps, Error *error) {
    const char *sql = "SELECT count(*) FROM times WHERE team = ?7 AND " ON_BOARD " AND " AS_GOOD " AND is_public >= ?8";
    int as_good = 0;
    bool sound = sql_read_number(database, prepare_for_time(database, sql, time), &as_good, error);
    *keeps = sound && as_good == 0;
    return sound;
}

/* After any change to one of a team's times. */
static bool settle_team(Database *database, const StoredTime *time, Error *error) {
    static const char FORGET[] = "DELETE FROM times WHERE team = ?7 AND " ON_BOARD " AND EXISTS (" TEAM_HAS_BETTER
                                 " AND other.is_public >= times.is_public)";
    static const char MARK[] =
        "UPDATE times SET is_best = NOT EXISTS (" TEAM_HAS_BETTER ") WHERE team = ?7 AND " ON_BOARD;
    return sql_run(database, prepare_for_time(database, FORGET, time), error) &&
           sql_run(database, prepare_for_time(database, MARK, time), error);
}

static bool insert_time(Database *database, StoredTime *time, Error *error) {
    const char *sql = "INSERT INTO times (" BOARD ", reached, millis, team, is_public, had_password, identities, level,"
                      " replay, name1, name2, name3, name4) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    sqlite3_stmt *statement = prepare_for_time(database, sql, time);
    sqlite3_bind_int(statement, 9, time->had_password);
    sql_bind_text(statement, 10, join_identities(time->identities, time->best.party).text);
    sql_bind_text(statement, 11, time->level.text);
    sql_bind_text(statement, 12, time->replay.text);
    for (int seat = 0; seat < time->best.party; seat++) {
        sql_bind_text(statement, 13 + seat, time->best.entry.names[seat]);
    }
    if (!sql_run(database, statement, error)) { return false; }
    time->id = sqlite3_last_insert_rowid(database->sqlite);
    return true;
}

/* Of the newest time, which stands below its equals. */
static bool find_place(Database *database, const StoredTime *time, int *place, Error *error) {
    const char *sql = "SELECT count(*) * (SELECT is_best FROM times ORDER BY id DESC LIMIT 1) FROM times"
                      " WHERE is_best AND " ON_BOARD " AND " AS_GOOD;
    return sql_read_number(database, prepare_for_time(database, sql, time), place, error);
}

bool times_add(Database *database, StoredTime *time, int *place, Error *error) {
    time->id = *place = 0;
    bool keeps = false;
    bool sound = sql_begin(database, error) && times_would_keep(database, time, &keeps, error) &&
                 (!keeps || (insert_time(database, time, error) && settle_team(database, time, error) &&
                             find_place(database, time, place, error)));
    return sql_commit_if(database, sound, error);
}

static void copy_time(void *copy, const StoredTime *time) { *(StoredTime *)copy = *time; }

static bool run_on_id(Database *database, const char *sql, int64_t id, StoredTime *time, Error *error) {
    *time = (StoredTime){0};
    sqlite3_stmt *rows = sql_prepare(database, sql);
    sqlite3_bind_int64(rows, 1, id);
    return visit_rows(database, rows, copy_time, time, error);
}

bool times_find(Database *database, int64_t id, StoredTime *time, Error *error) {
    return run_on_id(database, "SELECT " COLUMNS " FROM times WHERE id = ?", id, time, error);
}

static bool change_time(Database *database, const char *sql, int64_t id, StoredTime *time, Error *error) {
    bool sound = sql_begin(database, error) && run_on_id(database, sql, id, time, error) &&
                 (!time->id || settle_team(database, time, error));
    return sql_commit_if(database, sound, error);
}

bool times_publish(Database *database, int64_t id, StoredTime *time, Error *error) {
    return change_time(database, "UPDATE times SET is_public = 1 WHERE id = ? RETURNING " COLUMNS, id, time, error);
}

bool times_remove(Database *database, int64_t id, StoredTime *time, Error *error) {
    return change_time(database, "DELETE FROM times WHERE id = ? RETURNING " COLUMNS, id, time, error);
}

bool times_remove_player(Database *database, Identity player, TimeVisitor *visit, void *context, Error *error) {
    sqlite3_stmt *rows =
        sql_prepare(database, "DELETE FROM times WHERE ?1 != '' AND instr(team, ?1) RETURNING " COLUMNS);
    sql_bind_text(rows, 1, player.text);
    return visit_rows(database, rows, visit, context, error);
}

bool times_remove_name(Database *database, const char *name, TimeVisitor *visit, void *context, Error *error) {
    sqlite3_stmt *rows = sql_prepare(
        database, "DELETE FROM times WHERE identities = '' AND ? IN (name1, name2, name3, name4) RETURNING " COLUMNS);
    sql_bind_text(rows, 1, name);
    return visit_rows(database, rows, visit, context, error);
}

bool times_each(Database *database, TimeVisitor *visit, void *context, Error *error) {
    const char *sql = "SELECT " COLUMNS " FROM times ORDER BY level, " BOARD ", " RANKED;
    return visit_rows(database, sql_prepare(database, sql), visit, context, error);
}

bool times_each_board(Database *database, TimesListed listed, void (*visit)(void *context, const StoredBoard *board),
                      void *context, Error *error) {
    Line sql = line_of("SELECT " COLUMNS ", count FROM (SELECT max(id) newest, count(*) count FROM times WHERE %s"
                       " GROUP BY " BOARD ") CROSS JOIN times ON id = newest",
                       CONDITIONS[listed]);
    sqlite3_stmt *rows = sql_prepare(database, sql.text);
    for (StoredBoard board; sql_next_row(rows);) {
        board.count = sqlite3_column_int(rows, COLUMN_COUNT);
        if (read_time(rows, &board.newest)) { visit(context, &board); }
    }
    return sql_finish(database, rows, error);
}

bool times_each_on_board(Database *database, TimesListed listed, const BestTime *board, int first, int count,
                         TimeVisitor *visit, void *context, Error *error) {
    Line sql = line_of("SELECT " COLUMNS " FROM times WHERE %s AND " ON_BOARD " ORDER BY " RANKED " LIMIT %d OFFSET %d",
                       CONDITIONS[listed], count, first);
    return visit_rows(database, prepare_for_board(database, sql.text, board), visit, context, error);
}

bool times_need_replay(Database *database, const char *name) {
    for (size_t listed = 0; listed < COUNT_OF(CONDITIONS); listed++) {
        Line sql = line_of("SELECT count(*) FROM times WHERE replay = ? AND id IN (SELECT id FROM times other WHERE %s"
                           " AND (" BOARD ") = (times.content, times.difficulty, times.party, times.day)"
                           " ORDER BY " RANKED " LIMIT %d)",
                           CONDITIONS[listed], BOARD_SIZE);
        sqlite3_stmt *statement = sql_prepare(database, sql.text);
        sql_bind_text(statement, 1, name);
        int count;
        if (!sql_read_number(database, statement, &count, &(Error){0}) || count > 0) { return true; }
    }
    return false;
}
