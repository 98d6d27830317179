#include "view/overlays/team_signs.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define MARKER_LIFT 0.55F /* Units above the head. */
#define ARROW_INSET 0.9F  /* Units from the screen's edge, at the closest camera. */

#define MARKER_ROOM 17.0F
#define ARROW_RANGE 30.0F

/* The blow that a boss is winding up at this seat, or NULL. */
static const Harm *harm_aimed_at(const FigureSet *figures, int seat) {
    for (const EnemyFigure *enemy_figure = figures->enemies; enemy_figure < figures->enemies + figures->enemy_count;
         enemy_figure++) {
        if (enemy_figure->enemy->boss && enemy_figure->telegraph.harm &&
            enemy_figure->record->enemy.target_seat == seat) {
            return enemy_figure->telegraph.harm;
        }
    }
    return NULL;
}

static void draw_sights(Canvas *canvas, Vec at, float scale, Color color) {
    for (int corner = 0; corner < 4; corner++) {
        Vec way = heading(45 + 90 * (float)corner);
        Vec tip = vec_along(at, way, 24 * scale);
        const StrokePoint bracket[] = {{vec(tip.x - way.x * 12 * scale, tip.y), 2.5F * scale, color},
                                       {tip, 2.5F * scale, color},
                                       {vec(tip.x, tip.y - way.y * 12 * scale), 2.5F * scale, color}};
        canvas_stroke(canvas, bracket, 3, EDGE_CRISP);
    }
}

static void draw_revive_ring(const OverlayContext *overlay, const Avatar *avatar, int seat, Vec at, float scale) {
    Canvas *canvas = overlay->canvas;
    Color color = color_of_player(seat);
    const PlayerRules *rules = &overlay->frame->content->player;
    Vec feet = art_point(avatar_point(avatar, rules, 0));
    float reach = rules->revive.reach * ART_PER_UNIT;
    const Record *body = timeline_holding(overlay->frame->timeline, RECORD_BODY, (uint32_t)seat, overlay->frame->tick);
    if (body && body->body.barred) {
        canvas_disc(canvas, at, 20 * scale, color_fade(COLOR_INK, 0.55F));
        picture_draw(canvas, overlay->art->icons.marks[seat], transform_at(at, 0, scale), color_shade(color, 0.6F), 0);
        canvas_ring(canvas, at, 19 * scale, 3 * scale, COLOR_DODGE_EDGE);
        canvas_line(canvas, vec_along(at, heading(-45), 19 * scale), vec_along(at, heading(135), 19 * scale), 3 * scale,
                    COLOR_DODGE_EDGE);
        return;
    }
    canvas_glow(canvas, feet, vec(reach * 1.3F, 14), color_fade(color, 0.4F + 0.15F * wave(overlay->clock, 1, 0)));
    canvas_disc(canvas, at, 20 * scale, color_fade(COLOR_INK, 0.55F));
    canvas_ring(canvas, at, 19 * scale, 3.5F * scale, color_fade(color, 0.25F));
    if (avatar->revived_share > 0) {
        canvas_arc(canvas, at, 19 * scale, -90, 360 * saturate(avatar->revived_share), 4 * scale, color);
    }
    picture_draw(canvas, overlay->art->icons.marks[seat], transform_at(at, 0, scale), color, 0.3F);
}

/* Markers stack up as players crowd together, with one's own at the bottom. */
static float crowding_of(const Frame *frame, int seat) {
    float crowding = 0;
    for (int other = MAX(frame->seat, 0); other != seat; other = (other + 1) % PLAYERS_MAX) {
        float gap = vec_length(vec_sub(frame->avatars[other].position, frame->avatars[seat].position));
        if (avatar_is_present(&frame->avatars[other])) { crowding += 1 - progress(gap, 0.35F, 0.8F); }
    }
    return crowding;
}

static Vec marker_place(const OverlayContext *overlay, int seat) {
    const Frame *frame = overlay->frame;
    const Avatar *avatar = &frame->avatars[seat];
    if (avatar->move == MOVE_DOWNED) { return art_point(avatar_point(avatar, &frame->content->player, 1.8F)); }
    Vec at = art_point(avatar_overhead(avatar, &frame->content->player, MARKER_LIFT));
    return vec(at.x, at.y - crowding_of(frame, seat) * 20 * overlay_icon_scale(overlay));
}

/* The lift begins before a marker is under the sign, so that the sign glides over it. */
Vec overlay_clear_of_markers(const OverlayContext *overlay, Vec at, Vec half) {
    float room = MARKER_ROOM * overlay_icon_scale(overlay);
    for (int turn = 0; turn < PLAYERS_MAX * PLAYERS_MAX; turn++) {
        if (!avatar_is_present(&overlay->frame->avatars[turn % PLAYERS_MAX])) { continue; }
        Vec marker = marker_place(overlay, turn % PLAYERS_MAX);
        float reach = half.y + room, beside = progress(fabsf(at.x - marker.x), half.x + room, half.x + 3 * room);
        if (beside < 1 && at.y < marker.y + reach) { at.y = MIN(at.y, marker.y + reach * (2 * beside - 1)); }
    }
    return at;
}

void draw_player_markers(const OverlayContext *overlay) {
    const Frame *frame = overlay->frame;
    float scale = overlay_icon_scale(overlay);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Avatar *avatar = &frame->avatars[seat];
        if (!avatar_is_present(avatar)) { continue; }
        Vec at = marker_place(overlay, seat);
        if (avatar->move == MOVE_DOWNED) {
            draw_revive_ring(overlay, avatar, seat, at, scale);
            continue;
        }
        float size = scale * (frame_is_own(frame, seat) ? 1.1F : 0.8F);
        picture_draw(overlay->canvas, overlay->art->icons.marks[seat], transform_at(at, 0, size), color_of_player(seat),
                     0.3F);
        const Harm *aimed = harm_aimed_at(overlay->figures, seat);
        if (aimed) { draw_sights(overlay->canvas, at, size * 0.9F, edge_of_harm(aimed)); }
    }
}

/* When `body` is off screen, draws an arrow toward it and gives the place for its icon. */
static bool point_at(const OverlayContext *overlay, Box body, Color color, Vec *icon) {
    if (boxes_overlap(body, overlay->view)) { return false; }
    float scale = overlay_icon_scale(overlay), inset = ARROW_INSET * scale;
    Box inner = {overlay->view.centre, vec_sub(overlay->view.half, vec(inset, inset * 2))};
    *icon = art_point(box_nearest_point(inner, body.centre));
    Vec way = vec_direction(vec_sub(art_point(body.centre), *icon), vec(1, 0));
    Transform place = transform_at(*icon, degrees_of(way), scale);
    const Vec arrow[] = {transform_point(place, vec(40, 0)), transform_point(place, vec(25, 12)),
                         transform_point(place, vec(25, -12))};
    canvas_disc(overlay->canvas, *icon, 20 * scale, color_fade(COLOR_INK, 0.7F));
    canvas_ring(overlay->canvas, *icon, 20 * scale, 2 * scale, color);
    canvas_polygon(overlay->canvas, arrow, 3, color);
    return true;
}

void draw_off_screen_arrows(const OverlayContext *overlay) {
    const Frame *frame = overlay->frame;
    float scale = overlay_icon_scale(overlay);
    Vec icon;
    const CheckViews *checks = &overlay->figures->checks;
    for (const CheckView *check = checks->items; check < checks->items + checks->count; check++) {
        for (int ring = 0; ring < check->ring_count && check_shown_share(frame, check) == 1; ring++) {
            if (point_at(overlay, check->rings[ring].bounds, COLOR_TEAM, &icon)) {
                draw_pips(overlay, (Pips){PIP_PLAYER, 1, .shown = 1}, icon);
            }
        }
    }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Avatar *avatar = &frame->avatars[seat];
        Color color = color_of_player(seat);
        if (avatar_is_present(avatar) &&
            point_at(overlay, body_box(avatar->position, frame->content->player.size), color, &icon)) {
            picture_draw(overlay->canvas, overlay->art->icons.marks[seat], transform_at(icon, 0, scale), color, 0.3F);
        }
    }
    for (const EnemyFigure *enemy_figure = overlay->figures->enemies;
         enemy_figure < overlay->figures->enemies + overlay->figures->enemy_count; enemy_figure++) {
        const Harm *harm = enemy_figure->telegraph.harm;
        if (enemy_is_waiting(enemy_figure) ||
            !boxes_overlap(enemy_figure->body, box_grown(overlay->view, ARROW_RANGE))) {
            continue;
        }
        if (!point_at(overlay, enemy_figure->body, color_of_harm(harm), &icon)) { continue; }
        if (harm) {
            draw_harm_icon(overlay, harm, icon, scale * 0.6F, 1);
        } else {
            canvas_disc(overlay->canvas, icon, (enemy_figure->enemy->boss ? 10.0F : 5.0F) * scale, COLOR_ACCENT);
        }
    }
}
