#include "sim/field.h"

Field field_at(const Content *content, const Timeline *timeline, Tick tick) {
    Field field = {.checkpoint = NO_CHECKPOINT};
    for (const Record *record = timeline->records; record < timeline->records + timeline->count; record++) {
        if (!record_shapes_field(record) || !record_holds(record, tick)) { continue; }
        if (record->kind == RECORD_FLIP) { field.flipped = true; }
        if (record->kind == RECORD_CHECKPOINT) { field.checkpoint = (int)record->subject; }
        if (record->kind == RECORD_SLAIN) { field.slain = record; }
        if (record->kind == RECORD_ARENA) {
            field.lock = record;
            field.arena = &content->level.arenas[record->subject];
        }
    }
    return field;
}

bool gravity_is_inverted(const Level *level, const Field *field, Vec point) {
    NearWalk near = level_near(level, THINGS_GRAVITY, point.x, 0);
    for (int index; near_next(&near, &index);) {
        if (boxes_overlap(level->zones[index].box, (Box){.centre = point})) { return !field->flipped; }
    }
    return field->flipped;
}
