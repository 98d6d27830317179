#include "sim/enemy_pose.h"

#include "sim/field.h"

enum { STUN_SETTLE_TICKS = 20 };

const Stage *action_stage_at(const Action *action, int age) {
    const Stage *stage = action->stages + action->stage_count - 1;
    while (stage > action->stages && stage->start > age) { stage--; }
    return stage;
}

static float eased(Ease ease, float share) {
    switch (ease) {
    case EASE_IN: return share * share;
    case EASE_OUT: return share * (2 - share);
    case EASE_BOTH: return share * share * (3 - 2 * share);
    case EASE_LINEAR: break;
    }
    return share;
}

static float held_age(const Record *record, float age, int ticks) {
    return CLAMP(age, 0, (float)MIN(record->until - record->from, ticks));
}

static Vec along_travel(const Record *record, float share) {
    return vec_add(vec_of(record->enemy.origin),
                   vec_scale(vec_of((Point){record->enemy.travel, record->enemy.climb}), share));
}

static float hover_height(Hover hover, const Record *record, float age) {
    if (hover.period == 0) { return 0; }
    return hover.height * sine_of_turns(((float)(record->from % hover.period) + age) / (float)hover.period);
}

static Vec stage_position(const Action *action, const Record *record, float age, bool with_arc) {
    float held = held_age(record, age, action->ticks);
    const Stage *stage = action_stage_at(action, (int)held);
    float share = (held - (float)stage->start) / (float)stage->ticks;
    Vec position = along_travel(record, lerp(stage->travel_from, stage->travel_to, eased(stage->ease, share)));
    if (with_arc) { position.y += stage->arc * 4 * share * (1 - share) * (float)record_up(record); }
    return position;
}

Vec action_position(const Action *action, const Record *record, float age) {
    Vec position = stage_position(action, record, age, true);
    if (record->kind != RECORD_REMOTE) { position.y += hover_height(action->hover, record, age); }
    return position;
}

Vec record_footing(const Content *content, const Record *record, float age) {
    if (record_is_action(record)) { return stage_position(&content->actions[record->enemy.index], record, age, false); }
    bool dying = record->kind == RECORD_DEATH;
    int ticks = dying ? content->enemies[record->enemy.index].death_ticks : STUN_SETTLE_TICKS;
    return along_travel(record, eased(EASE_IN, held_age(record, age, ticks) / (float)ticks));
}

Vec record_position(const Content *content, const Record *record, float age) {
    if (record_is_action(record)) { return action_position(&content->actions[record->enemy.index], record, age); }
    Vec position = record_footing(content, record, age);
    position.y += hover_height(content->enemies[record->enemy.index].hover, record, age);
    return position;
}

Vec action_anchor(const Action *action, const Record *record, Anchor anchor, float age) {
    switch (anchor) {
    case ANCHOR_TARGET: return vec_of(record->enemy.aim);
    case ANCHOR_TARGET_FLOOR: return vec_of((Point){record->enemy.aim.x, record->enemy.aim.y - record->enemy.drop});
    case ANCHOR_SELF: break;
    }
    return action_position(action, record, age);
}

Vec action_point(const Action *action, const Record *record, Anchor anchor, Vec offset, float age) {
    offset.y *= (float)anchor_up(record, anchor);
    return vec_add(action_anchor(action, record, anchor, age), vec_facing(offset, record->enemy.facing));
}

Shape hit_shape(const Action *action, const Record *record, const HitWindow *hit, float age) {
    Shape shape = hit->shape;
    float share = CLAMP((age - (float)hit->first) / (float)MAX(1, hit->last - hit->first), 0, 1);
    Vec offset = vec_add(shape.bounds.centre, vec_scale(hit->shift, share));
    if (hit->role == HIT_SQUEEZE) { offset = vec_add(offset, action_stage_at(action, hit->first)->carry); }
    Vec centre = action_point(action, record, hit->anchor, offset, age);
    if (shape.kind == SHAPE_BEAM) {
        Vec way = vec_facing(vec_of_degrees(lerp(hit->angle, hit->final_angle, share)), record->enemy.facing);
        way.y *= (float)anchor_up(record, hit->anchor);
        Vec end = hit->length > 0 ? vec_add(centre, vec_scale(way, hit->length))
                                  : action_point(action, record, ANCHOR_TARGET, offset, age);
        return shape_beam(centre, end, shape.width);
    }
    shape.bounds = (Box){centre, vec_add(shape.bounds.half, vec(hit->growth * share, hit->growth * share))};
    return shape;
}

bool part_shape(const EnemyPose *pose, int part, Shape *out) {
    bool placed =
        pose->stage && pose->age < pose->record->until - pose->record->from && pose->stage->parts_placed >> part & 1;
    if (part_health(pose, part) <= 0 || !(placed || (pose->enemy->parts[part].always && !pose->untouchable))) {
        return false;
    }
    Shape shape = pose->enemy->parts[part].shape;
    if (placed) { shape.bounds.centre = pose->stage->part_offsets[part]; }
    shape.bounds.centre.y *= pose->normal.y;
    *out = shape_placed(shape, pose->position, pose->facing);
    return true;
}

int part_touched(const EnemyPose *pose, Shape shape) {
    for (int part = 0; part < pose->enemy->part_count; part++) {
        Shape body;
        if (part_shape(pose, part, &body) && shape_overlaps(body, shape.bounds)) { return part; }
    }
    return NO_PART;
}

static void evaluate(EnemyPose *pose, const Content *content, Tick tick) {
    const Record *record = pose->record;
    pose->age = (int)CLAMP(MIN(tick, record->until) - record->from, 0, INT32_MAX);
    pose->facing = record->enemy.facing;
    pose->normal = vec(0, (float)record_up(record));
    pose->position = record_position(content, record, (float)MIN(tick - record->from, 1 << 22));
    pose->stunned = record->kind == RECORD_STUN && record_holds(record, tick);
    pose->untouchable = record->kind == RECORD_ENEMY;
    if (record->kind != RECORD_ACTION) { return; }
    pose->action = &content->actions[record->enemy.index];
    pose->stage = action_stage_at(pose->action, pose->age);
    pose->untouchable = pose->stage->untouchable && record_holds(record, tick);
}

void enemy_poses_at(const Content *content, const Timeline *timeline, Tick tick, EnemyPoses *out) {
    out->count = 0;
    for (const Record *record = timeline->records; record < timeline->records + timeline->count; record++) {
        if (record->from > tick) { continue; }
        if (record->kind == RECORD_ENEMY && tick < record->until && out->count < ENEMIES_MAX) {
            out->items[out->count++] =
                (EnemyPose){.life = record->id, .enemy = &content->enemies[record->enemy.index], .record = record};
        } else if (record->kind == RECORD_ACTION || record->kind == RECORD_STUN) {
            for (int index = 0; index < out->count; index++) {
                if (out->items[index].life == record->subject) { out->items[index].record = record; }
            }
        }
    }
    for (int index = 0; index < out->count; index++) {
        EnemyPose *pose = &out->items[index];
        evaluate(pose, content, tick);
        if (pose->enemy->part_count > 0) { pose->parts = timeline_holding(timeline, RECORD_PARTS, pose->life, tick); }
    }
}

EnemyPose roamer_pose(const Content *content, int index, Tick tick, float behind) {
    static const Record NO_RECORD = {
        .kind = RECORD_ENEMY, .until = TICK_NEVER, .enemy = {.facing = 1, .target_seat = NO_SEAT}};
    const Roamer *roamer = &content->level.roamers[index];
    EnemyPose pose = {.life = roamer_life(index),
                      .enemy = &content->enemies[roamer->enemy],
                      .record = &NO_RECORD,
                      .age = (int)(tick & INT32_MAX)};
    RoutePoint point =
        route_at(&roamer->route, ((double)tick - (double)behind) * (double)pose.enemy->speed, &pose.facing);
    pose.normal = point.normal;
    pose.position = vec_sub(point.centre, vec_scale(point.normal, pose.enemy->size.y / 2));
    return pose;
}

void add_roamer_poses(const Content *content, const Timeline *timeline, Tick tick, Box area, EnemyPoses *out) {
    const Level *level = &content->level;
    Field field;
    bool has_field = false;
    NearWalk near = level_near(level, THINGS_ROAMERS, area.centre.x, area.half.x);
    for (int index; out->count < POSES_MAX && near_next(&near, &index);) {
        if (!boxes_overlap(level->roamers[index].route.bounds, area)) { continue; }
        if (!has_field) { field = field_at(content, timeline, tick); }
        has_field = true;
        if (!field_has_slain(&field, index)) { out->items[out->count++] = roamer_pose(content, index, tick, 0); }
    }
}
