/* Spikes, lava and deep water, and the warning of any that a stage event is about to add. */
#include "sim/setting.h"
#include "view/paint/easing.h"
#include "view/space.h"
#include "view/stage/fixtures.h"

#define SPIKE_PITCH 30.0F
#define WELLING_TICKS 14.0F
enum { SURFACE_POINTS = 64 };

/* Away from the solid that they grow on. */
static Vec way_of_spikes(const Terrain *terrain, Box box) {
    Vec way = box.half.x >= box.half.y ? vec(0, 1) : vec(1, 0);
    Vec reach = vec_scale(way, vec_dot(box.half, way) + 0.25F);
    bool hangs = terrain_ray(terrain, box.centre, vec_add(box.centre, reach)) < 1 &&
                 terrain_ray(terrain, box.centre, vec_sub(box.centre, reach)) >= 1;
    return vec_scale(way, hangs ? -1 : 1);
}

/* A row along the x axis that points up the screen. */
static void draw_spike_row(Canvas *canvas, float length, float height, const GroundStyle *style) {
    int count = MAX(ornaments_along(length, SPIKE_PITCH), 1);
    float half = length / (float)count / 2;
    Color haze = color_fade(COLOR_DODGE, 0.4F);
    canvas_gradient_down(canvas, (Rect){-length / 2, -height * 1.7F, length, height * 1.7F}, color_fade(haze, 0), haze);
    for (int i = 0; i < count; i++) {
        float x = half * (float)(2 * i + 1) - length / 2, top = -height * (i % 2 ? 0.9F : 1.2F);
        const Vec tooth[] = {{x - half, 4}, {x, top}, {x + half, 4}};
        canvas_polygon(canvas, tooth, 3, style->body);
        canvas_polygon(canvas, (Vec[]){{x, 4}, {x, top}, {x + half, 4}}, 3, color_shade(COLOR_DODGE, 0.85F));
        canvas_outline(canvas, tooth, 3, 1.5F, color_fade(COLOR_DODGE_EDGE, 0.85F));
    }
    canvas_rect(canvas, (Rect){-length / 2 - 3, -1, length + 6, 9}, style->body);
    canvas_line(canvas, vec(-length / 2, 4), vec(length / 2, 4), 2, COLOR_DODGE);
}

/* Its crest is pointed and red-edged, as is all that hurts. */
static void draw_liquid(const OverlayContext *overlay, Box box, bool is_lava, float shown) {
    Canvas *canvas = overlay->canvas;
    Rect area = art_rect(box), view = art_rect(box_grown(overlay->view, 1));
    float left = MAX(area.x, view.x), right = MIN(area.x + area.width, view.x + view.width),
          bottom = area.y + area.height + 8;
    if (right <= left) { return; }
    Color top = color_fade(is_lava ? color_hex(0xFF5A1E) : color_hex(0x1C6E9C), shown * (is_lava ? 1 : 0.85F));
    Color deep = color_fade(is_lava ? color_hex(0x8A0A22) : color_hex(0x06142E), shown * 0.95F);
    Color edge = color_fade(is_lava ? color_hex(0xFFE0C0) : color_mix(COLOR_DODGE, COLOR_DODGE_EDGE, 0.5F), shown);
    Color haze = color_fade(COLOR_DODGE, shown * (is_lava ? 0.4F : 0.16F));
    canvas_gradient_down(canvas, (Rect){left, area.y - 80, right - left, 84}, color_fade(haze, 0), haze);
    Vertex sheet[SURFACE_POINTS][2];
    StrokePoint crest[SURFACE_POINTS];
    for (int i = 0; i < SURFACE_POINTS; i++) {
        float x = lerp(left, right, (float)i / (SURFACE_POINTS - 1));
        float y =
            area.y - 12 + 16 * fabsf(wave(overlay->clock, 0.3F, x / 260)) + 3 * wave(overlay->clock, 0.5F, -x / 410);
        sheet[i][0] = (Vertex){{x, y}, top};
        sheet[i][1] = (Vertex){{x, MAX(bottom, y)}, deep};
        crest[i] = (StrokePoint){{x, y}, 3.5F, edge};
    }
    canvas_sheet(canvas, sheet[0], 2, SURFACE_POINTS);
    canvas_stroke(canvas, crest, SURFACE_POINTS, EDGE_CRISP);
    for (int i = (int)ceilf(left / 55); (float)i * 55 < right; i++) {
        float risen = (float)fmod(overlay->clock * 0.6 + fabs(i * 0.618), 1);
        Vec at = vec((float)i * 55, area.y + (is_lava ? -90 * risen : MIN(area.height, 140) * (1 - risen)));
        canvas_glow(canvas, at, vec(6, 8),
                    color_fade(is_lava ? edge : color_fade(COLOR_WHITE, 0.5F * shown), sine_of_turns(risen / 2)));
    }
}

static void draw_hazard(const OverlayContext *overlay, const Zone *zone) {
    const Frame *frame = overlay->frame;
    const Level *level = &frame->content->level;
    GroupState group = group_at(level, frame->timeline, zone->group, frame->tick, frame->behind);
    Box box = {vec_add(zone->box.centre, group.offset), zone->box.half};
    if (!boxes_overlap(box_grown(box, 5), overlay->view)) { return; }
    float until = drawn_ticks_until(frame, group.toggles),
          shown = group.present ? 1 : progress(until, WELLING_TICKS, 0);
    if (!group.present && until < SETTING_WARNING_TICKS) {
        float nearness = progress(until, SETTING_WARNING_TICKS, 0);
        draw_warning_shape(overlay, shape_box(box), &zone->harm, nearness, saturate(nearness * 8));
        Vec above = art_point(
            vec(box_nearest_point(box_grown(overlay->view, -2), box.centre).x, box.centre.y + box.half.y + 2.4F));
        draw_harm_icon(overlay, &zone->harm, overlay_clear_of_markers(overlay, above, vec(30, 30)), 1,
                       saturate(nearness * 8));
    }
    if (shown == 0) { return; }
    bool is_lava = strcmp(zone->look.text, "lava") == 0;
    if (is_lava || strcmp(zone->look.text, "water") == 0) {
        draw_liquid(overlay, box, is_lava, shown);
        return;
    }
    Vec way = way_of_spikes(level->terrain, box);
    float depth = MIN(box.half.x, box.half.y), length = MAX(box.half.x, box.half.y);
    Vec root = art_point(vec_along(box.centre, way, -depth));
    Transform before = canvas_warp(overlay->canvas, transform_at(root, degrees_of(art_point(way)) + 90, 1));
    draw_spike_row(overlay->canvas, 2 * length * ART_PER_UNIT, 2 * depth * ART_PER_UNIT * shown, overlay->ground);
    canvas_unwarp(overlay->canvas, before);
}

void draw_hazards(const OverlayContext *overlay) {
    const Level *level = &overlay->frame->content->level;
    for (const Zone *zone = level->zones; zone < level->zones + level->zone_count; zone++) {
        if (zone->kind == ZONE_SPIKES) { draw_hazard(overlay, zone); }
    }
}
