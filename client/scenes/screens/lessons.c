#include "scenes/screens/lessons.h"

#include "scenes/ui/prompts.h"
#include "scenes/ui/widgets.h"
#include "sim/setting.h"

static const float SHOWN_WITHIN = 2.5F; /* Units from its zone. */
static const float ROW_PITCH = 46;

bool level_has_lessons(const Level *level) {
    for (int i = 0; i < level->zone_count; i++) {
        if (level->zones[i].kind == ZONE_PROMPT) { return true; }
    }
    return false;
}

static float distance_to(const Zone *zone, const Frame *frame) {
    Vec middle = middle_of_player(frame, frame->seat);
    return vec_length(vec_sub(box_nearest_point(zone->box, middle), middle));
}

static bool holds_stunned_enemy(const Zone *zone, const Frame *frame) {
    EnemyPoses poses;
    enemy_poses_at(frame->content, frame->timeline, frame->tick, &poses);
    for (const EnemyPose *pose = poses.items; pose < poses.items + poses.count; pose++) {
        if (pose->stunned && boxes_overlap(enemy_body(pose), zone->box)) { return true; }
    }
    return false;
}

static bool holds_waiting_plate(const Zone *zone, const Frame *frame) {
    const Level *level = &frame->content->level;
    for (int i = 0; i < level->plate_count; i++) {
        int group = level->plates[i].group;
        if (boxes_overlap(level->plates[i].box, zone->box) &&
            group_at(level, frame->timeline, group, frame->tick, 0).present != level->groups[group - 1].hidden) {
            return true;
        }
    }
    return false;
}

static bool has_teammate(const Frame *frame) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (seat != frame->seat && frame->avatars[seat].seated) { return true; }
    }
    return false;
}

static bool can_obey(const Zone *zone, const Frame *frame) {
    switch (zone->lesson) {
    case LESSON_FINISHER: return holds_stunned_enemy(zone, frame);
    case LESSON_PLATES: return holds_waiting_plate(zone, frame);
    case LESSON_FLANK: return has_teammate(frame);
    default: return true;
    }
}

const Zone *lesson_to_show(const Frame *frame) {
    if (!frame->own || !player_is_standing(frame->own)) { return NULL; }
    const Level *level = &frame->content->level;
    const Zone *nearest = NULL;
    float least = SHOWN_WITHIN;
    for (int i = 0; i < level->zone_count; i++) {
        const Zone *zone = &level->zones[i];
        if (zone->kind != ZONE_PROMPT || index_set_has(&frame->own->taken, i)) { continue; }
        float distance = distance_to(zone, frame);
        if (distance < least && can_obey(zone, frame)) {
            nearest = zone;
            least = distance;
        }
    }
    return nearest;
}

/* It sits on the top of its zone, and slides along the screen's edge rather than leave it. */
void draw_lesson(Canvas *canvas, Vec size, const Frame *frame, const View *view, const Bindings *bindings,
                 const Devices *devices, int row) {
    const Zone *zone = lesson_to_show(frame);
    if (!zone) { return; }
    Vec share = view_locate(view, vec(zone->box.centre.x, zone->box.centre.y + zone->box.half.y));
    Vec at = vec(CLAMP(share.x, 0.16F, 0.84F) * size.x, CLAMP(share.y, 0.18F, 0.8F) * size.y - ROW_PITCH * (float)row);
    float shown = progress(distance_to(zone, frame), SHOWN_WITHIN, SHOWN_WITHIN / 3);
    prompts_draw_lesson(canvas, bindings, devices, zone->lesson, at, shown);
}
