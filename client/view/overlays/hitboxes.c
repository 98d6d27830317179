#include "sim/perks.h"
#include "view/overlays/overlays.h"
#include "view/space.h"

static void outline_shape(Canvas *canvas, Shape shape, Color color) {
    Rect rect = art_rect(shape.bounds);
    float width = 2 * canvas->pixel;
    Vec centre = art_point(shape.bounds.centre);
    if (shape.kind == SHAPE_CIRCLE || shape.kind == SHAPE_RING) {
        canvas_ring(canvas, centre, rect.width / 2, width, color);
        canvas_ring(canvas, centre, MAX(rect.width / 2 - shape.width * ART_PER_UNIT, 0), width, color);
    } else if (shape.kind == SHAPE_BEAM) {
        Vec half = vec_scale(vec(vec_length(shape.axis), shape.width / 2), ART_PER_UNIT);
        Transform before = canvas_warp(canvas, transform_at(centre, degrees_of(art_point(shape.axis)), 1));
        canvas_frame(canvas, (Rect){-half.x, -half.y, 2 * half.x, 2 * half.y}, width, color);
        canvas_unwarp(canvas, before);
    } else {
        canvas_frame(canvas, rect, width, color);
    }
}

static void outline_player(Canvas *canvas, const Avatar *avatar, const Content *content, Color color) {
    const PlayerRules *rules = &avatar_fighter(content, avatar)->rules;
    outline_shape(canvas, shape_box(body_box(avatar->position, rules->size)), color);
    const Swing *swing = swing_of(rules, avatar->move);
    if (swing && avatar->move != MOVE_SKILL && avatar->move_age >= (float)swing->first &&
        avatar->move_age < (float)swing->last + 1) {
        Shape blade = player_blade(content, &(PlayerState){.loadout = avatar->loadout}, swing);
        if (avatar->inverted) { blade.bounds.centre.y = -blade.bounds.centre.y; }
        outline_shape(canvas, shape_placed(blade, avatar_point(avatar, rules, 0), avatar->facing), color);
    }
}

void draw_hitboxes(const OverlayContext *overlay) {
    const Frame *frame = overlay->frame;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (avatar_is_present(&frame->avatars[seat])) {
            outline_player(overlay->canvas, &frame->avatars[seat], frame->content, color_of_player(seat));
        }
    }
    for (const EnemyFigure *enemy_figure = overlay->figures->enemies;
         enemy_figure < overlay->figures->enemies + overlay->figures->enemy_count; enemy_figure++) {
        outline_shape(overlay->canvas, shape_box(enemy_figure->body), COLOR_ACCENT);
        for (int part = 0; enemy_figure->pose.enemy && part < enemy_figure->enemy->part_count; part++) {
            Shape shape;
            if (part_shape(&enemy_figure->pose, part, &shape)) { outline_shape(overlay->canvas, shape, COLOR_ACCENT); }
        }
    }
    Threats threats;
    threats_at(frame->content, frame->timeline, frame->tick, overlay->view, &threats);
    for (const Threat *threat = threats.items; threat < threats.items + threats.count; threat++) {
        outline_shape(overlay->canvas, threat->shape, color_of_harm(threat->harm));
    }
}
