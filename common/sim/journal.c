#include "sim/world_parts.h"

#include <string.h>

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

void world_end_records_of(World *world, RecordKind kind, uint32_t subject) {
    for (int index = 0; index < world->timeline.count; index++) {
        const Record *record = &world->timeline.records[index];
        if (record->kind == kind && record->subject == subject) { world_end_record(world, record->id); }
    }
}

void world_restate(World *world, Record record) {
    record.from = world_present(world);
    record_clear_unused_values(&record);
    const Record *before = timeline_holding(&world->timeline, record.kind, record.subject, record.from);
    if (before && memcmp(before->values, record.values, sizeof record.values) == 0) { return; }
    if (before) { world_end_record(world, before->id); }
    world_add_record(world, record);
}
