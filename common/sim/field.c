#include "sim/field.h"

#include "sim/setting.h"

Field field_at(const Content *content, const Timeline *timeline, Tick tick) {
    Field field = {.checkpoint = NO_CHECKPOINT, .timeline = timeline, .tick = tick};
    const Record *gravity = NULL;
    for (const Record *record = timeline->records; record < timeline->records + timeline->count; record++) {
        if (!record_shapes_field(record) || !record_holds(record, tick)) { continue; }
        if (record->kind == RECORD_FLIP) { field.flipped = true; }
        if (record->kind == RECORD_CHECKPOINT) { field.checkpoint = (int)record->subject; }
        if (record->kind == RECORD_SETTING && record->subject == SETTING_GRAVITY) { gravity = record; }
        if (record->kind == RECORD_SLAIN) { field.slain = record; }
        if (record->kind == RECORD_ARENA) {
            field.lock = record;
            field.arena = &content->level.arenas[record->subject];
        }
    }
    if (!gravity) { return field; }
    /* No helper gets the field's address: that would make returning it a slow copy. */
    field.split = gravity->setting.seats;
    const SettingChange *change = &content->changes[gravity->setting.change];
    if (change->gravity == GRAVITY_SWING) {
        int age = (int)((tick - gravity->from) % change->ticks);
        field.pull = change->pull * sine_of_turns((float)age / (float)change->ticks);
        field.flipped ^= change->flips && 2 * age >= change->ticks;
    }
    return field;
}

bool gravity_is_inverted(const Level *level, const Field *field, Vec point) {
    NearWalk near = level_near(level, THINGS_GRAVITY, point.x, 0);
    for (int index; near_next(&near, &index);) {
        Box box;
        if (zone_box_at(level, field->timeline, &level->zones[index], field->tick, &box) &&
            boxes_overlap(box, (Box){.centre = point})) {
            return !field->flipped;
        }
    }
    return field->flipped;
}
