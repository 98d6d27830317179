#include "sim/team.h"

static const float LINE_WIDTH = 0.5F;

bool line_lies_across(const Content *content, Vec from, Vec to, Box body) {
    Vec lift = vec(0, content->player.size.y / 2);
    return (from.x - body.centre.x) * (to.x - body.centre.x) <= 0 &&
           shape_overlaps(shape_beam(vec_add(from, lift), vec_add(to, lift), LINE_WIDTH), body);
}

const Record *action_record_of(const Timeline *timeline, const Record *record) {
    const Record *action = timeline_find(timeline, record->subject);
    return action && action->kind == RECORD_ACTION ? action : NULL;
}

void checks_at(const Content *content, const Timeline *timeline, Tick tick, CheckViews *out) {
    out->count = 0;
    for (const Record *standing = timeline->records; standing < timeline->records + timeline->count; standing++) {
        if (standing->kind != RECORD_CHECK || !record_holds(standing, tick) || out->count == CHECKS_MAX) { continue; }
        const Record *record = action_record_of(timeline, standing);
        if (!record) { continue; }
        const Action *action = &content->actions[record->enemy.index];
        const Check *check = &action->check;
        CheckView *view = &out->items[out->count++];
        *view = (CheckView){.record = record,
                            .action = action,
                            .check = check,
                            .standing = standing,
                            .first = record->from + check->first,
                            .last = record->from + check->last,
                            .ring_count = MIN(standing->check.rings, check->ring_count)};
        for (int index = 0; index < view->ring_count; index++) {
            const CheckRing *ring = &check->rings[index];
            view->rings[index] = ring->shape;
            view->rings[index].bounds.centre =
                action_point(action, record, ring->anchor, ring->shape.bounds.centre, (float)check->last);
        }
    }
}

int check_ring_at(const CheckView *view, Box body) {
    for (int index = 0; index < view->ring_count; index++) {
        if (shape_overlaps(view->rings[index], body)) { return index; }
    }
    return -1;
}

int half_at(const Timeline *timeline, Half half, Tick tick) {
    const Record *record = half == HALF_ANY ? NULL : timeline_holding(timeline, RECORD_HALVES, 0, tick);
    return !record ? SEATS_ALL : half == HALF_FIRST ? record->halves.first : record->halves.second;
}

const Record *opening_for(const Timeline *timeline, const EnemyPose *pose, int seat, float x, Tick tick) {
    for (const Record *record = timeline->records; record < timeline->records + timeline->count; record++) {
        if (record->kind == RECORD_OPENING && record->subject == pose->life && record_holds(record, tick) &&
            !pose->stunned && !(record->opening.seats >> seat & 1) &&
            (x - pose->position.x) * (float)record->opening.side > 0) {
            return record;
        }
    }
    return NULL;
}
