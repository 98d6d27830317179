/* What each kind of record is, and what makes one safe to evaluate. */
#include "content/gauntlet_rules.h"
#include "sim/timeline.h"

#include <string.h>

const RecordTraits RECORD_TRAITS[RECORD_KIND_COUNT] = {
    [RECORD_ENEMY] = {.name = "enemy", .values = VALUES_ENEMY},
    [RECORD_ACTION] = {.name = "action", .values = VALUES_ENEMY},
    [RECORD_STUN] = {.name = "stun", .values = VALUES_ENEMY},
    [RECORD_DEATH] = {.name = "death", .values = VALUES_ENEMY},
    [RECORD_CLEAR] = {.name = "clear", .values = VALUES_NONE},
    [RECORD_SHOT_END] = {.name = "shot end", .values = VALUES_SHOT_END},
    [RECORD_FALL] = {.name = "fall", .subject = SUBJECT_MOVER},
    [RECORD_FLIP] = {.name = "flip", .shapes_field = true},
    [RECORD_ARENA] = {.name = "arena", .subject = SUBJECT_ARENA, .shapes_field = true},
    [RECORD_CHECKPOINT] = {.name = "checkpoint", .subject = SUBJECT_CHECKPOINT, .shapes_field = true},
    [RECORD_SLAIN] = {.name = "slain", .values = VALUES_BITS, .shapes_field = true},
    [RECORD_BODY] = {.name = "body", .subject = SUBJECT_SEAT, .values = VALUES_BODY},
    [ORDER_SPAWN] = {.name = "spawn", .subject = SUBJECT_SEAT, .values = VALUES_ORDER, .is_order = true},
    [ORDER_TELEPORT] = {.name = "teleport", .subject = SUBJECT_SEAT, .values = VALUES_ORDER, .is_order = true},
    [ORDER_REVIVE] = {.name = "revive", .subject = SUBJECT_SEAT, .values = VALUES_ORDER, .is_order = true},
    [ORDER_LEAVE] = {.name = "leave", .subject = SUBJECT_SEAT, .values = VALUES_ORDER, .is_order = true},
    [ORDER_RETURN] = {.name = "return", .subject = SUBJECT_SEAT, .values = VALUES_ORDER, .is_order = true},
    [RECORD_REMOTE] = {.name = "remote", .values = VALUES_ENEMY},
    [RECORD_CHECK] = {.name = "check", .values = VALUES_CHECK},
    [RECORD_MARK] = {.name = "mark", .values = VALUES_MARK},
    [RECORD_OPENING] = {.name = "opening", .values = VALUES_OPENING},
    [RECORD_PARTS] = {.name = "parts", .values = VALUES_PARTS},
    [RECORD_HALVES] = {.name = "halves", .values = VALUES_HALVES},
    [RECORD_FEAT] = {.name = "feat", .values = VALUES_FEAT},
    [RECORD_REVIVES] = {.name = "revives", .values = VALUES_REVIVES},
    [RECORD_COUNTDOWN] = {.name = "countdown"},
    [RECORD_GROUP] = {.name = "group", .subject = SUBJECT_GROUP, .values = VALUES_GROUP},
    [RECORD_SETTING] = {.name = "setting", .values = VALUES_SETTING, .shapes_field = true},
    [RECORD_PLATE] = {.name = "plate", .subject = SUBJECT_PLATE},
    [ORDER_DIFFICULTY] = {.name = "difficulty", .subject = SUBJECT_SEAT, .values = VALUES_ORDER, .is_order = true},
    [ORDER_LOADOUT] = {.name = "loadout", .subject = SUBJECT_SEAT, .values = VALUES_LOADOUT, .is_order = true},
    [RECORD_AID] = {.name = "aid", .values = VALUES_AID},
};

const char *const FEAT_NAMES[FEAT_COUNT] = {
    [FEAT_UNISON] = "unison",         [FEAT_TEAM_FINISHER] = "team_finisher", [FEAT_CHECK_WON] = "check_won",
    [FEAT_CHECK_LOST] = "check_lost", [FEAT_PART_BROKEN] = "part_broken",     [FEAT_RALLY_PASS] = "rally_pass",
    [FEAT_RALLY_HOME] = "rally_home", [FEAT_REVIVE_EARNED] = "revive_earned", [FEAT_PLATES] = "plates",
};

_Static_assert(LEVEL_ROAMERS_MAX <= 32 * RECORD_VALUES, "a RECORD_SLAIN has a bit for each roamer");

enum { POINT_LIMIT = 4 * LEVEL_EXTENT_MAX * 256 };

static bool is_within(int32_t value, int32_t low, int32_t high) { return value >= low && value <= high; }
static bool is_near(int32_t coordinate) { return is_within(coordinate, -POINT_LIMIT, POINT_LIMIT); }
static bool is_mask(int32_t seats) { return is_within(seats, 0, SEATS_ALL); }
static bool point_is_valid(Point at) { return is_near(at.x) && is_near(at.y); }

static bool enemy_record_is_valid(const Record *record, const Content *content) {
    int count = record_is_action(record) ? content->action_count : content->enemy_count;
    return is_within(record->enemy.index, 0, count - 1) && (record->enemy.facing == 1 || record->enemy.facing == -1) &&
           point_is_valid(record->enemy.origin) && point_is_valid(record->enemy.aim) && is_near(record->enemy.travel) &&
           is_near(record->enemy.climb) && is_near(record->enemy.drop) &&
           (record->kind == RECORD_ENEMY
                ? is_within(record->enemy.variant, 0, VARIANTS_MAX) &&
                      is_within(record->enemy.toughness, STRENGTH_MIN, STRENGTH_MAX)
                : is_within(record->enemy.extra_damage, STRENGTH_MIN, 100 * PARTY_DAMAGE_MAX)) &&
           is_within(record->enemy.target_seat, NO_SEAT, PLAYERS_MAX - 1);
}

static bool subject_is_valid(const Record *record, const Level *level) {
    switch (RECORD_TRAITS[record->kind].subject) {
    case SUBJECT_ANY: break;
    case SUBJECT_SEAT: return record->subject < PLAYERS_MAX;
    case SUBJECT_MOVER: return record->subject < (uint32_t)level->mover_count;
    case SUBJECT_ARENA: return record->subject < (uint32_t)level->arena_count;
    case SUBJECT_CHECKPOINT: return record->subject < (uint32_t)level->checkpoint_count;
    case SUBJECT_GROUP: return record->subject > 0 && record->subject <= (uint32_t)level->group_count;
    case SUBJECT_PLATE: return record->subject < (uint32_t)level->plate_count;
    }
    return true;
}

static bool parts_are_valid(const Record *record) {
    bool valid = true;
    for (int part = 0; part < ENEMY_PARTS_MAX; part++) {
        valid &= is_within(record->parts.lost[part], 0, PROGRESS_STEPS);
    }
    return valid;
}

static bool values_are_valid(const Record *record, const Content *content) {
    switch (RECORD_TRAITS[record->kind].values) {
    case VALUES_NONE:
    case VALUES_BITS: break;
    case VALUES_ENEMY: return enemy_record_is_valid(record, content);
    case VALUES_SHOT_END: return is_within(record->shot_end.threat, 0, ACTION_THREATS_MAX - 1);
    case VALUES_BODY: return point_is_valid(record->body.at) && record->body.revive_ticks > 0;
    case VALUES_ORDER:
        return point_is_valid(record->order.at) && is_within(record->order.health, 0, content->player.health) &&
               is_within(record->order.difficulty, 0, DIFFICULTY_COUNT - 1);
    case VALUES_CHECK:
        return record->check.need > 0 && is_mask(record->check.seats) && is_mask(record->check.done) &&
               is_within(record->check.progress, 0, PROGRESS_STEPS) &&
               is_within(record->check.rings, 0, CHECK_RINGS_MAX) &&
               is_within(record->check.verdict, VERDICT_OPEN, VERDICT_LOST);
    case VALUES_MARK:
        return is_within(record->mark.seat, 0, PLAYERS_MAX - 1) && point_is_valid(record->mark.at) &&
               is_near(record->mark.drop);
    case VALUES_OPENING:
        return (record->opening.side == 1 || record->opening.side == -1) && is_mask(record->opening.seats);
    case VALUES_PARTS: return parts_are_valid(record);
    case VALUES_HALVES: return is_mask(record->halves.first) && is_mask(record->halves.second);
    case VALUES_FEAT:
        return is_within(record->feat.kind, 0, FEAT_COUNT - 1) && is_mask(record->feat.seats) &&
               point_is_valid(record->feat.at) && record->feat.amount >= 0;
    case VALUES_REVIVES:
        return is_within(record->revives.left, 0, content->player.team.revives) &&
               is_within(record->revives.feats, 0, content->player.team.feats_per_revive - 1);
    case VALUES_GROUP:
        return point_is_valid(record->group.start) && point_is_valid(record->group.end) && record->group.ticks > 0;
    case VALUES_SETTING:
        return is_within(record->setting.change, 0, content->change_count - 1) &&
               content->changes[record->setting.change].kind == record->subject && is_mask(record->setting.seats) &&
               is_within(record->setting.light, 0, 100);
    case VALUES_LOADOUT: return loadout_is_valid(content->kits, &record->loadout);
    case VALUES_AID:
        return is_within(record->aid.perk, 0, content->kits->perk_count - 1) &&
               is_within(record->aid.seat, 0, PLAYERS_MAX - 1) && is_mask(record->aid.seats) &&
               point_is_valid(record->aid.at);
    }
    return true;
}

bool record_is_valid(const Record *record, const Content *content) {
    return record->id != 0 && record->id < FIRST_ROAMER_ID && record->until >= record->from &&
           subject_is_valid(record, &content->level) && values_are_valid(record, content);
}

static size_t size_of_values(const Record *record) {
    switch (RECORD_TRAITS[record->kind].values) {
    case VALUES_NONE: break;
    case VALUES_BITS: return sizeof record->values;
    case VALUES_ENEMY: return sizeof record->enemy;
    case VALUES_SHOT_END: return sizeof record->shot_end;
    case VALUES_BODY: return sizeof record->body;
    case VALUES_ORDER: return sizeof record->order;
    case VALUES_CHECK: return sizeof record->check;
    case VALUES_MARK: return sizeof record->mark;
    case VALUES_OPENING: return sizeof record->opening;
    case VALUES_PARTS: return sizeof record->parts;
    case VALUES_HALVES: return sizeof record->halves;
    case VALUES_FEAT: return sizeof record->feat;
    case VALUES_REVIVES: return sizeof record->revives;
    case VALUES_GROUP: return sizeof record->group;
    case VALUES_SETTING: return sizeof record->setting;
    case VALUES_LOADOUT: return sizeof record->loadout;
    case VALUES_AID: return sizeof record->aid;
    }
    return 0;
}

void record_clear_unused_values(Record *record) {
    size_t used = size_of_values(record);
    memset((char *)record->values + used, 0, sizeof record->values - used);
}
