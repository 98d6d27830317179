/* One action of an enemy. In the file, ticks count from the start of their stage; here, from the action's. */
#include "content/action_reader.h"

#include "content/setting_reader.h"
#include "content/team_reader.h"

#include <assert.h>
#include <string.h>

static const char *const AIMS[] = {[AIM_FORWARD] = "forward", [AIM_TARGET] = "target", [AIM_LOB] = "lob"};
static const char *const EASES[] = {
    [EASE_LINEAR] = "linear", [EASE_IN] = "in", [EASE_OUT] = "out", [EASE_BOTH] = "both"};
static const char *const TRAVELS[] = {
    [TRAVEL_NONE] = "none",           [TRAVEL_FORWARD] = "forward", [TRAVEL_BACK] = "back",
    [TRAVEL_TO_TARGET] = "to_target", [TRAVEL_HOME] = "home",       [TRAVEL_TO_RANGE] = "to_range"};
static const char *const HEIGHTS[] = {
    [HEIGHT_OWN] = "own", [HEIGHT_TARGET] = "target", [HEIGHT_FLOOR] = "floor", [HEIGHT_HOME] = "home"};
static const char *const TARGETS[] = {
    [TARGET_CHOSEN] = "chosen",         [TARGET_NEAREST] = "nearest",         [TARGET_FARTHEST] = "farthest",
    [TARGET_FIRST_HALF] = "first_half", [TARGET_SECOND_HALF] = "second_half", [TARGET_HOME] = "home"};
static const char *const FACINGS[] = {"left", "target", "right"};
static const float SQUEEZE_RADIUS = 1.5F;

static_assert(offsetof(HitWindow, first) == 0 && offsetof(Shot, tick) == 0 && offsetof(Effect, tick) == 0 &&
                  offsetof(Summon, tick) == 0 && offsetof(Remote, tick) == 0,
              "insert_by_tick finds each item's tick at its start");

/* Returns the grown list, with `item` after all those of the same or an earlier tick. */
static void *insert_by_tick(void *items, int *count, const void *item, size_t size) {
    char *list = reallocate(items, (size_t)*count + 1, size);
    char *at = list + (size_t)(*count)++ * size;
    for (; at > list && *(const int *)(at - size) > *(const int *)item; at -= size) { memcpy(at, at - size, size); }
    memcpy(at, item, size);
    return list;
}

static int read_tick(Json json, const char *key, const Stage *stage) {
    return stage->start + json_int_or(json, key, 0, stage->ticks - 1, 0);
}

static int read_announced_tick(Json json, const char *key, const Stage *stage) {
    int tick = stage->start + json_int(json, key, 0, stage->ticks - 1);
    if (tick < WIND_UP_TICKS_MIN) {
        json_fail(json_at(json, key), "comes %d ticks into the action, but every attack needs a wind-up of at least %d",
                  tick, WIND_UP_TICKS_MIN);
    }
    return tick;
}

Harm read_harm(Json json) {
    Harm harm = {.damage = json_int(json, "damage", 0, POINTS_MAX)};
    Vec knockback = json_vec_or(json, "knockback", -SPEED_MAX, SPEED_MAX, vec(0, 0));
    harm.knockback = vec(per_tick(knockback.x), per_tick(knockback.y));
    harm.parryable = json_flag_or(json, "parryable", false);
    harm.posture = json_int_or(json, "posture", 0, POINTS_MAX, 0);
    return harm;
}

static void read_hit_shape(Json json, HitWindow *hit) {
    if (json_has(json, "beam")) {
        hit->shape = (Shape){.kind = SHAPE_BEAM, .bounds.centre = read_offset(json)};
        hit->shape.width = json_float(json, "beam", 0.05F, DISTANCE_MAX);
        hit->length = json_float_or(json, "length", 0.05F, DISTANCE_MAX, 0);
    } else {
        hit->shape = read_shape(json);
    }
    if (hit->length > 0) {
        hit->angle = json_float_or(json, "angle", -3600, 3600, 0);
        hit->final_angle = json_float_or(json, "turns_to", -3600, 3600, hit->angle);
    }
    if (hit->shape.kind == SHAPE_CIRCLE) {
        float radius = hit->shape.bounds.half.x;
        hit->growth = json_float_or(json, "grows_to", 0.05F, DISTANCE_MAX, radius) - radius;
        hit->shape.width = json_float_or(json, "ring", 0.05F, DISTANCE_MAX, 0);
        if (hit->shape.width > 0) { hit->shape.kind = SHAPE_RING; }
    }
    Vec at = hit->shape.bounds.centre;
    hit->shift = vec_sub(json_vec_or(json, "to", -DISTANCE_MAX, DISTANCE_MAX, at), at);
}

/* Adds the squeezes, which are what lets the held player parry their own way out. */
static void read_hold(Json json, HitWindow *grab, Action *action) {
    if (action->hold.until > 0 || grab->harm.parryable) { json_fail(json, "an action has one hold, on a red hit"); }
    grab->role = HIT_GRAB;
    action->hold.until = grab->first + json_int(json, "ticks", 1, HOLD_TICKS_MAX);
    action->hold.parries = json_int(json, "parries", 1, 8);
    int beat = json_int(json, "beat", WIND_UP_TICKS_MIN, HOLD_TICKS_MAX);
    HitWindow squeeze = {.shape = shape_circle(vec(0, 1), SQUEEZE_RADIUS), .role = HIT_SQUEEZE, .harm.parryable = true};
    squeeze.harm.damage = json_int(json, "damage", 0, POINTS_MAX);
    int count = 0;
    for (int tick = grab->last + beat; json_ok(json) && tick < action->hold.until; tick += beat, count++) {
        squeeze.first = squeeze.last = tick;
        action->hits = insert_by_tick(action->hits, &action->hit_count, &squeeze, sizeof squeeze);
    }
    if (count < action->hold.parries) {
        json_fail(json, "has time for %d beats, too few to escape by %d parries", count, action->hold.parries);
    }
}

static void read_hit(const ActionNames *known, Json json, const Stage *stage, Action *action) {
    (void)known;
    HitWindow hit = {.first = read_announced_tick(json, "first", stage)};
    hit.last = stage->start + json_int(json, "last", hit.first - stage->start, stage->ticks - 1);
    hit.repeat = json_int_or(json, "repeat", 0, ACTION_REACH_MAX, 0);
    hit.anchor = read_anchor(json);
    read_hit_shape(json, &hit);
    hit.harm = read_harm(json);
    if (json_has(json, "look")) { hit.look = read_name(json, "look", NULL); }
    if (json_has(json, "hold")) { read_hold(json_at(json, "hold"), &hit, action); }
    action->hits = insert_by_tick(action->hits, &action->hit_count, &hit, sizeof hit);
}

static void read_shot(const ActionNames *known, Json json, const Stage *stage, Action *action) {
    Shot shot = {.tick = read_announced_tick(json, "tick", stage), .turn = {1, 0}};
    shot.ticks = json_int(json, "ticks", 1, ACTION_REACH_MAX);
    shot.muzzle = read_offset(json);
    shot.aim = (Aim)json_choice_or(json, "aim", AIMS, COUNT_OF(AIMS), AIM_FORWARD);
    if (shot.aim == AIM_LOB) {
        shot.arc = json_float_or(json, "arc", 0, DISTANCE_MAX, 0);
        shot.spread = json_float_or(json, "spread", -DISTANCE_MAX, DISTANCE_MAX, 0);
        shot.fells = json_flag_or(json, "fells", false);
        if (shot.fells && shot.spread != 0) {
            json_fail(json, "a lob that \"fells\" lands on the platform aimed at, so it takes no \"spread\"");
        }
        if (json_has(json, "speed") || json_has(json, "angle")) {
            json_fail(json, "a lob takes \"arc\" and \"spread\", not \"speed\" or \"angle\"");
        }
    } else {
        if (json_has(json, "arc") || json_has(json, "spread")) {
            json_fail(json, "\"arc\" and \"spread\" need \"aim\": \"lob\"");
        }
        shot.speed = per_tick(json_float(json, "speed", 0.1F, SPEED_MAX));
        shot.turn = vec_of_degrees(json_float_or(json, "angle", -360, 360, 0));
    }
    shot.radius = json_float(json, "radius", 0.05F, 16);
    shot.harm = read_harm(json);
    shot.look = read_name(json, "look", "orb");
    shot.then = read_action_name_or_none(json, "then", known);
    shot.rally = read_rally(json_at(json, "rally"), known);
    if (shot.rally.action != NO_ACTION && !shot.harm.parryable) {
        json_fail(json, "a \"rally\" needs a parryable shot");
    }
    action->shots = insert_by_tick(action->shots, &action->shot_count, &shot, sizeof shot);

    action->reach = MAX(action->reach, shot.tick + shot.ticks);
    if (action->reach > ACTION_REACH_MAX) {
        json_fail(json_at(json, "ticks"), "keeps the action going for %d ticks, over the limit of %d", action->reach,
                  ACTION_REACH_MAX);
    }
}

static void read_effect(const ActionNames *known, Json json, const Stage *stage, Action *action) {
    (void)known;
    Effect effect = {.tick = read_tick(json, "tick", stage)};
    effect.name = read_name(json, "name", NULL);
    effect.anchor = read_anchor(json);
    effect.offset = read_offset(json);
    effect.size = json_float_or(json, "size", 0.05F, DISTANCE_MAX, 1);
    action->effects = insert_by_tick(action->effects, &action->effect_count, &effect, sizeof effect);
}

static void read_summon(const ActionNames *known, Json json, const Stage *stage, Action *action) {
    Summon summon = {.tick = read_tick(json, "tick", stage)};
    Error cause;
    summon.enemy = note_enemy(known->loader, json_text(json, "enemy"), &cause);
    if (summon.enemy < 0) { json_fail(json_at(json, "enemy"), "%s", cause.text); }
    summon.offset = read_offset(json);
    action->summons = insert_by_tick(action->summons, &action->summon_count, &summon, sizeof summon);
}

static void read_remote(const ActionNames *known, Json json, const Stage *stage, Action *action) {
    Remote remote = {.tick = read_tick(json, "tick", stage)};
    remote.action = read_action_name(json, "action", known);
    remote.who = read_who(json);
    action->remotes = insert_by_tick(action->remotes, &action->remote_count, &remote, sizeof remote);
}

static void read_change(const ActionNames *known, Json json, const Stage *stage, Action *action) {
    read_setting_change(known->loader, json, read_announced_tick(json, "tick", stage), &action->changes);
}

/* The lists that a stage may hold. */
static const struct {
    const char *key;
    int max;
    bool cosmetic;
    void (*read)(const ActionNames *, Json, const Stage *, Action *);
} EVENTS[] = {
    {.key = "hits", .max = ACTION_THREATS_MAX, .read = read_hit},
    {.key = "shots", .max = ACTION_THREATS_MAX, .read = read_shot},
    {.key = "effects", .max = ACTION_EFFECTS_MAX, .cosmetic = true, .read = read_effect},
    {.key = "summons", .max = ACTION_SUMMONS_MAX, .read = read_summon},
    {.key = "remotes", .max = ACTION_REMOTES_MAX, .read = read_remote},
    {.key = "changes", .max = SETTING_CHANGES_MAX, .read = read_change},
};

static void read_events(const ActionNames *known, Json json, const Stage *stage, Action *action) {
    for (size_t kind = 0; kind < COUNT_OF(EVENTS); kind++) {
        Json list = json_list(json, EVENTS[kind].key, 0, EVENTS[kind].max);
        if (list.count > 0 && action->chained_ticks > 0 && !EVENTS[kind].cosmetic) {
            json_fail(list, "cannot be in or after the recovery, which a chain leaves out");
        }
        for (int index = 0; index < list.count; index++) {
            EVENTS[kind].read(known, json_item(list, index), stage, action);
        }
    }
    if (action->hit_count + action->shot_count > ACTION_THREATS_MAX || action->effect_count > ACTION_EFFECTS_MAX ||
        action->summon_count > ACTION_SUMMONS_MAX) {
        json_fail(json, "takes the action over the limit of %d hits and shots, %d effects or %d summons",
                  ACTION_THREATS_MAX, ACTION_EFFECTS_MAX, ACTION_SUMMONS_MAX);
    }
    if (action->remote_count > ACTION_REMOTES_MAX || action->changes.count > SETTING_CHANGES_MAX) {
        json_fail(json, "takes the action over the limit of %d remotes or %d changes", ACTION_REMOTES_MAX,
                  SETTING_CHANGES_MAX);
    }
}

static void read_stage(const ActionNames *known, Json json, Action *action) {
    Stage *stage = &action->stages[action->stage_count++];
    stage->start = action->ticks;
    stage->ticks = json_int(json, "ticks", 1, ACTION_REACH_MAX);
    action->ticks += stage->ticks;
    if (action->ticks > ACTION_REACH_MAX) {
        json_fail(json_at(json, "ticks"), "makes the action %d ticks long, over the limit of %d", action->ticks,
                  ACTION_REACH_MAX);
    }
    stage->pose = read_name(json, "pose", NULL);
    stage->travel_from = stage == action->stages ? 0 : stage[-1].travel_to;
    stage->travel_to = json_float_or(json, "travel", 0, 1, stage->travel_from);
    stage->arc = json_float_or(json, "arc", -DISTANCE_MAX, DISTANCE_MAX, 0);
    stage->ease = (Ease)json_choice_or(json, "ease", EASES, COUNT_OF(EASES), EASE_LINEAR);
    stage->untouchable = json_flag_or(json, "untouchable", false);
    if (json_flag_or(json, "recovery", false) && action->chained_ticks == 0) {
        if (stage->start == 0) { json_fail(json_at(json, "recovery"), "cannot be the first stage"); }
        action->chained_ticks = stage->start;
    }
    if (json_has(json, "flips_gravity")) {
        if (action->flip > 0 || action->chained_ticks > 0) {
            json_fail(json, "an action flips gravity once, before its recovery");
        }
        action->flip = read_announced_tick(json, "flips_gravity", stage);
    }
    read_events(known, json, stage, action);
    read_team_stage(json, known, stage, action);
}

Travel read_travel(Json json) {
    Travel travel = {0};
    if (!json.value) { return travel; }
    travel.kind = (TravelKind)json_choice_or(json, "kind", TRAVELS, COUNT_OF(TRAVELS), TRAVEL_NONE);
    travel.distance = travel.kind == TRAVEL_NONE ? 0 : json_float(json, "distance", 0, DISTANCE_MAX);
    travel.gap = json_float_or(json, "gap", -DISTANCE_MAX, DISTANCE_MAX, 0);
    travel.height = (Height)json_choice_or(json, "height", HEIGHTS, COUNT_OF(HEIGHTS), HEIGHT_OWN);
    travel.climb = json_float_or(json, "climb", -DISTANCE_MAX, DISTANCE_MAX, 0);
    return travel;
}

void read_action(const ActionNames *known, Json json, Action *action) {
    action->travel = read_travel(json_at(json, "travel"));
    action->marks = json_flag_or(json, "marks", false);
    action->target = (Target)json_choice_or(json, "target", TARGETS, COUNT_OF(TARGETS), TARGET_CHOSEN);
    action->faces = json_choice_or(json, "faces", FACINGS, COUNT_OF(FACINGS), 1) - 1;
    action->mends = read_part_name(json, "mends", known->enemy);
    Json stages = json_list(json, "stages", 1, ACTION_STAGES_MAX);
    action->stages = allocate((size_t)stages.count, sizeof(Stage));
    for (int index = 0; index < stages.count; index++) { read_stage(known, json_item(stages, index), action); }

    if (action->chained_ticks == 0) { action->chained_ticks = action->ticks; }
    action->reach = MAX(action->reach, action->ticks);
    if (action->hit_count > 0) { action->wind_up = action->hits[0].first; }
    if (action->shot_count > 0 && (action->hit_count == 0 || action->shots[0].tick < action->wind_up)) {
        action->wind_up = action->shots[0].tick;
    }
}
