#include "ops/visits.h"

#include "ops/sql.h"
#include "platform/clock.h"

void visits_add(Visits *visits, const Visit *visit) {
    bool is_full = (visits->count & (visits->count - 1)) == 0;
    if (is_full) { visits->items = reallocate(visits->items, MAX(2 * visits->count, 1), sizeof *visit); }
    visits->items[visits->count++] = *visit;
}

static bool save_visit(Database *database, const Visit *visit, Error *error) {
    sqlite3_stmt *statement = sql_prepare(
        database, "INSERT INTO visits (identity, address, name, first_seen, last_seen) VALUES (?, ?, ?, ?, ?)"
                  " ON CONFLICT DO UPDATE SET last_seen = excluded.last_seen");
    sql_bind_text(statement, 1, visit->identity.text);
    sql_bind_text(statement, 2, origin_format(visit->origin).text);
    sql_bind_text(statement, 3, visit->name);
    sqlite3_bind_int64(statement, 4, visit->first_seen);
    sqlite3_bind_int64(statement, 5, visit->last_seen);
    return sql_run(database, statement, error);
}

static bool forget_old_visits(Database *database, Error *error) {
    sqlite3_stmt *statement = sql_prepare(
        database, "DELETE FROM visits WHERE id IN (SELECT id FROM visits WHERE last_seen < ? UNION ALL"
                  " SELECT * FROM (SELECT id FROM visits ORDER BY last_seen DESC, id DESC LIMIT -1 OFFSET ?))");
    sqlite3_bind_int64(statement, 1, clock_wall_seconds() - (int64_t)VISIT_DAYS_KEPT * 24 * 60 * 60);
    sqlite3_bind_int(statement, 2, VISITS_KEPT);
    return sql_run(database, statement, error);
}

bool visits_save(Database *database, Visits *visits, Error *error) {
    if (visits->count == 0) { return true; }
    bool sound = sql_begin(database, error);
    for (size_t index = 0; sound && index < visits->count; index++) {
        sound = save_visit(database, &visits->items[index], error);
    }
    if (!sql_commit_if(database, sound && forget_old_visits(database, error), error)) { return false; }
    visits->count = 0;
    return true;
}

bool visits_load(Database *database, Visits *visits, Error *error) {
    sqlite3_stmt *rows = sql_prepare(
        database, "SELECT identity, address, name, first_seen, last_seen FROM visits ORDER BY last_seen DESC, id DESC");
    while (sql_next_row(rows)) {
        Visit visit = {.first_seen = sqlite3_column_int64(rows, 3), .last_seen = sqlite3_column_int64(rows, 4)};
        text_copy(visit.identity.text, sizeof visit.identity.text, sql_text_at(rows, 0));
        text_copy(visit.name, sizeof visit.name, sql_text_at(rows, 2));
        if (origin_parse(sql_text_at(rows, 1), &visit.origin)) { visits_add(visits, &visit); }
    }
    return sql_finish(database, rows, error);
}
