#include "content/team_reader.h"

#include <string.h>

static const char *const ANCHORS[] = {
    [ANCHOR_SELF] = "self", [ANCHOR_TARGET] = "target", [ANCHOR_TARGET_FLOOR] = "target_floor"};
static const char *const HALVES[] = {[HALF_ANY] = "all", [HALF_FIRST] = "first_half", [HALF_SECOND] = "second_half"};
static const char *const WHOS[] = {
    [WHO_TARGET] = "target", [WHO_OTHERS] = "others",         [WHO_ALL] = "all",
    [WHO_TWO] = "two",       [WHO_FIRST_HALF] = "first_half", [WHO_SECOND_HALF] = "second_half"};
const char *const CHECK_NAMES[CHECK_KIND_COUNT - CHECK_GATHER] = {"gather",     "spread", "balance", "parry",
                                                                  "parry_each", "damage", "beam"};

Anchor read_anchor(Json json) {
    return (Anchor)json_choice_or(json, "anchor", ANCHORS, COUNT_OF(ANCHORS), ANCHOR_SELF);
}

Half read_half(Json object, const char *key) {
    return (Half)json_choice_or(object, key, HALVES, COUNT_OF(HALVES), HALF_ANY);
}

Who read_who(Json json) { return (Who)json_choice_or(json, "who", WHOS, COUNT_OF(WHOS), WHO_TARGET); }

int read_part_name(Json object, const char *key, const Enemy *enemy) {
    const char *names[ENEMY_PARTS_MAX];
    for (int index = 0; index < enemy->part_count; index++) { names[index] = enemy->parts[index].name.text; }
    if (enemy->part_count > 0) { return json_choice_or(object, key, names, (size_t)enemy->part_count, NO_PART); }
    if (json_has(object, key)) { json_fail(json_at(object, key), "the enemy has no \"parts\""); }
    return NO_PART;
}

void read_parts(Json root, const ActionNames *known, Enemy *enemy) {
    Json list = json_list(root, "parts", 0, ENEMY_PARTS_MAX);
    for (int index = 0; index < list.count; index++) {
        Json json = json_item(list, index);
        Part *part = &enemy->parts[enemy->part_count++];
        part->name = read_name(json, "name", NULL);
        for (const Part *other = enemy->parts; other < part; other++) {
            if (strcmp(other->name.text, part->name.text) == 0) { json_fail(json, "another part has that name"); }
        }
        part->shape = read_shape(json);
        part->always = json_has(json, "at");
        part->health = json_int_or(json, "health", 0, HEALTH_MAX, 0);
        part->posture = json_int_or(json, "posture", 0, POINTS_MAX, 0);
        part->broken = read_action_name_or_none(json, "broken", known);
        part->open_to = read_half(json, "open_to");
    }
}

Rally read_rally(Json json, const ActionNames *known) {
    Rally rally = {.action = NO_ACTION};
    if (!json.value) { return rally; }
    rally.action = read_action_name(json, "action", known);
    read_by_party(json, "passes", 1, 16, rally.passes);
    rally.rise = json_float_or(json, "rise", 0, 64, 8);
    rally.gain = json_int_or(json, "gain", 0, 100, 25);
    rally.damage = json_int_or(json, "damage", 0, POINTS_MAX, 0);
    rally.posture = json_int_or(json, "posture", 0, POINTS_MAX, 0);
    return rally;
}

static void read_need(Json json, Check *check) {
    bool is_damage = check->kind == CHECK_DAMAGE;
    for (int heads = 1; heads <= PLAYERS_MAX; heads++) {
        check->need[heads - 1] = check->kind == CHECK_BEAM ? 1 : heads;
    }
    if (check->kind == CHECK_BEAM || (!is_damage && !json_has(json, "need"))) { return; }
    read_by_party(json, "need", 1, is_damage ? HEALTH_MAX : ACTION_THREATS_MAX, check->need);
    for (int heads = 1; heads <= PLAYERS_MAX; heads++) {
        if (!is_damage && check->kind != CHECK_PARRY_EACH && check->need[heads - 1] > heads) {
            json_fail(json_at(json, "need"), "asks a party of %d for %d players", heads, check->need[heads - 1]);
        }
    }
}

static void read_check(Json json, const ActionNames *known, const Stage *stage, Check *check) {
    if (check->kind != CHECK_NONE) { json_fail(json, "an action has one check; chain another action for a second"); }
    check->kind = (CheckKind)(CHECK_GATHER + json_choice(json, "kind", CHECK_NAMES, COUNT_OF(CHECK_NAMES)));
    check->last = stage->start + stage->ticks - 1;
    check->first = json_flag_or(json, "from_start", false) ? 0 : stage->start;
    read_need(json, check);
    int fewest = check->kind == CHECK_BALANCE ? 2 : check->kind == CHECK_GATHER;
    for (int size = 0; check->kind == CHECK_SPREAD && size < PLAYERS_MAX; size++) {
        fewest = MIN(MAX(fewest, check->need[size]), CHECK_RINGS_MAX);
    }
    Json rings = json_list(json, "rings", fewest, check->kind == CHECK_BALANCE ? 2 : CHECK_RINGS_MAX);
    check->ring_count = rings.count;
    for (int index = 0; index < rings.count; index++) {
        check->rings[index].anchor = read_anchor(json_item(rings, index));
        check->rings[index].shape = read_shape(json_item(rings, index));
    }
    check->part = check->kind == CHECK_DAMAGE ? read_part_name(json, "part", known->enemy) : NO_PART;
    check->success = read_action_name_or_none(json, "success", known);
    check->failure = read_action_name_or_none(json, "failure", known);
    check->damage = json_int_or(json, "damage", 0, HEALTH_MAX, 0);
    check->posture = json_int_or(json, "posture", 0, POINTS_MAX, 0);
    if (check_is_of_standing(check) && check->last < WIND_UP_TICKS_MIN) {
        json_fail(json, "is decided %d ticks into the action, but players need at least %d", check->last,
                  WIND_UP_TICKS_MIN);
    }
}

static void read_lock(Json json, const ActionNames *known, const Stage *stage, Marks *marks) {
    if (marks->lock > 0) { json_fail(json, "an action locks marks once"); }
    marks->lock = stage->start + stage->ticks - 1;
    marks->joined = json_flag_or(json, "joined", false);
    marks->who = marks->joined ? WHO_TWO : read_who(json);
    marks->then = read_action_name_or_none(json, "then", known);
    marks->fells = json_flag_or(json, "fells", false);
    if (marks->lock < WIND_UP_TICKS_MIN) {
        json_fail(json, "comes %d ticks into the action, but marks follow for at least %d", marks->lock,
                  WIND_UP_TICKS_MIN);
    }
}

void read_team_stage(Json json, const ActionNames *known, Stage *stage, Action *action) {
    if (json_has(json, "check")) { read_check(json_at(json, "check"), known, stage, &action->check); }
    if (json_has(json, "lock")) { read_lock(json_at(json, "lock"), known, stage, &action->locking_marks); }
    Vec carried = stage == action->stages ? vec(known->enemy->size.x, 1) : stage[-1].carry;
    stage->carry = json_vec_or(json, "carry", -DISTANCE_MAX, DISTANCE_MAX, carried);
    Json placed = json_list(json, "parts", 0, ENEMY_PARTS_MAX);
    for (int index = 0; index < placed.count; index++) {
        Json item = json_item(placed, index);
        json_text(item, "name");
        int part = read_part_name(item, "name", known->enemy);
        if (part == NO_PART) { continue; }
        stage->parts_placed |= 1 << part;
        stage->part_offsets[part] =
            json_vec_or(item, "at", -DISTANCE_MAX, DISTANCE_MAX, known->enemy->parts[part].shape.bounds.centre);
    }
}

static void check_remote(Json json, const Content *content, int index) {
    if (index == NO_ACTION) { return; }
    const Action *remote = &content->actions[index];
    if (remote->summon_count > 0 || remote->remote_count > 0 || remote->changes.count > 0 || remote->flip > 0 ||
        remote->hold.until > 0 || remote->locking_marks.lock > 0 || remote->check.kind != CHECK_NONE) {
        json_fail(json, "\"%s\" is done away from the enemy, so it can have only hits, shots and effects",
                  remote->name.text);
    }
}

static void check_time_for_verdict(Json json, const Action *action, const char *what, int tick) {
    if (action->chained_ticks >= tick + VERDICT_TICKS) { return; }
    json_fail(
        json,
        "needs %d ticks between the stage of its %s and its recovery or end, to hear from every player; it has %d",
        CHECK_PAST_TICKS, what, MAX(0, action->chained_ticks - tick - 1));
}

static bool has_rally(const Action *action) {
    for (int index = 0; index < action->shot_count; index++) {
        if (action->shots[index].rally.action != NO_ACTION) { return true; }
    }
    return false;
}

void check_team_action(Json json, const Content *content, const Action *action) {
    if (action->check.kind != CHECK_NONE) { check_time_for_verdict(json, action, "check", action->check.last); }
    if (action->locking_marks.lock > 0) {
        check_time_for_verdict(json, action, "lock", action->locking_marks.lock);
        check_remote(json, content, action->locking_marks.then);
    }
    if (action->check.kind == CHECK_BEAM &&
        (!action->locking_marks.joined || action->locking_marks.lock != action->check.last)) {
        json_fail(json, "a \"beam\" check needs a \"joined\" lock in the same stage");
    }
    if (action->hold.until > action->chained_ticks) {
        json_fail(json, "its hold lasts until tick %d, past its recovery or end", action->hold.until);
    }
    for (int index = 0; index < action->remote_count; index++) {
        check_remote(json, content, action->remotes[index].action);
    }
    for (const Shot *shot = action->shots; shot && shot < action->shots + action->shot_count; shot++) {
        check_remote(json, content, shot->then);
        check_remote(json, content, shot->rally.action);
        if (shot->rally.action != NO_ACTION && !has_rally(&content->actions[shot->rally.action])) {
            json_fail(json, "the action that its \"rally\" names needs a shot with a \"rally\" too");
        }
    }
}
