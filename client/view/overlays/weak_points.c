/* Where to strike an enemy, and who can: its parts, its open side, and the half of the party that it is open to. */
#include "sim/team.h"
#include "view/overlays/team_signs.h"
#include "view/paint/easing.h"
#include "view/space.h"

/* The markers of those who can hurt it, after a strike sign. Nothing while everyone can. */
static void draw_open_to(const OverlayContext *overlay, Half half, Vec at) {
    const Frame *frame = overlay->frame;
    int present = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { present |= avatar_is_present(&frame->avatars[seat]) << seat; }
    int seats = half_at(frame->timeline, half, frame->tick) & present;
    if (seats != present) { draw_pips(overlay, (Pips){PIP_STRIKE, seat_count(seats) + 1, seats, .shown = 1}, at); }
}

static bool is_checked(const OverlayContext *overlay, const EnemyFigure *enemy, int part) {
    return enemy->action && enemy->action->check.kind == CHECK_DAMAGE && enemy->action->check.part == part &&
           overlay->figures->checks.count > 0;
}

static void draw_part(const OverlayContext *overlay, const EnemyFigure *enemy, int index) {
    Canvas *canvas = overlay->canvas;
    const Part *part = &enemy->enemy->parts[index];
    Shape shape;
    if (!part_shape(&enemy->pose, index, &shape)) { return; }
    float scale = overlay_icon_scale(overlay), radius = MAX(shape.bounds.half.x, shape.bounds.half.y) * ART_PER_UNIT;
    Vec at = art_point(enemy_part_place(enemy, index));
    bool has_sights = is_checked(overlay, enemy, index);
    for (int i = 0; i < 4 && !has_sights; i++) {
        canvas_arc(canvas, at, radius, 25 + 90 * (float)i, 40, 7, color_fade(COLOR_INK, 0.5F));
        canvas_arc(canvas, at, radius, 25 + 90 * (float)i, 40, 3, color_fade(COLOR_TEAM, 0.85F));
    }
    Vec top = vec(at.x, at.y - MAX(radius + 14 * scale, has_sights ? 78 * scale : 0));
    draw_open_to(overlay, part->open_to, vec(top.x, top.y - 34 * scale));
    if (part->health == 0) { return; }
    Vec half = vec(42 * scale, 3.5F * scale);
    top = overlay_clear_of_markers(overlay, top, half);
    Rect bar = {top.x - half.x, top.y - half.y, 2 * half.x, 2 * half.y};
    canvas_rect(canvas, (Rect){bar.x - 2, bar.y - 2, bar.width + 4, bar.height + 4}, COLOR_INK);
    canvas_rect(canvas, bar, COLOR_PANEL_EDGE);
    bar.width *= saturate(part_health(&enemy->pose, index));
    canvas_rect(canvas, bar, COLOR_TEAM);
}

/* A crescent on that side, with arrows into it. It is faint for a player who made it, and so cannot use it. */
static void draw_opening(const OverlayContext *overlay, const EnemyFigure *enemy, const Record *opening) {
    const Frame *frame = overlay->frame;
    int users = 0, own_users = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        bool can_use = avatar_is_present(&frame->avatars[seat]) && !(opening->opening.seats >> seat & 1);
        users += can_use;
        own_users += can_use && frame_is_own(frame, seat);
    }
    if (users == 0) { return; }
    enum { POINTS = 13 };
    float side = opening->opening.side < 0 ? -1 : 1, left = progress(drawn_ticks_until(frame, opening->until), 0, 15);
    float height = MIN(enemy->body.half.y, 1.6F) * ART_PER_UNIT, scale = overlay_icon_scale(overlay);
    Vec at = art_point(vec_add(enemy->position, vec(side * (enemy->body.half.x + 0.5F), 0)));
    at.y -= height * enemy->normal.y;
    Color color = color_fade(COLOR_TEAM, left * (own_users ? 1 : 0.55F));
    StrokePoint crescent[POINTS];
    for (int i = 0; i < POINTS; i++) {
        Vec way = heading(-90 + 180 * (float)i / (POINTS - 1));
        crescent[i] = (StrokePoint){vec(at.x + side * (way.x - 1) * 34, at.y + way.y * height), 15 * way.x, color};
    }
    canvas_stroke(overlay->canvas, crescent, POINTS, EDGE_CRISP);
    Vec sign = vec(at.x - side * 44 * scale, at.y);
    canvas_disc(overlay->canvas, sign, 22 * scale, color_fade(COLOR_INK, 0.7F * color.a));
    draw_strike_sign(overlay->canvas, sign, 15 * scale, color);
    for (int i = 0; i < 2; i++) {
        float out = (float)i + 1 - (float)fmod(overlay->clock * 2, 1);
        canvas_chevron(overlay->canvas, vec(at.x + side * (12 + 26 * out), at.y), vec(-side, 0), 19,
                       color_fade(color, sine_of_turns(out / 4)));
    }
}

void draw_weak_points(const OverlayContext *overlay) {
    const Frame *frame = overlay->frame;
    const FigureSet *figures = overlay->figures;
    for (const EnemyFigure *enemy = figures->enemies; enemy < figures->enemies + figures->enemy_count; enemy++) {
        if (!enemy->pose.enemy || enemy_is_waiting(enemy)) { continue; }
        for (int part = 0; part < enemy->enemy->part_count; part++) { draw_part(overlay, enemy, part); }
        Vec overhead = vec_add(enemy->position, vec(0, (enemy->enemy->size.y + 1.1F) * enemy->normal.y));
        if (enemy->enemy->open_to != HALF_ANY) { draw_open_to(overlay, enemy->enemy->open_to, art_point(overhead)); }
    }
    for (const Record *record = frame->timeline->records; record < frame->timeline->records + frame->timeline->count;
         record++) {
        if (record->kind != RECORD_OPENING || !record_holds(record, frame->tick)) { continue; }
        const EnemyFigure *enemy = figure_set_enemy(figures, record->subject);
        if (enemy && enemy->pose.enemy && !enemy->pose.stunned) { draw_opening(overlay, enemy, record); }
    }
}
