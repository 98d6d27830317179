/* Hits that no pose shows, and the marks that warn of some of them. */
#include "view/overlays/overlays.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define AIMING_TICKS 45.0F
#define AFTERGLOW_TICKS 8.0F

/* Along the longer side of the box, from the end nearer to `source`. `left` and `over` are ticks until it begins and
 * since it ended. */
static void draw_beam(const OverlayContext *overlay, Rect box, Vec source, const Harm *harm, float left, float over) {
    Canvas *canvas = overlay->canvas;
    Vec centre = vec(box.x + box.width / 2, box.y + box.height / 2);
    Vec way = box.width >= box.height ? vec(1, 0) : vec(0, 1);
    if (vec_dot(way, vec_sub(centre, source)) < 0) { way = vec_scale(way, -1); }
    float length = MAX(box.width, box.height), width = MIN(box.width, box.height);
    Vec from = vec_along(centre, way, -length / 2), to = vec_along(centre, way, length / 2), side = vec(-way.y, way.x);
    Color color = color_of_harm(harm);
    if (left > 0) {
        float charge = progress(left, AIMING_TICKS, 0);
        canvas_rect(canvas, box, color_fade(color, 0.08F + 0.2F * charge));
        canvas_line(canvas, from, vec_lerp(from, to, charge), 3, color_mix(color, COLOR_WHITE, 0.5F));
        for (int edge = -1; edge <= 1; edge += 2) {
            float out = (float)edge * width / 2;
            canvas_dashes(canvas, vec_along(from, side, out), vec_along(to, side, out), 2.5F, edge_of_harm(harm));
        }
        draw_harm_icon(overlay, harm, vec_along(from, way, MIN(length / 2, 300)), 0.8F, saturate(charge * 4));
        return;
    }
    width *= (1 - progress(over, 0, AFTERGLOW_TICKS)) * (1 + 0.06F * flicker(overlay->options, overlay->clock, 9, 0));
    float glare = overlay->options.flashes ? 1 : 0.3F;
    Color halo = color_fade(harm->parryable ? COLOR_PARRY_TRAIL : color, 0.7F * glare);
    canvas_stroke(canvas, (StrokePoint[]){{from, width * 2.6F, halo}, {to, width * 2.6F, halo}}, 2, EDGE_SOFT);
    canvas_line(canvas, from, to, width, color_fade(color, glare));
    canvas_line(canvas, from, to, width * 0.42F * glare * glare, COLOR_WHITE);
    float run = (float)fmod(overlay->clock * 2, 1);
    for (int i = 0; ((float)i + run) * 140 < length; i++) {
        Vec at = vec_along(from, way, ((float)i + run) * 140);
        if (harm->parryable) {
            canvas_ring(canvas, at, width * 0.62F, 3, color_fade(COLOR_WHITE, 0.6F));
        } else {
            canvas_chevron(canvas, at, way, width * 0.75F, COLOR_DODGE_EDGE);
        }
    }
    canvas_glow(canvas, from, vec(width * 2, width * 2), halo);
    canvas_sprite(canvas, &overlay->art->effects.star->base, transform_at(from, 20, width / 36), COLOR_WHITE);
}

static void draw_look(const OverlayContext *overlay, const EnemyFigure *enemy_figure, const HitWindow *hit) {
    float left = (float)hit->first - enemy_figure->age, over = enemy_figure->age - (float)(hit->last + 1);
    if (left > AIMING_TICKS || over > AFTERGLOW_TICKS) { return; }
    Shape shape = hit_shape(enemy_figure->action, enemy_figure->record, hit,
                            CLAMP(enemy_figure->age, (float)hit->first, (float)hit->last + 1));
    if (!boxes_overlap(box_grown(shape.bounds, 2), overlay->view)) { return; }
    if (hit_is_beam(hit)) {
        draw_beam(overlay, art_rect(shape.bounds), art_point(enemy_figure->body.centre), &hit->harm, left, over);
    } else if (left <= 0) {
        const ShotLook *look = effect_set_look(&overlay->art->effects, hit->look.text, &hit->harm);
        Vec at = art_point(shape.bounds.centre), radii = vec_scale(shape.bounds.half, ART_PER_UNIT);
        float shown = 1 - progress(over, 0, AFTERGLOW_TICKS);
        Vec scale = vec_facing(vec_scale(radii, 1 / look->radius), enemy_figure->facing);
        canvas_glow(overlay->canvas, at, vec_scale(radii, 1.8F), color_fade(look->trail, 0.5F * shown));
        picture_draw(overlay->canvas, look->picture, transform_stretched(at, -left * look->spin * 6, scale),
                     color_fade(look->lit, shown), 0.3F);
    }
}

/* Open and turning while it follows; shut and still, in its blow's colour, once it is locked. */
static void draw_mark(const OverlayContext *overlay, Vec at, const Harm *harm) {
    Canvas *canvas = overlay->canvas;
    Color color = harm ? color_mix(color_of_harm(harm), COLOR_WHITE, 0.3F) : COLOR_ACCENT;
    float turn = harm ? 45 : (float)fmod(overlay->clock * 120, 360), radius = harm ? 62 : 88, sweep = harm ? 90 : 52;
    for (int i = 0; i < 4; i++) {
        float degrees = turn + 90 * (float)i;
        canvas_arc(canvas, at, radius, degrees - sweep / 2, sweep, 9, color_fade(COLOR_INK, 0.6F));
        canvas_arc(canvas, at, radius, degrees - sweep / 2, sweep, 4, color);
        canvas_chevron(canvas, vec_along(at, heading(degrees), radius + 8), heading(degrees + 180), 15, color);
    }
}

static void draw_mark_of(const OverlayContext *overlay, const EnemyFigure *enemy_figure) {
    const Frame *frame = overlay->frame;
    Vec size = frame->content->player.size;
    int seat = enemy_figure->record->enemy.target_seat;
    if (enemy_figure->action->marks && seat >= 0 && seat < PLAYERS_MAX && avatar_is_present(&frame->avatars[seat])) {
        draw_mark(overlay, art_point(body_box(frame->avatars[seat].position, size).centre), NULL);
    } else if (enemy_figure->record->id == enemy_figure->marked_action && enemy_figure->telegraph.harm) {
        Anchor anchor = enemy_figure->telegraph.hit && enemy_figure->telegraph.hit->anchor != ANCHOR_SELF
                            ? enemy_figure->telegraph.hit->anchor
                            : ANCHOR_TARGET;
        draw_mark(overlay,
                  art_point(action_point(enemy_figure->action, enemy_figure->record, anchor, vec(0, size.y / 2),
                                         enemy_figure->age)),
                  enemy_figure->telegraph.harm);
    }
}

void draw_hit_looks(const OverlayContext *overlay) {
    for (const EnemyFigure *enemy_figure = overlay->figures->enemies;
         enemy_figure < overlay->figures->enemies + overlay->figures->enemy_count; enemy_figure++) {
        if (!enemy_figure->action) { continue; }
        for (int i = 0; i < enemy_figure->action->hit_count; i++) {
            if (enemy_figure->action->hits[i].look.text[0]) {
                draw_look(overlay, enemy_figure, &enemy_figure->action->hits[i]);
            }
        }
        draw_mark_of(overlay, enemy_figure);
    }
}
