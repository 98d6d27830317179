#include "view/overlays/team_signs.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define TRAIL_TICKS 8.0F
#define WATCHED_MARGIN 30.0F /* Shots this far off screen still get their landing mark. */
#define SOARING_TICKS 36.0F
#define HOMING_TICKS 12.0F
enum { TRAIL_POINTS = 6 };

/* It closes in from each side: stars for a shot that can be parried, and arrowheads for one that cannot. */
static void draw_landing_mark(const OverlayContext *overlay, Vec at, float radius, float nearness, const Harm *harm) {
    Canvas *canvas = overlay->canvas;
    Color color = color_of_harm(harm);
    float half = radius * (2.6F - 1.2F * nearness);
    canvas_glow(canvas, at, vec(half * 1.6F, 16), color_fade(color, 0.4F + 0.5F * nearness));
    Color edge = color_mix(color, COLOR_WHITE, 0.45F);
    for (int side = -1; side <= 1; side += 2) {
        Vec tip = vec(at.x + (float)side * half, at.y);
        Vec back = vec(tip.x + (float)side * 22, at.y);
        if (harm->parryable) {
            canvas_sprite(canvas, &overlay->art->effects.star->base, transform_at(tip, 0, 0.4F), edge);
        } else {
            canvas_polygon(canvas, (Vec[]){tip, {back.x, back.y - 13}, {back.x, back.y + 13}}, 3, edge);
        }
    }
    canvas_line(canvas, vec(at.x - half, at.y), vec(at.x + half, at.y), 2.5F, color);
}

static void draw_shot_body(const OverlayContext *overlay, const Shot *shot, Vec at, float degrees) {
    const ShotLook *look = effect_set_look(&overlay->art->effects, shot->look.text, &shot->harm);
    float radius = shot->radius * ART_PER_UNIT;
    canvas_glow(overlay->canvas, at, vec(radius * 2.4F, radius * 2.4F), color_fade(look->trail, 0.5F));
    picture_draw(overlay->canvas, look->picture, transform_at(at, degrees, radius / look->radius), look->lit, 0.3F);
    for (int i = 0; i < 3 && shot->rally.action != NO_ACTION; i++) {
        canvas_arc(overlay->canvas, at, radius + 16, 120 * (float)i + (float)fmod(overlay->clock * 200, 360), 70, 4,
                   COLOR_TEAM);
    }
}

/* Where a rally's shot comes down: someone is to stand there and parry. */
static void draw_rally_ring(const OverlayContext *overlay, const Record *record, const Shot *shot) {
    if (record->kind != RECORD_REMOTE || shot->rally.action == NO_ACTION) { return; }
    const Frame *frame = overlay->frame;
    Vec landing = shot_position(frame->content, record, shot, (float)shot->ticks);
    Vec at = art_point(vec_add(landing, vec(0, shot->aim == AIM_LOB ? (float)record_target_up(record) : 0)));
    float closing = progress(drawn_ticks_until(frame, record->from + shot->tick + shot->ticks), 60, 0);
    float radius = (shot->radius + 0.7F) * ART_PER_UNIT;
    Pips pip = {PIP_PLAYER, 1, .shown = 1};
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        Box body = body_box(frame->avatars[seat].position, frame->content->player.size);
        pip.seats |= (avatar_is_present(&frame->avatars[seat]) &&
                      shape_overlaps(shape_circle(landing, shot->radius + 0.3F), body))
                     << seat;
    }
    canvas_ring(overlay->canvas, at, radius, 9, color_fade(COLOR_INK, 0.6F));
    canvas_ring(overlay->canvas, at, radius, 5, COLOR_TEAM);
    canvas_ring(overlay->canvas, at, radius * (2.2F - 1.2F * closing), 3,
                color_fade(COLOR_PARRY, saturate(2 * closing)));
    draw_pips(overlay, pip, vec(at.x, at.y - radius - 30));
}

/* Until it is fired, the shot of a remote action hangs where it will start from, and shows its way. */
static void draw_waiting_shot(const OverlayContext *overlay, const Record *remote, const Shot *shot,
                              const Record *pass) {
    const Frame *frame = overlay->frame;
    Vec start = art_point(shot_position(frame->content, remote, shot, 0)), at = start;
    Vec end = art_point(shot_position(frame->content, remote, shot, (float)shot->ticks));
    Vec way = vec_direction(vec_sub(end, start), vec(0, 1));
    bool is_rally = shot->rally.action != NO_ACTION;
    if (pass && is_rally) {
        at = vec_lerp(art_point(vec_of(pass->feat.at)), start,
                      ease_out(progress(drawn_age(frame, pass), 0, SOARING_TICKS)));
    }
    draw_tether(overlay, start, is_rally ? end : vec_along(start, way, MIN(vec_length(vec_sub(end, start)), 420)),
                edge_of_harm(&shot->harm));
    draw_rally_ring(overlay, remote, shot);
    draw_shot_body(overlay, shot, at, degrees_of(way));
}

static void draw_homing_shot(const OverlayContext *overlay, const Record *feat) {
    const EnemyFigure *enemy = figure_set_enemy(overlay->figures, feat->subject);
    float flown = drawn_age(overlay->frame, feat) / HOMING_TICKS;
    if (!enemy || flown > 3) { return; }
    Vec from = art_point(vec_of(feat->feat.at)), to = art_point(enemy->body.centre);
    Vec head = vec_lerp(from, to, saturate(flown)), tail = vec_lerp(from, to, progress(flown, 1, 3));
    canvas_stroke(overlay->canvas, (StrokePoint[]){{tail, 4, COLOR_PARRY_TRAIL}, {head, 46, COLOR_PARRY}}, 2,
                  EDGE_CRISP);
    canvas_stroke(overlay->canvas, (StrokePoint[]){{tail, 0, COLOR_WHITE}, {head, 18, COLOR_WHITE}}, 2, EDGE_CRISP);
    canvas_sprite(overlay->canvas, &overlay->art->effects.star->base, transform_at(head, 20, 0.6F + flown / 2),
                  COLOR_WHITE);
}

static void draw_shots_between_flights(const OverlayContext *overlay) {
    const Frame *frame = overlay->frame;
    const Record *records = frame->timeline->records, *end = records + frame->timeline->count, *pass = NULL;
    for (const Record *record = records; record < end; record++) {
        if (record->kind != RECORD_FEAT || record->from > frame->tick) { continue; }
        if (record->feat.kind == FEAT_RALLY_PASS) { pass = record; }
        if (record->feat.kind == FEAT_RALLY_HOME) { draw_homing_shot(overlay, record); }
    }
    for (const Record *record = records; record < end; record++) {
        if (record->kind != RECORD_REMOTE) { continue; }
        const Action *action = &frame->content->actions[record->enemy.index];
        for (const Shot *shot = action->shots; shot < action->shots + action->shot_count; shot++) {
            Tick fired = record->from + shot->tick;
            bool is_due = record->from <= frame->tick || shot->rally.action != NO_ACTION;
            if (is_due && frame->tick < fired && fired < record->until) {
                draw_waiting_shot(overlay, record, shot, pass);
            }
        }
    }
}

static void draw_enemy_shot(const OverlayContext *overlay, const Threat *threat) {
    Canvas *canvas = overlay->canvas;
    const Content *content = overlay->frame->content;
    const Shot *shot = threat->shot;
    const ShotLook *look = effect_set_look(&overlay->art->effects, shot->look.text, &shot->harm);
    float flight = MAX(drawn_age(overlay->frame, threat->record) - (float)shot->tick, 0);
    float radius = shot->radius * ART_PER_UNIT;
    StrokePoint trail[TRAIL_POINTS];
    for (int i = 0; i < TRAIL_POINTS; i++) {
        float back = (float)i / (TRAIL_POINTS - 1);
        Vec at = art_point(shot_position(content, threat->record, shot, MAX(flight - back * TRAIL_TICKS, 0)));
        trail[i] = (StrokePoint){at, radius * 1.7F * (1 - back * 0.9F), color_fade(look->trail, 1 - back)};
    }
    if (shot->aim == AIM_LOB) {
        Vec landing = art_point(shot_position(content, threat->record, shot, (float)shot->ticks));
        landing.y = art_point(action_anchor(&content->actions[threat->record->enemy.index], threat->record,
                                            ANCHOR_TARGET_FLOOR, 0))
                        .y +
                    2;
        draw_landing_mark(overlay, landing, radius, flight / (float)shot->ticks, &shot->harm);
    }
    Vec at = trail[0].at, ahead = art_point(shot_position(content, threat->record, shot, flight + 0.5F));
    float degrees = look->spin != 0 ? flight * look->spin * 360 / TICKS_PER_SECOND : degrees_of(vec_sub(ahead, at));
    canvas_stroke(canvas, trail, TRAIL_POINTS, EDGE_SOFT);
    draw_rally_ring(overlay, threat->record, shot);
    draw_shot_body(overlay, shot, at, degrees);
}

/* Each player meets a shot by themselves, so it shows for as long as it can meet anyone at this screen. */
static bool is_spent(const Frame *frame, const Threat *threat) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (own_state_of(frame, seat) && !player_is_past(own_state_of(frame, seat), threat)) { return false; }
    }
    return frame->own != NULL;
}

void draw_shots(const OverlayContext *overlay) {
    const Frame *frame = overlay->frame;
    draw_shots_between_flights(overlay);
    Threats threats;
    Box watched = {overlay->view.centre, vec_add(overlay->view.half, vec(WATCHED_MARGIN, WATCHED_MARGIN))};
    threats_at(frame->content, frame->timeline, frame->tick, watched, &threats);
    for (const Threat *threat = threats.items; threat < threats.items + threats.count; threat++) {
        if (threat->shot && !is_spent(frame, threat)) { draw_enemy_shot(overlay, threat); }
    }
}
