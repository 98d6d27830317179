#include "sim/timeline.h"

_Static_assert(LEVEL_ROAMERS_MAX <= 32 * RECORD_VALUES, "a RECORD_SLAIN has a bit for each roamer");

enum { POINT_LIMIT = 4 * LEVEL_EXTENT_MAX * 256 };

static bool is_within(int32_t value, int32_t low, int32_t high) { return value >= low && value <= high; }
static bool is_near(int32_t coordinate) { return is_within(coordinate, -POINT_LIMIT, POINT_LIMIT); }
static bool point_is_valid(Point at) { return is_near(at.x) && is_near(at.y); }

static bool enemy_record_is_valid(const Record *record, const Content *content) {
    int count = record->kind == RECORD_ACTION ? content->action_count : content->enemy_count;
    return is_within(record->enemy.index, 0, count - 1) && (record->enemy.facing == 1 || record->enemy.facing == -1) &&
           point_is_valid(record->enemy.origin) && point_is_valid(record->enemy.aim) && is_near(record->enemy.travel) &&
           is_near(record->enemy.climb) && is_near(record->enemy.drop) &&
           is_within(record->enemy.extra_damage, 0, 100 * PARTY_DAMAGE_MAX) &&
           is_within(record->enemy.target_seat, NO_SEAT, PLAYERS_MAX - 1);
}

bool record_is_valid(const Record *record, const Content *content) {
    if (record->id == 0 || record->id >= FIRST_ROAMER_ID || record->until < record->from) { return false; }
    if (record_is_of_enemy(record)) { return enemy_record_is_valid(record, content); }
    if (record_is_order(record)) {
        return record->subject < PLAYERS_MAX && point_is_valid(record->order.at) &&
               is_within(record->order.health, 0, content->player.health) &&
               is_within(record->order.difficulty, 0, DIFFICULTY_COUNT - 1);
    }
    if (record->kind == RECORD_BODY) {
        return record->subject < PLAYERS_MAX && point_is_valid(record->body.at) && record->body.revive_ticks > 0;
    }
    const Level *level = &content->level;
    if (record->kind == RECORD_FALL) { return record->subject < (uint32_t)level->mover_count; }
    if (record->kind == RECORD_ARENA) { return record->subject < (uint32_t)level->arena_count; }
    if (record->kind == RECORD_CHECKPOINT) { return record->subject < (uint32_t)level->checkpoint_count; }
    return record->kind != RECORD_SHOT_END || is_within(record->shot_end.threat, 0, ACTION_THREATS_MAX - 1);
}

static int index_of(const Timeline *timeline, RecordId id) {
    int index = timeline->count - 1;
    while (index >= 0 && timeline->records[index].id != id) { index--; }
    return index;
}

const Record *timeline_find(const Timeline *timeline, RecordId id) {
    int index = index_of(timeline, id);
    return index < 0 ? NULL : &timeline->records[index];
}

bool timeline_add(Timeline *timeline, const Record *record) {
    if (timeline->count == TIMELINE_CAPACITY) { return false; }
    timeline->records[timeline->count++] = *record;
    return true;
}

void timeline_end(Timeline *timeline, RecordId id, Tick until) {
    int index = index_of(timeline, id);
    if (index < 0) { return; }
    Record *record = &timeline->records[index];
    record->until = CLAMP(until, record->from, record->until);
}

/* Past its last record an enemy holds still, so that one is needed for as long as it lives. */
static bool still_poses_its_enemy(const Timeline *timeline, int index, Tick horizon) {
    const Record *record = &timeline->records[index];
    for (const Record *later = record + 1; later < timeline->records + timeline->count; later++) {
        if (record_is_of_enemy(later) && later->subject == record->subject && later->from <= horizon) { return false; }
    }
    const Record *life = timeline_find(timeline, record->subject);
    return life && life->until > horizon;
}

static bool bears_on(const Timeline *timeline, int index, const Content *content, Tick horizon) {
    const Record *record = &timeline->records[index];
    if (record->until > horizon) { return true; }
    if (record->kind == RECORD_ACTION && record->from + content->actions[record->enemy.index].reach > horizon) {
        return true;
    }
    return (record->kind == RECORD_ACTION || record->kind == RECORD_STUN) &&
           still_poses_its_enemy(timeline, index, horizon);
}

void timeline_forget(Timeline *timeline, const Content *content, Tick horizon) {
    bool needed[TIMELINE_CAPACITY];
    int count = timeline->count;
    for (int index = 0; index < count; index++) { needed[index] = bears_on(timeline, index, content, horizon); }
    timeline->count = 0;
    for (int index = 0; index < count; index++) {
        if (needed[index]) { timeline->records[timeline->count++] = timeline->records[index]; }
    }
}
