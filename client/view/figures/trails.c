#include "view/figures/trails.h"

#include "view/paint/easing.h"

#define SCARF_LINK_LENGTH 7.0F

void smear_add(Smear *smear, SmearPoint point) {
    if (smear->count > 0) {
        Vec last = smear->points[smear->count - 1].tip, step = vec_sub(point.tip, last);
        bool turns_back = smear->count > 1 && vec_dot(step, vec_sub(last, smear->points[smear->count - 2].tip)) < 0;
        if (turns_back || vec_length(step) < 4) { return; }
    }
    if (smear->count == SMEAR_POINTS_MAX) {
        memmove(smear->points, smear->points + 1, (size_t)--smear->count * sizeof point);
    }
    smear->points[smear->count++] = point;
}

void smear_advance(Smear *smear, float seconds) {
    int kept = 0;
    for (int i = 0; i < smear->count; i++) {
        smear->points[i].age += seconds;
        if (smear->points[i].age < smear->seconds) { smear->points[kept++] = smear->points[i]; }
    }
    smear->count = kept;
}

void smear_draw(Canvas *canvas, const Smear *smear, Color outer, Color inner) {
    if (smear->count < 3) { return; }
    Vertex body[SMEAR_POINTS_MAX][3];
    StrokePoint halo[SMEAR_POINTS_MAX], edge[SMEAR_POINTS_MAX], streak[SMEAR_POINTS_MAX];
    for (int i = 0; i < smear->count; i++) {
        const SmearPoint *point = &smear->points[i];
        float along = (float)i / (float)(smear->count - 1), fresh = 1 - ease_in(point->age / smear->seconds);
        float belly = along * fresh * sqrtf(saturate((1 - along) * 5));
        float depth = vec_length(vec_sub(point->hilt, point->tip)), alpha = saturate(along * 2.2F) * fresh;
        Vec middle = vec_lerp(point->tip, point->hilt, belly * 0.5F);
        body[i][0] = (Vertex){point->tip, color_fade(outer, alpha * 0.8F)};
        body[i][1] = (Vertex){middle, color_fade(inner, alpha * 0.5F)};
        body[i][2] = (Vertex){vec_lerp(point->tip, point->hilt, belly), color_fade(inner, 0)};
        halo[i] =
            (StrokePoint){vec_lerp(point->tip, middle, 0.5F), depth * belly * 1.3F, color_light(inner, alpha / 6)};
        edge[i] = (StrokePoint){point->tip, 1 + depth * belly / 18, color_fade(COLOR_WHITE, alpha * outer.a)};
        streak[i] = (StrokePoint){vec_lerp(point->tip, point->hilt, along * 0.7F), 2 * belly,
                                  color_fade(color_mix(outer, COLOR_WHITE, 0.6F), alpha * along)};
    }
    canvas_stroke(canvas, halo, smear->count, EDGE_SOFT);
    canvas_sheet(canvas, body[0], 3, smear->count);
    canvas_stroke(canvas, streak, smear->count, EDGE_CRISP);
    canvas_stroke(canvas, edge, smear->count, EDGE_CRISP);
}

void scarf_advance(Scarf *scarf, Vec velocity, int facing, float seconds) {
    Vec wind = vec_sub(vec(-150 * (float)facing, 60), velocity);
    scarf->phase = fmodf(scarf->phase + seconds * MIN(0.8F + vec_length(wind) / 260, 4), 1);
    for (Vec *link = scarf->winds; link < scarf->winds + SCARF_LINKS; link++) {
        *link = vec(chase(link->x, wind.x, 55, seconds), chase(link->y, wind.y, 55, seconds));
        wind = *link;
    }
}

void scarf_draw(Canvas *canvas, const Scarf *scarf, Vec knot, Color at_knot, Color at_end) {
    for (int tail = 1; tail >= 0; tail--) {
        StrokePoint cloth[SCARF_LINKS + 1];
        Vec at = knot;
        for (int i = 0; i <= SCARF_LINKS; i++) {
            float along = (float)i / SCARF_LINKS;
            Color shade = color_shade(color_mix(at_knot, at_end, MIN(3 * along, 1)), tail ? 0.6F : 0.92F);
            cloth[i] = (StrokePoint){at, (5 + 12 * along) * (1 - along * along) * (tail ? 0.7F : 1), shade};
            Vec wind = scarf->winds[MIN(i, SCARF_LINKS - 1)];
            float ripple = sine_of_turns(along * 1.15F - scarf->phase + (float)tail * 0.3F) * (14 + 30 * along);
            Vec way = heading(degrees_of(wind) + ripple + (float)tail * copysignf(16, wind.x));
            at = vec_along(at, way, SCARF_LINK_LENGTH * (tail ? 0.7F : 1));
        }
        canvas_stroke(canvas, cloth, SCARF_LINKS + 1, EDGE_CRISP);
    }
}
