#include "view/overlays/overlays.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define MARKER_LIFT 0.55F /* Units above the head. */
#define ARROW_INSET 0.9F  /* Units from the screen's edge, at the closest camera. */

#define ARROW_RANGE 30.0F

/* The blow that a boss is winding up at this seat, or NULL. */
static const Harm *harm_aimed_at(const Cast *cast, int seat) {
    for (const EnemyFigure *foe = cast->enemies; foe < cast->enemies + cast->enemy_count; foe++) {
        if (foe->enemy->boss && foe->telegraph.harm && foe->record->enemy.target_seat == seat) {
            return foe->telegraph.harm;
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

static void draw_revive_ring(const Sight *sight, const Avatar *avatar, int seat, float scale) {
    Canvas *canvas = sight->canvas;
    Color color = color_of_player(seat);
    const PlayerRules *rules = &sight->frame->content->player;
    Vec feet = art_point(avatar_point(avatar, rules, 0)), at = art_point(avatar_point(avatar, rules, 1.8F));
    float reach = rules->revive.reach * ART_PER_UNIT;
    canvas_glow(canvas, feet, vec(reach * 1.3F, 14), color_fade(color, 0.4F + 0.15F * wave(sight->clock, 1, 0)));
    canvas_disc(canvas, at, 20 * scale, color_fade(COLOR_INK, 0.55F));
    canvas_ring(canvas, at, 19 * scale, 3.5F * scale, color_fade(color, 0.25F));
    if (avatar->revived_share > 0) {
        canvas_arc(canvas, at, 19 * scale, -90, 360 * saturate(avatar->revived_share), 4 * scale, color);
    }
    picture_draw(canvas, sight->art->icons.marks[seat], transform_at(at, 0, scale), color, 0.3F);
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

void draw_player_markers(const Sight *sight) {
    const Frame *frame = sight->frame;
    float scale = sight_icon_scale(sight);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Avatar *avatar = &frame->avatars[seat];
        if (!avatar_is_present(avatar)) { continue; }
        if (avatar->move == MOVE_DOWNED) {
            draw_revive_ring(sight, avatar, seat, scale);
            continue;
        }
        Vec at = art_point(avatar_overhead(avatar, &frame->content->player, MARKER_LIFT));
        at.y -= crowding_of(frame, seat) * 20 * scale;
        float size = scale * (seat == frame->seat ? 1.1F : 0.8F);
        picture_draw(sight->canvas, sight->art->icons.marks[seat], transform_at(at, 0, size), color_of_player(seat),
                     0.3F);
        const Harm *aimed = harm_aimed_at(sight->cast, seat);
        if (aimed) { draw_sights(sight->canvas, at, size * 0.9F, edge_of_harm(aimed)); }
    }
}

/* When `body` is off screen, draws an arrow toward it and gives the place for its icon. */
static bool point_at(const Sight *sight, Box body, Color color, Vec *icon) {
    if (boxes_overlap(body, sight->view)) { return false; }
    float scale = sight_icon_scale(sight), inset = ARROW_INSET * scale;
    Box inner = {sight->view.centre, vec_sub(sight->view.half, vec(inset, inset * 2))};
    *icon = art_point(box_nearest_point(inner, body.centre));
    Vec way = vec_direction(vec_sub(art_point(body.centre), *icon), vec(1, 0));
    Transform place = transform_at(*icon, degrees_of(way), scale);
    const Vec arrow[] = {transform_point(place, vec(40, 0)), transform_point(place, vec(25, 12)),
                         transform_point(place, vec(25, -12))};
    canvas_disc(sight->canvas, *icon, 20 * scale, color_fade(COLOR_INK, 0.7F));
    canvas_ring(sight->canvas, *icon, 20 * scale, 2 * scale, color);
    canvas_polygon(sight->canvas, arrow, 3, color);
    return true;
}

void draw_off_screen_arrows(const Sight *sight) {
    const Frame *frame = sight->frame;
    float scale = sight_icon_scale(sight);
    Vec icon;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Avatar *avatar = &frame->avatars[seat];
        Color color = color_of_player(seat);
        if (avatar_is_present(avatar) &&
            point_at(sight, body_box(avatar->position, frame->content->player.size), color, &icon)) {
            picture_draw(sight->canvas, sight->art->icons.marks[seat], transform_at(icon, 0, scale), color, 0.3F);
        }
    }
    for (const EnemyFigure *foe = sight->cast->enemies; foe < sight->cast->enemies + sight->cast->enemy_count; foe++) {
        const Harm *harm = foe->telegraph.harm;
        if (enemy_is_waiting(foe) || !boxes_overlap(foe->body, box_grown(sight->view, ARROW_RANGE))) { continue; }
        if (!point_at(sight, foe->body, color_of_harm(harm), &icon)) { continue; }
        if (harm) {
            draw_harm_icon(sight, harm, icon, scale * 0.6F, 1);
        } else {
            canvas_disc(sight->canvas, icon, (foe->enemy->boss ? 10.0F : 5.0F) * scale, COLOR_ACCENT);
        }
    }
}
