/* What phases, actions and plates do to the level. */
#include "sim/setting.h"
#include "sim/world_parts.h"

static const float GROUP_SPEED_MAX = 0.4F; /* Units a tick: slower than a player falls. */
enum { PLATE_GRACE_TICKS = 20 };

/* The one that will hold for good, as things stand. */
static const Record *lasting_record(const World *world, RecordKind kind, uint32_t subject) {
    return timeline_holding(&world->timeline, kind, subject, TICK_NEVER - 1);
}

static void supersede(World *world, const Record *before, Record record) {
    if (before) { world_end_record_at(world, before->id, record.from); }
    record.until = TICK_NEVER;
    world_add_record(world, record);
}

static void change_group(World *world, const SettingChange *change, Tick from, bool by_plates) {
    const Record *before = lasting_record(world, RECORD_GROUP, (uint32_t)change->group);
    from = before ? MAX(from, before->from) : from;
    GroupState now = group_at(&world->content->level, &world->timeline, change->group, from, 0);
    Vec end = change->moves ? change->offset : before ? vec_of(before->group.end) : now.offset;
    Tick ticks = change->moves ? change->ticks : before ? before->from + before->group.ticks - from : 1;
    ticks = MAX(ticks, 1 + (Tick)(vec_length(vec_sub(end, now.offset)) / GROUP_SPEED_MAX));
    bool present = change->presence == PRESENCE_KEPT ? now.present : change->presence == PRESENCE_ADDED;
    bool was_present = before && before->from == from ? before->group.was_present : now.present;
    supersede(
        world, before,
        (Record){.kind = RECORD_GROUP,
                 .subject = (uint32_t)change->group,
                 .from = from,
                 .group = {present, was_present, point_of(now.offset), point_of(end), (int32_t)ticks, by_plates}});
}

static void make_change(World *world, int index, Tick from) {
    const SettingChange *change = &world->content->changes[index];
    if (!world_has_room(world)) { return; }
    if (change->kind == SETTING_GROUP) {
        change_group(world, change, from, false);
        return;
    }
    const Record *before = lasting_record(world, RECORD_SETTING, change->kind);
    GravityKind gravity = before ? world->content->changes[before->setting.change].gravity : GRAVITY_NORMAL;
    /* Righting gravity that is already right is not announced. */
    if (change->kind == SETTING_GRAVITY && change->gravity == GRAVITY_NORMAL && gravity == GRAVITY_NORMAL) { return; }
    from = before ? MAX(from, before->from) : from;
    int seats = change->gravity == GRAVITY_SPLIT ? half_of_heads(world, HALF_SECOND) : 0;
    int32_t light = (int32_t)(100 * light_at(world->content, &world->timeline, from));
    supersede(
        world, before,
        (Record){.kind = RECORD_SETTING, .subject = change->kind, .from = from, .setting = {index, seats, light}});
}

void announce_changes(World *world, SettingChanges changes, Tick began) {
    for (int index = changes.first; index < changes.first + changes.count; index++) {
        Tick due = began + world->content->changes[index].tick;
        if (world_present(world) == MAX(began, due - SETTING_WARNING_TICKS)) { make_change(world, index, due); }
    }
}

void make_changes_at_once(World *world, SettingChanges changes) {
    for (int index = changes.first; index < changes.first + changes.count; index++) {
        make_change(world, index, world_present(world) + WIND_UP_TICKS_MIN);
    }
}

void restore_setting(World *world, bool keeps_plates) {
    for (int index = 0; index < world->timeline.count; index++) {
        const Record *record = &world->timeline.records[index];
        if (record->kind == RECORD_SETTING ||
            (record->kind == RECORD_GROUP && !(keeps_plates && record->group.by_plates))) {
            world_end_record_at(world, record->id, world_present(world) + ANNOUNCE_TICKS);
        }
    }
}

static int seats_on(const World *world, const Plate *plate) {
    int seats = 0;
    for (int index = 0; index < PLAYERS_MAX; index++) {
        const Seat *seat = &world->seats[index];
        bool touches = boxes_overlap(plate->box, body_box(seat->state.position, world->content->player.size));
        seats |= (touches && seat_is_standing(seat) && player_is_standing(&seat->state)) << index;
    }
    return seats;
}

/* Returns whether it is lit. */
static bool follow_plate(World *world, int index, int plates_in_group) {
    const Plate *plate = &world->content->level.plates[index];
    Tick present = world_present(world);
    const Record *lit = timeline_holding(&world->timeline, RECORD_PLATE, (uint32_t)index, present);
    bool is_pressed = seats_on(world, plate) != 0;
    if (is_pressed && (!lit || lit->until != TICK_NEVER) && world_has_room(world)) {
        supersede(world, lit, (Record){.kind = RECORD_PLATE, .subject = (uint32_t)index, .from = present});
    } else if (!is_pressed && lit && lit->until == TICK_NEVER) {
        bool lingers = seat_count(heads_of(world)) < plates_in_group;
        world_end_record_at(world, lit->id, present + (lingers ? plate->linger : PLATE_GRACE_TICKS));
    }
    return is_pressed || lit;
}

void follow_plates(World *world) {
    const Level *level = &world->content->level;
    if (level->plate_count == 0) { return; }
    int plates[LEVEL_GROUPS_MAX + 1] = {0}, lit[LEVEL_GROUPS_MAX + 1] = {0};
    for (int index = 0; index < level->plate_count; index++) { plates[level->plates[index].group]++; }
    for (int index = 0; index < level->plate_count; index++) {
        int group = level->plates[index].group;
        lit[group] += follow_plate(world, index, plates[group]);
        if (lit[group] < plates[group] || world->run.state != RUN_FIGHTING ||
            world->tick < world->run.attempt_began + PAST_TICKS ||
            lasting_record(world, RECORD_GROUP, (uint32_t)group) || !world_has_room(world)) {
            continue;
        }
        SettingChange change = {.group = group,
                                .presence = level->groups[group - 1].hidden ? PRESENCE_ADDED : PRESENCE_REMOVED};
        change_group(world, &change, world_present(world) + SETTING_WARNING_TICKS, true);
        tell_feat(world, FEAT_PLATES, 0, heads_of(world), level->plates[index].box.centre, group);
        earn_feat(world, heads_of(world));
    }
}
