#include "sim/movers.h"
#include "view/overlays/team_signs.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define FLOOR_REACH 0.8F /* A hit that ends this near a floor is marked on it. */
#define ARENA_WIDE 10.0F /* Half the width of a hit that is too wide to walk out of. */
#define HATCH_GAP 22.0F
#define HATCH_HEIGHT 14.0F
#define CLOSING_TICKS 26.0F /* The ring round an icon closes over this long, and meets it as the blow lands. */
#define APPEARING_TICKS 7.0F

void draw_harm_icon(const OverlayContext *overlay, const Harm *harm, Vec at, float scale, float opacity) {
    const Icons *icons = &overlay->art->icons;
    Color lit = color_fade(harm->parryable ? COLOR_PARRY : COLOR_DODGE_EDGE, opacity);
    canvas_glow(overlay->canvas, at, vec(64 * scale, 64 * scale), color_fade(color_of_harm(harm), 0.7F * opacity));
    canvas_glow(overlay->canvas, at, vec(46 * scale, 46 * scale), color_fade(COLOR_INK, opacity));
    Vec upright = vec(scale, copysignf(scale, overlay->canvas->to_output.y_axis.y));
    picture_draw(overlay->canvas, harm->parryable ? icons->parry : icons->dodge, transform_stretched(at, 0, upright),
                 lit, 0.2F);
}

static float nearness_of(const Telegraph *telegraph) {
    return telegraph->ticks_left <= 0 ? 1 : telegraph->ticks_warned / (telegraph->ticks_warned + telegraph->ticks_left);
}

static float appearance_of(const Telegraph *telegraph) {
    return telegraph->ticks_left <= 0 ? 1 : progress(telegraph->ticks_warned, 0, APPEARING_TICKS);
}

/* A large red area that comes and goes is a flash. Its outline and marks warn as well without it. */
static Color red_fill(const OverlayContext *overlay, float opacity) {
    return color_fade(COLOR_DODGE, overlay->options.flashes ? opacity : opacity / 2);
}

static void draw_hatched_strip(Canvas *canvas, float left, float right, float top, float opacity) {
    float bottom = top + HATCH_HEIGHT;
    canvas_rect(canvas, (Rect){left, top, right - left, HATCH_HEIGHT}, color_fade(color_hex(0x5A0418), 0.8F * opacity));
    for (int i = 0; left + (float)(i + 1) * HATCH_GAP <= right; i++) {
        float x = left + (float)i * HATCH_GAP;
        const Vec bar[] = {{x + 11, top}, {x + HATCH_GAP, top}, {x + 11, bottom}, {x, bottom}};
        canvas_polygon(canvas, bar, 4, color_fade(COLOR_DODGE, 0.85F * opacity));
    }
    canvas_line(canvas, vec(left, top), vec(right, top), 2, color_fade(COLOR_DODGE_EDGE, 0.8F * opacity));
}

static void draw_red_column(const OverlayContext *overlay, Rect zone, const Telegraph *telegraph) {
    Canvas *canvas = overlay->canvas;
    float shown = appearance_of(telegraph), nearness = nearness_of(telegraph), floor = zone.y + zone.height;
    Color fill = red_fill(overlay, shown * (0.34F + 0.26F * nearness));
    Color edge = color_fade(edge_of_harm(telegraph->harm), shown);
    canvas_gradient_down(canvas, zone, color_fade(fill, 0), fill);
    for (int side = 0; side < 2; side++) {
        float x = zone.x + (float)side * zone.width;
        canvas_stroke(canvas, (StrokePoint[]){{{x, floor}, 3.5F, edge}, {{x, zone.y}, 2, color_fade(edge, 0)}}, 2,
                      EDGE_CRISP);
    }
    draw_hatched_strip(canvas, zone.x, zone.x + zone.width, floor, shown);
    Vec icon = vec(zone.x + zone.width / 2, floor - MIN(zone.height / 2, 175));
    if (canvas->to_output.y_axis.y > 0) { icon = overlay_clear_of_markers(overlay, icon, vec(34, 34)); }
    for (int i = 0; i < 4; i++) {
        float height = (float)i + 1 - (float)fmod(overlay->clock * 2.5, 1);
        Color color = color_fade(color_mix(edge, COLOR_DODGE_EDGE, 0.25F),
                                 saturate(height * 2) * saturate(1.5F - height * 0.375F));
        canvas_chevron(canvas, vec(icon.x, icon.y - 36 - height * 36), vec(0, 1), MIN(zone.width / 4, 36), color);
    }
    draw_harm_icon(overlay, telegraph->harm, icon, 1.15F, shown);
}

/* The part of the circle that is above `floor`. */
static void draw_red_dome(const OverlayContext *overlay, Vec centre, float radius, float floor,
                          const Telegraph *telegraph) {
    enum { SPOKES = 41, CHEVRONS = 9 };
    Canvas *canvas = overlay->canvas;
    float shown = appearance_of(telegraph), nearness = nearness_of(telegraph);
    float dip = asinf(CLAMP((floor - centre.y) / radius, -1, 1)) / RADIANS_PER_DEGREE, sweep = 180 + 2 * dip;
    Color fill = red_fill(overlay, shown * (0.26F + 0.26F * nearness));
    Color edge = color_fade(edge_of_harm(telegraph->harm), shown);
    Vertex sheet[SPOKES][2];
    for (int i = 0; i < SPOKES; i++) {
        Vec way = heading(180 - dip + sweep * (float)i / (SPOKES - 1));
        sheet[i][0] = (Vertex){vec(centre.x, MIN(floor, centre.y + radius)), color_fade(fill, 0.25F)};
        sheet[i][1] = (Vertex){vec_along(centre, way, radius), fill};
    }
    canvas_sheet(canvas, sheet[0], 2, SPOKES);
    canvas_arc(canvas, centre, radius, 180 - dip, sweep, 3.5F, edge);
    for (int i = 0; i < CHEVRONS; i++) {
        Vec way = heading(180 - dip + sweep * ((float)i + 0.5F) / CHEVRONS);
        canvas_chevron(canvas, vec_along(centre, way, radius * (0.55F + 0.41F * nearness)), way, 20,
                       color_fade(COLOR_DODGE_EDGE, shown));
    }
    float half = radius * heading(dip).x;
    draw_hatched_strip(canvas, centre.x - half, centre.x + half, floor, shown);
}

/* A parryable hit needs no escape, so its mark is slight: a strip of floor that fills from the attacker outward. */
static void draw_gold_strip(const OverlayContext *overlay, Rect zone, float from_x, float floor,
                            const Telegraph *telegraph) {
    Canvas *canvas = overlay->canvas;
    float shown = appearance_of(telegraph), nearness = nearness_of(telegraph), right = zone.x + zone.width;
    from_x = CLAMP(from_x, zone.x, right);
    float filled_left = lerp(from_x, zone.x, nearness), filled_right = lerp(from_x, right, nearness);
    Color gold = color_fade(COLOR_PARRY, shown), wash = color_fade(COLOR_PARRY_TRAIL, 0.4F * shown * nearness);
    canvas_gradient_down(canvas, (Rect){filled_left, floor - 46, filled_right - filled_left, 46}, color_fade(wash, 0),
                         wash);
    canvas_line(canvas, vec(zone.x, floor + 3), vec(right, floor + 3), 2, color_fade(gold, 0.45F));
    canvas_line(canvas, vec(filled_left, floor + 3), vec(filled_right, floor + 3), 4, gold);
    const Sprite *star = &overlay->art->effects.star->base;
    canvas_sprite(canvas, star, transform_at(vec(zone.x, floor + 3), 0, 0.26F), gold);
    canvas_sprite(canvas, star, transform_at(vec(right, floor + 3), 0, 0.26F), gold);
}

static void draw_airborne_zone(const OverlayContext *overlay, Shape shape, const Telegraph *telegraph) {
    float shown = appearance_of(telegraph), scale = telegraph->harm->parryable ? 0.5F : 1;
    draw_warning_shape(overlay, shape, telegraph->harm, nearness_of(telegraph), shown);
    if (shape.kind == SHAPE_RING) { return; }
    Vec at = overlay_clear_of_markers(overlay, art_point(shape.bounds.centre), vec(30 * scale, 30 * scale));
    draw_harm_icon(overlay, telegraph->harm, at, scale, shown);
}

static void draw_danger_zone(const OverlayContext *overlay, const Attack *attack, const Telegraph *telegraph) {
    const Frame *frame = overlay->frame;
    const HitWindow *hit = telegraph->hit;
    if (hit->role == HIT_SQUEEZE) { return; }
    float age = MAX((float)hit->first, attack->age);
    Shape shape = hit_shape(attack->action, attack->record, hit, age);
    draw_hit_path(overlay, attack, hit, appearance_of(telegraph));
    if (hit_is_beam(hit) || !boxes_overlap(box_grown(shape.bounds, 1), overlay->view)) { return; }

    /* The floor is sought under the middle of the shape, or failing that under whoever it hangs from.
     * Gold is met where its target stands, which for a contrary enemy is the other surface. */
    int up = hit->harm.parryable ? record_target_up(attack->record) : anchor_up(attack->record, hit->anchor);
    Vec anchor = action_anchor(attack->action, attack->record, hit->anchor, age), centre = shape.bounds.centre;
    float height = up > 0 ? 0 : frame->content->player.size.y, depth = shape.bounds.half.y + FLOOR_REACH;
    float start = fabsf(centre.y - anchor.y) < depth ? anchor.y + 0.3F * (float)up : centre.y;
    Vec from = vec(anchor.x, start - height);
    Floor found = {0};
    if (!terrain_blocks_body(frame->content->level.terrain, from)) {
        found =
            floor_under(frame->content, frame->timeline, frame->tick, from, up, (start - centre.y) * (float)up + depth);
    }
    if (!found.found || shape.kind == SHAPE_RING) {
        draw_airborne_zone(overlay, shape, telegraph);
        return;
    }

    /* Drawn as if upright, on a canvas that is turned over for a ceiling. */
    float floor = art_point(vec(0, found.y + height)).y;
    Transform upright = transform_upright(floor, (float)up), before = canvas_warp(overlay->canvas, upright);
    Vec middle = transform_point(upright, art_point(centre));
    Rect zone = art_rect(shape.bounds);
    zone.y = middle.y - zone.height / 2;
    if (hit->harm.parryable) {
        draw_gold_strip(overlay, zone, art_point(anchor).x, floor, telegraph);
    } else if (shape.kind == SHAPE_CIRCLE) {
        draw_red_dome(overlay, middle, zone.width / 2, floor, telegraph);
    } else {
        zone.height = MIN(zone.height, floor - zone.y);
        draw_red_column(overlay, zone, telegraph);
    }
    canvas_unwarp(overlay->canvas, before);
}

/* The next hit is shown, with any that lands with it, and any red one that is close behind. */
void draw_danger_zones(const OverlayContext *overlay) {
    const FigureSet *figures = overlay->figures;
    for (const Attack *attack = figures->attacks; attack < figures->attacks + figures->attack_count; attack++) {
        const Telegraph *next = &attack->telegraph;
        for (int i = 0; next->harm && i < attack->action->hit_count; i++) {
            const HitWindow *hit = &attack->action->hits[i];
            float left = (float)hit->first - attack->age;
            if (attack->age >= (float)hit->last + 1) { continue; }
            if (next->hit && hit->first == next->hit->first) {
                draw_danger_zone(overlay, attack, &(Telegraph){&hit->harm, hit, left, next->ticks_warned});
            } else if (left < (float)(hit->harm.parryable ? 0 : WIND_UP_TICKS_MIN)) {
                draw_danger_zone(overlay, attack, &(Telegraph){&hit->harm, hit, left, WIND_UP_TICKS_MIN - left});
            }
        }
    }
}

static float icon_scale_for(const OverlayContext *overlay, const EnemyFigure *enemy_figure) {
    return overlay_icon_scale(overlay) * (enemy_figure->enemy->boss ? 1.1F : 0.7F);
}

static void draw_timed_icon(const OverlayContext *overlay, const Telegraph *telegraph, Vec at, float scale) {
    float shown = appearance_of(telegraph), closing = 1 - progress(telegraph->ticks_left, 0, CLOSING_TICKS);
    at = overlay_clear_of_markers(overlay, at, vec(28 * scale, 28 * scale));
    canvas_ring(overlay->canvas, at, lerp(78, 26, closing) * scale, (1 + 2.5F * closing) * scale,
                color_fade(edge_of_harm(telegraph->harm), saturate(closing * 2) * shown));
    draw_harm_icon(overlay, telegraph->harm, at, scale * (1.5F - 0.5F * ease_out(shown)), shown);
}

/* A stunned enemy is open to finishers for as long as the ring lasts. */
void draw_stun_rings(const OverlayContext *overlay) {
    for (const EnemyFigure *enemy_figure = overlay->figures->enemies;
         enemy_figure < overlay->figures->enemies + overlay->figures->enemy_count; enemy_figure++) {
        if (enemy_figure->record->kind != RECORD_STUN) { continue; }
        Vec at = art_point(
            vec_add(enemy_figure->position, vec(0, (enemy_figure->enemy->size.y + 0.3F) * enemy_figure->normal.y)));
        float shown = progress(enemy_figure->age, 0, APPEARING_TICKS),
              left = 1 - progress(enemy_figure->age, 0, (float)enemy_figure->enemy->stun_ticks);
        float scale = icon_scale_for(overlay, enemy_figure) * (2 - ease_out(shown));
        Color white = color_fade(COLOR_WHITE, shown);
        canvas_disc(overlay->canvas, at, 27 * scale, color_fade(COLOR_INK, 0.75F * shown));
        canvas_arc(overlay->canvas, at, 24 * scale, -90, 360 * left, 4 * scale, white);
        draw_strike_sign(overlay->canvas, at, 17 * scale, white);
    }
}

/* Only the player who is held can parry it. */
static void draw_squeeze_icon(const OverlayContext *overlay, const EnemyFigure *enemy_figure, float scale) {
    const Frame *frame = overlay->frame;
    int seat = enemy_figure->record->enemy.target_seat;
    if (seat < 0 || seat >= PLAYERS_MAX || frame->avatars[seat].move != MOVE_HELD) { return; }
    Vec overhead = avatar_overhead(&frame->avatars[seat], &frame->content->player, 1.5F);
    draw_timed_icon(overlay, &enemy_figure->telegraph, art_point(overhead),
                    scale * (frame_is_own(frame, seat) ? 1 : 0.6F));
}

/* A remote hit has no body to wind up, so a gold one has its icon over the place where it lands. */
static void draw_remote_icons(const OverlayContext *overlay) {
    const FigureSet *figures = overlay->figures;
    for (const Attack *attack = figures->attacks; attack < figures->attacks + figures->attack_count; attack++) {
        const HitWindow *hit = attack->telegraph.hit;
        if (attack->record->kind != RECORD_REMOTE || !hit || !hit->harm.parryable ||
            attack->telegraph.ticks_left <= 0) {
            continue;
        }
        Vec at = hit_shape(attack->action, attack->record, hit, (float)hit->first).bounds.centre;
        draw_timed_icon(overlay, &attack->telegraph, art_point(vec_add(at, vec(0, 2))),
                        0.8F * overlay_icon_scale(overlay));
    }
}

void draw_wind_up_icons(const OverlayContext *overlay) {
    const Frame *frame = overlay->frame;
    draw_remote_icons(overlay);
    for (const EnemyFigure *enemy_figure = overlay->figures->enemies;
         enemy_figure < overlay->figures->enemies + overlay->figures->enemy_count; enemy_figure++) {
        const Telegraph *telegraph = &enemy_figure->telegraph;
        if (!telegraph->harm || telegraph->ticks_left <= 0) { continue; }
        Vec size = enemy_figure->enemy->size;
        float scale = icon_scale_for(overlay, enemy_figure);
        if (telegraph->hit && telegraph->hit->role == HIT_SQUEEZE) {
            draw_squeeze_icon(overlay, enemy_figure, scale);
            continue;
        }
        Vec before_face =
            vec_facing(vec(size.x * 0.9F + 0.3F, (size.y * 0.8F + 1) * enemy_figure->normal.y), enemy_figure->facing);
        Vec at = art_point(vec_add(enemy_figure->position, before_face));
        draw_timed_icon(overlay, telegraph, at, scale);

        /* Every player sees the icon of an arena-wide blow overhead. Other icons show their target. */
        bool fills_arena = telegraph->hit && telegraph->hit->shape.bounds.half.x > ARENA_WIDE;
        int seat = fills_arena ? frame->seat : enemy_figure->record->enemy.target_seat;
        if (!seat_is_present(frame, seat)) { continue; }
        if (fills_arena) {
            Vec overhead = avatar_overhead(&frame->avatars[seat], &frame->content->player, 1.5F);
            draw_timed_icon(overlay, telegraph, art_point(overhead), scale * 0.7F);
        } else if (enemy_figure->enemy->boss) {
            picture_draw(overlay->canvas, overlay->art->icons.marks[seat],
                         transform_at(vec(at.x, at.y + 44 * scale), 0, scale),
                         color_fade(color_of_player(seat), appearance_of(telegraph)), 0.3F);
        }
    }
}
