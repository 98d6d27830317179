#include "ops/sanction_store.h"

#include "ops/sql.h"
#include "platform/clock.h"

#define COLUMNS "kind, target, name, address, reason, until, made_at, last_visit"
#define IN_FORCE                                                                                                       \
    "SELECT " COLUMNS ", unixepoch(made_at) FROM (SELECT rowid place, " COLUMNS " FROM sanctions"                      \
    " WHERE (kind, target) NOT IN (SELECT kind, target FROM unsaved_sanctions)"                                        \
    " UNION ALL SELECT rowid, " COLUMNS " FROM unsaved_sanctions)"                                                     \
    " WHERE ifnull(until > unixepoch(), 1) ORDER BY made_at, place"

enum { SECONDS_MAX = INT32_MAX };

const char *const SANCTION_KIND_NAMES[SANCTION_KIND_COUNT] = {"ban", "mute"};

AddressText sanction_target(const Sanction *sanction) {
    if (!sanction->identity.text[0]) { return address_range_format(sanction->range); }
    AddressText target;
    text_copy(target.text, sizeof target.text, sanction->identity.text);
    return target;
}

/* Binds its kind and its target. */
static sqlite3_stmt *prepare_for(Database *database, const char *sql, const Sanction *sanction) {
    sqlite3_stmt *statement = sql_prepare(database, sql);
    sql_bind_text(statement, 1, SANCTION_KIND_NAMES[sanction->kind]);
    sql_bind_text(statement, 2, sanction_target(sanction).text);
    return statement;
}

static bool remove_from(Database *database, const char *table, const Sanction *sanction, Error *error) {
    Line sql = line_of("DELETE FROM %s WHERE (kind = ? AND target = ?) OR until <= unixepoch()", table);
    return sql_run(database, prepare_for(database, sql.text, sanction), error);
}

static bool add_to(Database *database, const char *table, const StoredSanction *stored, Error *error) {
    const Sanction *sanction = &stored->sanction;
    Line sql = line_of("REPLACE INTO %s (" COLUMNS ") VALUES (?, ?, ?, ?, ?, nullif(?, 0), ?,"
                       " (SELECT ifnull(max(id), 0) FROM visits))",
                       table);
    sqlite3_stmt *statement = prepare_for(database, sql.text, sanction);
    sql_bind_text(statement, 3, sanction->name);
    bool has_place = sanction->identity.text[0] && sanction->range.bits > 0;
    sql_bind_text(statement, 4, has_place ? address_range_format(sanction->range).text : "");
    sql_bind_text(statement, 5, sanction->reason);
    sqlite3_bind_int64(statement, 6, stored->until);
    sql_bind_text(statement, 7, date_format(clock_wall_seconds(), DATE_ISO).text);
    return sql_run(database, statement, error);
}

bool sanction_store_add(Database *database, const StoredSanction *stored, Error *error) {
    if (add_to(database, "sanctions", stored, error)) {
        return remove_from(database, "unsaved_sanctions", &stored->sanction, error);
    }
    if (add_to(database, "unsaved_sanctions", stored, &(Error){0})) {
        error_set(error, "it holds only until the server stops: %s", error->text);
    }
    return false;
}

bool sanction_store_remove(Database *database, const Sanction *sanction, Error *error) {
    return remove_from(database, "unsaved_sanctions", sanction, error) &&
           remove_from(database, "sanctions", sanction, error);
}

/* False for a row that was edited into nonsense. */
static bool read_row(sqlite3_stmt *row, StoredSanction *stored) {
    int kind = text_find(sql_text_at(row, 0), SANCTION_KIND_NAMES, SANCTION_KIND_COUNT);
    *stored = (StoredSanction){.sanction.kind = (SanctionKind)MAX(kind, 0), .until = sqlite3_column_int64(row, 5)};
    Sanction *sanction = &stored->sanction;
    text_copy(sanction->name, sizeof sanction->name, sql_text_at(row, 2));
    text_copy(sanction->reason, sizeof sanction->reason, sql_text_at(row, 4));
    text_copy(stored->made_at, sizeof stored->made_at, sql_text_at(row, 6));
    bool is_of_player = identity_parse(sql_text_at(row, 1), &sanction->identity);
    bool has_range = address_range_parse_origins(sql_text_at(row, is_of_player ? 3 : 1), &sanction->range);
    return kind >= 0 && (is_of_player || has_range);
}

bool sanction_store_each(Database *database, void (*visit)(void *context, const StoredSanction *stored), void *context,
                         Error *error) {
    sqlite3_stmt *rows = sql_prepare(database, IN_FORCE);
    for (StoredSanction stored; sql_next_row(rows);) {
        if (read_row(rows, &stored)) { visit(context, &stored); }
    }
    return sql_finish(database, rows, error);
}

static bool load_housemates(Database *database, Sanction *sanction, int64_t last_visit, Error *error) {
    sqlite3_stmt *rows = sql_prepare(database, "SELECT DISTINCT identity FROM visits WHERE address = ? AND id <= ?");
    sql_bind_text(rows, 1, address_range_format(sanction->range).text);
    sqlite3_bind_int64(rows, 2, last_visit);
    for (Identity identity; sql_next_row(rows);) {
        if (!identity_parse(sql_text_at(rows, 0), &identity)) { continue; }
        sanction->housemates = reallocate(sanction->housemates, sanction->housemate_count + 1, sizeof identity);
        sanction->housemates[sanction->housemate_count++] = identity;
    }
    return sql_finish(database, rows, error);
}

static Micros moment_of(int64_t wall_seconds) {
    return clock_now() + CLAMP(wall_seconds - clock_wall_seconds(), -SECONDS_MAX, SECONDS_MAX) * MICROS_PER_SECOND;
}

bool sanction_store_load(Database *database, Sanctions *sanctions, Error *error) {
    sqlite3_stmt *rows = sql_prepare(database, IN_FORCE);
    bool sound = true;
    for (StoredSanction stored; sound && sql_next_row(rows);) {
        if (!read_row(rows, &stored)) { continue; }
        Sanction *sanction = &stored.sanction;
        sanction->ends_at = stored.until ? moment_of(stored.until) : FOR_EVER;
        int64_t doubt_until = sqlite3_column_int64(rows, 8) + DOUBT_SECONDS;
        if (sanction->identity.text[0] && doubt_until > clock_wall_seconds()) {
            sanction->doubt_ends_at = moment_of(doubt_until);
            sound = load_housemates(database, sanction, sqlite3_column_int64(rows, 7), error);
        }
        sanctions->items = reallocate(sanctions->items, sanctions->count + 1, sizeof *sanction);
        sanctions->items[sanctions->count++] = *sanction;
    }
    return sql_finish(database, rows, error) && sound;
}
