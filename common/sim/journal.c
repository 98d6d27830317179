#include "sim/world_parts.h"

enum { RESERVED_RECORDS = 3 * ENEMIES_MAX };

static void journal_add(Journal *journal, Change change) {
    journal->changes[journal->count++ % JOURNAL_CAPACITY] = change;
}

bool world_has_room(const World *world) { return world->timeline.count < TIMELINE_CAPACITY - RESERVED_RECORDS; }

Record world_add_record(World *world, Record record) {
    if (++world->last_id >= FIRST_ROAMER_ID) { world->last_id = 1; }
    record.id = world->last_id;
    record_clear_unused_values(&record);
    if (timeline_add(&world->timeline, &record)) {
        journal_add(&world->journal, (Change){false, world_present(world), record});
    }
    return record;
}

void world_end_record_at(World *world, RecordId id, Tick until) {
    const Record *record = timeline_find(&world->timeline, id);
    if (!record || record->until <= until) { return; }
    timeline_end(&world->timeline, id, until);
    journal_add(&world->journal, (Change){true, world_present(world), *record});
}

void world_end_record(World *world, RecordId id) { world_end_record_at(world, id, world_present(world)); }
