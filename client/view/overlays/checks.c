/* Team checks: a ring to stand in, and a pip for each player or parry that is needed. */
#include "sim/movers.h"
#include "sim/team.h"
#include "view/overlays/team_signs.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define PIP_LIFT 3.9F /* Units above the feet of those who stand in a ring: clear of their markers. */
#define CURTAIN_HEIGHT 190.0F
#define SCALE_TILT 7.0F /* Degrees for each player more in one pan. */

float check_shown_share(const Frame *frame, const CheckView *view) {
    if (view->standing->check.verdict != VERDICT_OPEN) { return progress(drawn_age(frame, view->standing), 14, 0); }
    return progress(drawn_age(frame, view->record), 0, 10);
}

static float time_left_share(const Frame *frame, const CheckView *view) {
    return progress(drawn_ticks_until(frame, view->last), 0, (float)MAX(view->check->last, 1));
}

/* Once the last tick has passed, the server's count is added as it comes in. */
static int seats_in_ring(const Frame *frame, const CheckView *view, int ring) {
    int seats = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Avatar *avatar = &frame->avatars[seat];
        bool stands = avatar_is_present(avatar) && avatar->move != MOVE_DOWNED;
        if (stands && check_ring_at(view, body_box(avatar->position, frame->content->player.size)) == ring) {
            seats |= 1 << seat;
        }
    }
    if (frame->tick <= view->last) { return seats; }
    return view->ring_count == 1 && view->standing->check.done ? view->standing->check.done : seats;
}

static int need_of_ring(const CheckView *view) {
    int need = view->standing->check.need;
    if (view->check->kind == CHECK_SPREAD || view->check->kind == CHECK_PARRY_EACH) { return 1; }
    return view->check->kind == CHECK_BALANCE ? MAX(need / 2, 1) : need;
}

/* The middle of the floor within it, or else of its own bottom; and which way is up from there. */
typedef struct {
    Vec at;
    float up;
} RingFoot;

static RingFoot foot_of(const Frame *frame, Shape ring) {
    Vec centre = ring.bounds.centre;
    for (int up = 1; up >= -1; up -= 2) {
        Vec from = vec(centre.x, centre.y + 0.2F * (float)up), by = vec(0, -(ring.bounds.half.y + 0.7F) * (float)up);
        float share = terrain_ray(frame->content->level.terrain, from, vec_add(from, by));
        Floor floor = up > 0 ? floor_under(frame->content, frame->timeline, frame->tick, from, up, -by.y) : (Floor){0};
        if (floor.found && floor.mover != NO_MOVER) { return (RingFoot){vec(centre.x, floor.y), 1}; }
        if (share > 0 && share < 1) { return (RingFoot){vec_along(from, by, share), (float)up}; }
    }
    return (RingFoot){vec(centre.x, MAX(box_bottom(ring.bounds), centre.y - 1)), 1};
}

static void draw_oval(Canvas *canvas, Vec centre, float half, float width, Color color) {
    enum { POINTS = 41 };
    StrokePoint oval[POINTS];
    for (int i = 0; i < POINTS; i++) {
        Vec way = heading(360 * (float)i / (POINTS - 1));
        oval[i] = (StrokePoint){vec(centre.x + way.x * half, centre.y + way.y * MIN(half / 6, 20)), width, color};
    }
    canvas_stroke(canvas, oval, POINTS, EDGE_CRISP);
}

/* A curtain of light on an oval. Arrows lead in until it is full, and a second oval closes on it as time runs out. */
static void draw_ring(const OverlayContext *overlay, const CheckView *view, int index) {
    Canvas *canvas = overlay->canvas;
    const Frame *frame = overlay->frame;
    RingFoot foot = foot_of(frame, view->rings[index]);
    Vec at = art_point(foot.at);
    float half = view->rings[index].bounds.half.x * ART_PER_UNIT, left = time_left_share(frame, view);
    bool is_full = seat_count(seats_in_ring(frame, view, index)) >= need_of_ring(view);
    Color color = color_fade(COLOR_TEAM, check_shown_share(frame, view)), clear = color_fade(color, 0);
    Color veil = color_fade(color, overlay->options.flashes ? (is_full ? 0.42F : 0.24F) : 0.1F);
    Transform before = canvas_warp(canvas, transform_upright(at.y, foot.up));
    canvas_gradient_down(canvas, (Rect){at.x - half, at.y - CURTAIN_HEIGHT, 2 * half, CURTAIN_HEIGHT}, clear, veil);
    canvas_glow(canvas, at, vec(half * 1.3F, 26), color_fade(color, 0.5F));
    draw_oval(canvas, at, half, 10, color_fade(COLOR_INK, 0.6F * color.a));
    draw_oval(canvas, at, half, 5, color);
    draw_oval(canvas, at, half * (1 - left), 3, color_fade(COLOR_WHITE, color.a));
    float run = (float)fmod(overlay->clock * 1.5, 1);
    for (int side = -1; side <= 1; side += 2) {
        float x = at.x + (float)side * half;
        canvas_stroke(canvas, (StrokePoint[]){{{x, at.y}, 5, color}, {{x, at.y - CURTAIN_HEIGHT * 1.2F}, 2, clear}}, 2,
                      EDGE_CRISP);
        for (int i = 0; i < 3 && !is_full && left > 0; i++) {
            float out = (float)i + 1 - run;
            canvas_chevron(canvas, vec(x + (float)side * out * 30, at.y - 60), vec((float)-side, 0), 20,
                           color_fade(color, sine_of_turns(out / 6)));
        }
    }
    canvas_unwarp(canvas, before);
}

void draw_check_rings(const OverlayContext *overlay) {
    const CheckViews *views = &overlay->figures->checks;
    for (const CheckView *view = views->items; view < views->items + views->count; view++) {
        for (int ring = 0; ring < view->ring_count; ring++) { draw_ring(overlay, view, ring); }
    }
}

/* A bar under the pips that runs out with the time. */
static void draw_timed_pips(const OverlayContext *overlay, const CheckView *view, Pips pips, Vec at) {
    pips.shown = check_shown_share(overlay->frame, view);
    at = draw_pips(overlay, pips, at);
    float scale = overlay_icon_scale(overlay), y = at.y - 31 * scale;
    float half = 22 * scale * (float)MAX(pips.count, 2) * time_left_share(overlay->frame, view);
    if (half == 0) { return; }
    canvas_line(overlay->canvas, vec(at.x - half - 2, y), vec(at.x + half + 2, y), 9 * scale,
                color_fade(COLOR_INK, pips.shown));
    canvas_line(overlay->canvas, vec(at.x - half, y), vec(at.x + half, y), 5 * scale,
                color_fade(COLOR_WHITE, pips.shown));
}

static Vec pip_place(const Frame *frame, Shape ring) {
    RingFoot foot = foot_of(frame, ring);
    return art_point(vec(foot.at.x, foot.at.y + PIP_LIFT * foot.up));
}

/* A small pair of scales between the rings, which tips toward the fuller. */
static void draw_scales(const OverlayContext *overlay, const CheckView *view) {
    Canvas *canvas = overlay->canvas;
    const Frame *frame = overlay->frame;
    Vec first = pip_place(frame, view->rings[0]), second = pip_place(frame, view->rings[1]),
        at = vec_lerp(first, second, 0.5F);
    int excess = seat_count(seats_in_ring(frame, view, 1)) - seat_count(seats_in_ring(frame, view, 0));
    float shown = check_shown_share(frame, view), scale = overlay_icon_scale(overlay);
    Color color = color_fade(abs(excess) > 1 ? COLOR_DODGE_EDGE : COLOR_TEAM, shown);
    Vec arm = vec_scale(heading(SCALE_TILT * (float)(second.x < first.x ? -excess : excess)), 34 * scale);
    Vec pivot = vec(at.x, at.y - 14 * scale);
    draw_tether(overlay, at, first, color_fade(color, 0.5F));
    draw_tether(overlay, at, second, color_fade(color, 0.5F));
    canvas_disc(canvas, at, 56 * scale, color_fade(COLOR_INK, 0.85F * shown));
    canvas_polygon(canvas, (Vec[]){pivot, {at.x + 9 * scale, at.y + 32 * scale}, {at.x - 9 * scale, at.y + 32 * scale}},
                   3, color);
    canvas_line(canvas, vec_sub(pivot, arm), vec_add(pivot, arm), 4 * scale, color);
    for (int side = -1; side <= 1; side += 2) {
        Vec end = vec_along(pivot, arm, (float)side);
        const Vec pan[] = {end, {end.x + 12 * scale, end.y + 22 * scale}, {end.x - 12 * scale, end.y + 22 * scale}};
        canvas_outline(canvas, pan, 3, 2.5F * scale, color);
    }
}

/* A star for each parry: over the ring, or where there are several or none, over the enemy. */
static void draw_parry_pips(const OverlayContext *overlay, const CheckView *view, const EnemyFigure *enemy) {
    const Record *standing = view->standing;
    Pips pips = {PIP_PARRY, standing->check.need, .seats = standing->check.done};
    Vec at = art_point(vec_add(enemy->body.centre, vec(0, (enemy->body.half.y + 1) * enemy->normal.y)));
    if (view->check->kind == CHECK_PARRY_EACH) {
        pips.seats = 0;
        pips.filled = (standing->check.progress * pips.count + PROGRESS_STEPS / 2) / PROGRESS_STEPS;
        for (int ring = 0; ring < view->ring_count; ring++) {
            draw_tether(overlay, at, pip_place(overlay->frame, view->rings[ring]),
                        color_fade(COLOR_PARRY, check_shown_share(overlay->frame, view)));
        }
    } else if (view->ring_count > 0) {
        at = pip_place(overlay->frame, view->rings[0]);
    }
    draw_timed_pips(overlay, view, pips, at);
}

/* Sights on what must be struck, whose ring fills with the damage. */
static void draw_damage_sights(const OverlayContext *overlay, const CheckView *view, const EnemyFigure *enemy) {
    Canvas *canvas = overlay->canvas;
    float shown =
        check_shown_share(overlay->frame, view) * progress(drawn_ticks_until(overlay->frame, view->first), 0, -6);
    float scale = overlay_icon_scale(overlay), radius = 44 * scale;
    Vec at =
        overlay_clear_of_markers(overlay, art_point(enemy_part_place(enemy, view->check->part)), vec(radius, radius));
    Color color = color_fade(COLOR_TEAM, shown);
    canvas_ring(canvas, at, radius, 16 * scale, color_fade(COLOR_INK, 0.8F * shown));
    canvas_ring(canvas, at, radius, 11 * scale, color_fade(color, 0.3F));
    canvas_arc(canvas, at, radius, -90, 360 * (float)view->standing->check.progress / PROGRESS_STEPS, 11 * scale,
               color);
    canvas_arc(canvas, at, radius + 13 * scale, -90, 360 * time_left_share(overlay->frame, view), 3.5F * scale,
               color_fade(COLOR_WHITE, shown));
    canvas_disc(canvas, at, 27 * scale, color);
    draw_strike_sign(canvas, at, 20 * scale, color_fade(COLOR_INK, shown));
    for (int i = 0; i < 4; i++) {
        Vec way = heading(45 + 90 * (float)i);
        canvas_chevron(canvas, vec_along(at, way, radius + (26 + 5 * wave(overlay->clock, 1.2F, 0)) * scale),
                       vec_scale(way, -1), 16 * scale, color);
    }
}

void draw_check_pips(const OverlayContext *overlay) {
    const Frame *frame = overlay->frame;
    const CheckViews *views = &overlay->figures->checks;
    for (const CheckView *view = views->items; view < views->items + views->count; view++) {
        CheckKind kind = view->check->kind;
        if (kind == CHECK_BALANCE && view->ring_count > 1) { draw_scales(overlay, view); }
        for (int ring = 0; ring < view->ring_count; ring++) {
            int seats = seats_in_ring(frame, view, ring);
            int count = kind == CHECK_BALANCE ? MAX(need_of_ring(view), seat_count(seats)) : need_of_ring(view);
            Pips pips = {PIP_PLAYER, count, seats, .shown = check_shown_share(frame, view)};
            Vec at = pip_place(frame, view->rings[ring]);
            if (check_is_of_standing(view->check)) {
                draw_timed_pips(overlay, view, pips, at);
            } else if (kind != CHECK_PARRY) {
                draw_pips(overlay, pips, at);
            }
        }
        const EnemyFigure *enemy = figure_set_enemy(overlay->figures, view->record->subject);
        if (enemy && (kind == CHECK_PARRY || kind == CHECK_PARRY_EACH)) { draw_parry_pips(overlay, view, enemy); }
        if (enemy && kind == CHECK_DAMAGE) { draw_damage_sights(overlay, view, enemy); }
    }
}

void draw_plates(const OverlayContext *overlay) {
    const Frame *frame = overlay->frame;
    const Level *level = &frame->content->level;
    const Plate *before = NULL;
    for (const Plate *plate = level->plates; plate < level->plates + level->plate_count; before = plate++) {
        if (!boxes_overlap(box_grown(plate->box, 30), overlay->view)) { continue; }
        const Record *group = timeline_holding(frame->timeline, RECORD_GROUP, (uint32_t)plate->group, frame->tick);
        bool is_done = group && group->group.by_plates;
        bool is_lit =
            is_done || timeline_holding(frame->timeline, RECORD_PLATE, (uint32_t)(plate - level->plates), frame->tick);
        Vec at = art_point(vec(plate->box.centre.x, box_bottom(plate->box)));
        float half = plate->box.half.x * ART_PER_UNIT, lift = PIP_LIFT * ART_PER_UNIT;
        Color color = color_fade(COLOR_TEAM, is_done ? 0.4F : 1), veil = color_fade(color, is_lit ? 0.4F : 0.14F);
        canvas_gradient_down(overlay->canvas, (Rect){at.x - half, at.y - 130, 2 * half, 130}, color_fade(veil, 0),
                             veil);
        draw_oval(overlay->canvas, at, half, is_lit ? 6 : 3, color);
        if (is_done) { continue; }
        if (before && before->group == plate->group) {
            Vec other = art_point(vec(before->box.centre.x, box_bottom(before->box)));
            canvas_dashes(overlay->canvas, vec(other.x, other.y - lift), vec(at.x, at.y - lift), 2.5F,
                          color_fade(color, 0.5F));
        }
        draw_pips(overlay, (Pips){PIP_PLAYER, 1, .filled = is_lit, .shown = 1}, vec(at.x, at.y - lift));
    }
}
