/* Hits that no pose shows. */
#include "view/overlays/overlays.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define AIMING_TICKS 45.0F
#define AFTERGLOW_TICKS 8.0F

/* A box is a beam along its longer side, from the end nearer to `source`. */
static Shape beam_of(Shape shape, Vec source) {
    if (shape.kind == SHAPE_BEAM) { return shape; }
    Vec centre = shape.bounds.centre, half = shape.bounds.half,
        axis = half.x >= half.y ? vec(half.x, 0) : vec(0, half.y);
    if (vec_dot(axis, vec_sub(centre, source)) < 0) { axis = vec_scale(axis, -1); }
    return shape_beam(vec_sub(centre, axis), vec_add(centre, axis), 2 * MIN(half.x, half.y));
}

/* `left` and `over` are ticks until it begins and since it ended. */
static void draw_beam(const OverlayContext *overlay, Shape beam, const Harm *harm, float left, float over) {
    Canvas *canvas = overlay->canvas;
    Vec from = art_point(vec_sub(beam.bounds.centre, beam.axis)),
        to = art_point(vec_add(beam.bounds.centre, beam.axis));
    Vec way = vec_direction(vec_sub(to, from), vec(1, 0));
    float length = vec_length(vec_sub(to, from)), width = beam.width * ART_PER_UNIT;
    Color color = color_of_harm(harm);
    if (left > 0) {
        float charge = progress(left, AIMING_TICKS, 0), shown = saturate(0.5F + charge * 3);
        draw_warning_shape(overlay, beam, harm, charge, shown);
        canvas_line(canvas, from, vec_lerp(from, to, charge), 3, color_mix(color, COLOR_WHITE, 0.5F));
        Vec icon = overlay_clear_of_markers(overlay, vec_along(from, way, MIN(length / 2, 300)), vec(24, 24));
        draw_harm_icon(overlay, harm, icon, 0.8F, shown);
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

/* A wave: a band of fire with a white heart. */
static void draw_wave(const OverlayContext *overlay, Shape ring, const Harm *harm, float shown) {
    Vec at = art_point(ring.bounds.centre);
    float width = ring.width * ART_PER_UNIT, radius = ring.bounds.half.x * ART_PER_UNIT - width / 2;
    shown *= overlay->options.flashes ? 1 : 0.3F;
    canvas_ring(overlay->canvas, at, radius, width * 0.8F, color_fade(color_of_harm(harm), 0.8F * shown));
    canvas_ring(overlay->canvas, at, radius, width * 0.25F, color_fade(COLOR_WHITE, shown));
}

static void draw_look(const OverlayContext *overlay, const Attack *attack, const HitWindow *hit) {
    float left = (float)hit->first - attack->age, over = attack->age - (float)(hit->last + 1);
    if (left > AIMING_TICKS || over > AFTERGLOW_TICKS) { return; }
    Shape shape =
        hit_shape(attack->action, attack->record, hit, CLAMP(attack->age, (float)hit->first, (float)hit->last + 1));
    if (!boxes_overlap(box_grown(shape.bounds, 2), overlay->view)) { return; }
    if (hit_is_beam(hit)) {
        const EnemyFigure *enemy = figure_set_enemy(overlay->figures, attack->record->subject);
        draw_beam(overlay, beam_of(shape, enemy ? enemy->body.centre : shape.bounds.centre), &hit->harm, left, over);
    } else if (left <= 0 && shape.kind == SHAPE_RING) {
        draw_wave(overlay, shape, &hit->harm, 1 - progress(over, 0, AFTERGLOW_TICKS));
    } else if (left <= 0) {
        const ShotLook *look = effect_set_look(&overlay->art->effects, hit->look.text, &hit->harm);
        Vec at = art_point(shape.bounds.centre), radii = vec_scale(shape.bounds.half, ART_PER_UNIT);
        float shown = (1 - progress(over, 0, AFTERGLOW_TICKS)) * (overlay->options.flashes ? 1 : 0.2F);
        Vec scale = vec_facing(vec_scale(radii, 1 / look->radius), attack->record->enemy.facing < 0 ? -1 : 1);
        canvas_glow(overlay->canvas, at, vec_scale(radii, 1.8F), color_fade(look->trail, 0.5F * shown));
        picture_draw(overlay->canvas, look->picture, transform_stretched(at, -left * look->spin * 6, scale),
                     color_fade(look->lit, shown), 0.3F);
    }
}

static bool opens_with_effect(const Action *action, const HitWindow *hit) {
    for (const Effect *effect = action->effects; effect < action->effects + action->effect_count; effect++) {
        if (effect->tick == hit->first && effect->anchor == hit->anchor) { return true; }
    }
    return false;
}

/* A hit that moves by itself, or a remote one that no effect shows, is drawn even when it names no look. */
void draw_hit_looks(const OverlayContext *overlay) {
    const FigureSet *figures = overlay->figures;
    for (const Attack *attack = figures->attacks; attack < figures->attacks + figures->attack_count; attack++) {
        for (int i = 0; i < attack->action->hit_count; i++) {
            const HitWindow *hit = &attack->action->hits[i];
            bool is_bodiless = (attack->record->kind == RECORD_REMOTE && !opens_with_effect(attack->action, hit)) ||
                               vec_length(hit->shift) > 0 || hit->shape.kind == SHAPE_RING ||
                               hit->shape.kind == SHAPE_BEAM;
            if (hit->look.text[0] || is_bodiless) { draw_look(overlay, attack, hit); }
        }
    }
}
