#include "sim/enemy_pose.h"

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

Vec action_position(const Action *action, const Record *record, float age) {
    float held = CLAMP(age, 0, (float)MIN(record->until - record->from, action->ticks));
    const Stage *stage = action_stage_at(action, (int)held);
    float share = (held - (float)stage->start) / (float)stage->ticks;
    float travelled = lerp(stage->travel_from, stage->travel_to, eased(stage->ease, share));
    Vec way = vec_of((Point){record->enemy.travel, record->enemy.climb});
    Vec position = vec_add(vec_of(record->enemy.origin), vec_scale(way, travelled));
    position.y += stage->arc * 4 * share * (1 - share);
    return position;
}

Vec action_anchor(const Action *action, const Record *record, Anchor anchor, float age) {
    switch (anchor) {
    case ANCHOR_TARGET: return vec_of(record->enemy.aim);
    case ANCHOR_TARGET_FLOOR: return vec_of((Point){record->enemy.aim.x, record->enemy.origin.y});
    case ANCHOR_SELF: break;
    }
    return action_position(action, record, age);
}

static void evaluate(EnemyPose *pose, const Content *content, Tick tick) {
    const Record *record = pose->record;
    pose->age = (int)CLAMP(MIN(tick, record->until) - record->from, 0, INT32_MAX);
    pose->facing = record->enemy.facing;
    pose->position = vec_of(record->enemy.origin);
    pose->stunned = record->kind == RECORD_STUN && record_holds(record, tick);
    if (record->kind != RECORD_ACTION) { return; }
    pose->action = &content->actions[record->enemy.index];
    pose->stage = action_stage_at(pose->action, pose->age);
    pose->position = action_position(pose->action, record, (float)pose->age);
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
    for (int index = 0; index < out->count; index++) { evaluate(&out->items[index], content, tick); }
}
