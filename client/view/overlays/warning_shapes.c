/* The place where a hit will land, when it has no floor to be marked on, and the way that it will move. */
#include "view/overlays/overlays.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define BARB_PITCH 38.0F
#define STRIPE_PITCH 46.0F
#define PATH_PITCH 70.0F
enum { RIM_POINTS = 32, RIM_QUARTER = RIM_POINTS / 4, PATH_STEPS = 16 };

/* A shape's outer edge, clockwise on screen, from a corner. */
typedef struct {
    Vec points[RIM_POINTS + 1];
    Vec inward[RIM_POINTS + 1]; /* From each point to the inner edge of a band along it. */
} Rim;

/* A gold box is rounded, since its corners need no escaping. */
static Rim rim_of(Shape shape, bool is_gold, float depth) {
    static const Vec CORNERS[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {1, 1}};
    bool is_beam = shape.kind == SHAPE_BEAM, is_round = shape.kind == SHAPE_CIRCLE || shape.kind == SHAPE_RING;
    Vec half = vec_scale(is_beam ? vec(vec_length(shape.axis), shape.width / 2) : shape.bounds.half, ART_PER_UNIT);
    if (is_gold && shape.kind == SHAPE_BOX && MAX(half.x, half.y) < 4 * MIN(half.x, half.y)) {
        is_round = true;
        half = vec_scale(half, 1.2F);
    }
    Transform place = transform_at(art_point(shape.bounds.centre), is_beam ? degrees_of(art_point(shape.axis)) : 0, 1);
    depth = MIN(depth, MIN(half.x, half.y));
    Rim rim;
    for (int i = 0; i <= RIM_POINTS; i++) {
        int side = i % RIM_POINTS / RIM_QUARTER;
        Vec unit = is_round ? heading(45 + 360 * (float)i / RIM_POINTS)
                            : vec_lerp(CORNERS[side], CORNERS[side + 1], (float)(i % RIM_QUARTER) / RIM_QUARTER);
        rim.points[i] = transform_point(place, vec(unit.x * half.x, unit.y * half.y));
        rim.inward[i] =
            vec_sub(transform_point(place, vec(unit.x * (half.x - depth), unit.y * (half.y - depth))), rim.points[i]);
    }
    return rim;
}

static void draw_band(Canvas *canvas, const Rim *rim, Color outer, Color inner) {
    Vertex sheet[RIM_POINTS + 1][2];
    for (int i = 0; i <= RIM_POINTS; i++) {
        sheet[i][0] = (Vertex){rim->points[i], outer};
        sheet[i][1] = (Vertex){vec_add(rim->points[i], rim->inward[i]), inner};
    }
    canvas_sheet(canvas, sheet[0], 2, RIM_POINTS + 1);
}

static void draw_barb(Canvas *canvas, Vec from, Vec to, float height, float shown) {
    Vec along = vec_direction(vec_sub(to, from), vec(1, 0));
    Vec tip = vec_along(vec_lerp(from, to, 0.7F), vec(along.y, -along.x), height);
    Color edge = color_fade(color_mix(COLOR_DODGE, COLOR_DODGE_EDGE, 0.7F), shown);
    canvas_polygon(canvas, (Vec[]){from, tip, to}, 3, color_fade(COLOR_DODGE, 0.85F * shown));
    canvas_stroke(canvas, (StrokePoint[]){{from, 2, edge}, {tip, 2.5F, edge}, {to, 2, edge}}, 3, EDGE_CRISP);
}

/* Like the teeth of a saw. They grow as the hit nears. */
static void draw_barbs(Canvas *canvas, const Rim *rim, float nearness, float shown) {
    for (const Vec *quarter = rim->points; quarter < rim->points + RIM_POINTS; quarter += RIM_QUARTER) {
        int count = MAX(ornaments_along(RIM_QUARTER * vec_length(vec_sub(quarter[1], quarter[0])), BARB_PITCH), 1);
        Vec from = quarter[0];
        for (int i = 1; i <= count; i++) {
            float along = RIM_QUARTER * (float)i / (float)count;
            int before = MIN((int)along, RIM_QUARTER - 1);
            Vec to = vec_lerp(quarter[before], quarter[before + 1], along - (float)before);
            draw_barb(canvas, from, to, 8 + 12 * nearness, shown);
            from = to;
        }
    }
}

static void draw_stripes(Canvas *canvas, const Rim *rim, float width, Color color) {
    const Vec across = heading(45);
    float low = INFINITY, high = -INFINITY;
    for (int i = 0; i < RIM_POINTS; i++) {
        low = MIN(low, vec_dot(rim->points[i], across));
        high = MAX(high, vec_dot(rim->points[i], across));
    }
    int count = ornaments_along(high - low, STRIPE_PITCH);
    for (int stripe = 0; stripe < count; stripe++) {
        float offset = lerp(low, high, ((float)stripe + 0.5F) / (float)count);
        Vec ends[2];
        int found = 0;
        for (int i = 0; i < RIM_POINTS && found < 2; i++) {
            float from = vec_dot(rim->points[i], across) - offset, to = vec_dot(rim->points[i + 1], across) - offset;
            if ((from < 0) != (to < 0)) {
                ends[found++] = vec_lerp(rim->points[i], rim->points[i + 1], from / (from - to));
            }
        }
        if (found < 2) { continue; }
        const StrokePoint points[] = {{ends[0], 0, color},
                                      {vec_lerp(ends[0], ends[1], 0.15F), width, color},
                                      {vec_lerp(ends[0], ends[1], 0.85F), width, color},
                                      {ends[1], 0, color}};
        canvas_stroke(canvas, points, 4, EDGE_CRISP);
    }
}

/* Four crescents, with a star at each corner. */
static void draw_crescents(const OverlayContext *overlay, const Rim *rim, float nearness, Color gold) {
    for (const Vec *quarter = rim->points; quarter < rim->points + RIM_POINTS; quarter += RIM_QUARTER) {
        StrokePoint crescent[RIM_QUARTER + 1];
        for (int i = 0; i <= RIM_QUARTER; i++) {
            float middling = sine_of_turns((float)i / RIM_QUARTER / 2);
            crescent[i] = (StrokePoint){quarter[i], (2 + 5 * nearness) * middling * middling, gold};
        }
        canvas_stroke(overlay->canvas, crescent, RIM_QUARTER + 1, EDGE_CRISP);
        canvas_sprite(overlay->canvas, &overlay->art->effects.star->base,
                      transform_at(quarter[0], 0, 0.2F + 0.15F * nearness), gold);
    }
}

void draw_warning_shape(const OverlayContext *overlay, Shape shape, const Harm *harm, float nearness, float shown) {
    Canvas *canvas = overlay->canvas;
    bool is_ring = shape.kind == SHAPE_RING;
    Rim rim = rim_of(shape, harm->parryable, is_ring ? shape.width * ART_PER_UNIT : 30 + 60 * nearness);
    Color fill =
        color_fade(harm->parryable ? COLOR_PARRY_TRAIL : COLOR_DODGE, shown * (overlay->options.flashes ? 1 : 0.4F));
    Color outer = color_fade(fill, (harm->parryable ? 0.15F : 0.35F) + 0.25F * nearness);
    draw_band(canvas, &rim, outer, color_fade(outer, is_ring ? 1 : 0));
    if (is_ring) {
        float hole = MAX(shape.bounds.half.x - shape.width, 0) * ART_PER_UNIT;
        canvas_ring(canvas, art_point(shape.bounds.centre), hole, 3, color_fade(edge_of_harm(harm), shown));
    }
    if (harm->parryable) {
        draw_crescents(overlay, &rim, nearness, color_fade(COLOR_PARRY, shown));
        return;
    }
    if (!is_ring) { draw_stripes(canvas, &rim, 5 + 14 * nearness, color_fade(fill, 0.4F)); }
    draw_barbs(canvas, &rim, nearness, shown);
}

/* One of the points of a shape whose movement tells the whole shape's. */
static Vec tracked_point(Shape shape, int track, int tracks) {
    if (shape.kind == SHAPE_BEAM) { return vec_along(shape.bounds.centre, shape.axis, (float)track * 0.4F - 0.6F); }
    return vec_along(shape.bounds.centre, heading(22.5F + 45 * (float)track), tracks > 1 ? shape.bounds.half.x : 0);
}

void draw_hit_path(const OverlayContext *overlay, const Attack *attack, const HitWindow *hit, float shown) {
    float from = MAX(attack->age, (float)hit->first);
    bool moves = vec_length(hit->shift) > 0 || hit->growth != 0 || hit->angle != hit->final_angle;
    int tracks = hit->shape.kind == SHAPE_BEAM ? 4 : hit->growth != 0 ? 8 : 1;
    if (!moves || from >= (float)hit->last) { return; }
    Shape shapes[PATH_STEPS + 1];
    for (int step = 0; step <= PATH_STEPS; step++) {
        shapes[step] =
            hit_shape(attack->action, attack->record, hit, lerp(from, (float)hit->last, (float)step / PATH_STEPS));
    }
    for (int track = 0; track < tracks; track++) {
        float gone = 0;
        for (int step = 1; step <= PATH_STEPS; step++) {
            Vec before = tracked_point(shapes[step - 1], track, tracks),
                at = tracked_point(shapes[step], track, tracks);
            if (tracks > 1 && terrain_ray(overlay->frame->content->level.terrain, before, at) < 1) { break; }
            Color color = color_fade(edge_of_harm(&hit->harm), shown * (1 - 0.6F * (float)step / PATH_STEPS));
            Vec way = art_point(vec_sub(at, before));
            canvas_line(overlay->canvas, art_point(before), art_point(at), 2.5F, color_fade(color, 0.6F));
            gone += vec_length(way);
            if (gone < PATH_PITCH) { continue; }
            gone = 0;
            canvas_chevron(overlay->canvas, art_point(at), vec_direction(way, vec(1, 0)), 18, color);
        }
    }
}
