#include "view/paint/shapes.h"

#include <assert.h>

static void shaded_rect(Canvas *canvas, Rect rect, Color a, Color b, Color c, Color d) {
    float right = rect.x + rect.width, bottom = rect.y + rect.height;
    const Vertex corners[] = {{{rect.x, rect.y}, a}, {{right, rect.y}, b}, {{rect.x, bottom}, c}, {{right, bottom}, d}};
    if (rect.width > 0 && rect.height > 0) { canvas_sheet(canvas, corners, 2, 2); }
}

void canvas_rect(Canvas *canvas, Rect rect, Color color) { shaded_rect(canvas, rect, color, color, color, color); }

void canvas_gradient_down(Canvas *canvas, Rect rect, Color top, Color bottom) {
    shaded_rect(canvas, rect, top, top, bottom, bottom);
}

void canvas_gradient_across(Canvas *canvas, Rect rect, Color left, Color right) {
    shaded_rect(canvas, rect, left, right, left, right);
}

/* The offset from a corner that lies one unit to the same side of both its edges. */
static Vec mitre(Vec before, Vec corner, Vec after) {
    Vec out = vec_direction(vec_sub(after, corner), vec(0, 0));
    Vec in = vec_direction(vec_sub(corner, before), out);
    Vec along = vec_direction(vec_add(in, out), in);
    return vec_scale(vec(along.y, -along.x), 1 / MAX(vec_dot(along, in), 0.5F));
}

void canvas_polygon(Canvas *canvas, const Vec *points, int count, Color color) {
    assert(count >= 3 && count <= POLYGON_POINTS_MAX);
    Vec centre = {0, 0};
    for (int i = 0; i < count; i++) { centre = vec_along(centre, points[i], 1 / (float)count); }
    Vertex sheet[POLYGON_POINTS_MAX + 1][3];
    for (int i = 0; i <= count; i++) {
        Vec corner = points[i % count];
        Vec side = mitre(points[(i + count - 1) % count], corner, points[(i + 1) % count]);
        float fringe = copysignf(canvas->pixel / 2, vec_dot(side, vec_sub(corner, centre)));
        sheet[i][0] = (Vertex){centre, color};
        sheet[i][1] = (Vertex){vec_along(corner, side, -fringe), color};
        sheet[i][2] = (Vertex){vec_along(corner, side, fringe), color_fade(color, 0)};
    }
    canvas_sheet(canvas, sheet[0], 3, count + 1);
}

void canvas_stroke(Canvas *canvas, const StrokePoint *points, int count, Edge edge) {
    assert(count <= STROKE_POINTS_MAX);
    if (count < 2) { return; }
    bool is_closed = count > 2 && vec_length(vec_sub(points[0].at, points[count - 1].at)) < 0.01F;
    Vertex sheet[STROKE_POINTS_MAX][4];
    for (int i = 0; i < count; i++) {
        int before = i == 0 && is_closed ? count - 2 : MAX(i - 1, 0);
        int after = i == count - 1 && is_closed ? 1 : MIN(i + 1, count - 1);
        Vec at = points[i].at, side = mitre(points[before].at, at, points[after].at);
        float width = MAX(points[i].width, canvas->pixel);
        float core = edge == EDGE_SOFT ? width * 0.06F : (width - canvas->pixel) / 2;
        float rim = (width + canvas->pixel) / 2;
        Color color = color_fade(points[i].color, points[i].width / width), clear = color_fade(color, 0);
        sheet[i][0] = (Vertex){vec_along(at, side, -rim), clear};
        sheet[i][1] = (Vertex){vec_along(at, side, -core), color};
        sheet[i][2] = (Vertex){vec_along(at, side, core), color};
        sheet[i][3] = (Vertex){vec_along(at, side, rim), clear};
    }
    canvas_sheet(canvas, sheet[0], 4, count);
}

void canvas_outline(Canvas *canvas, const Vec *points, int count, float width, Color color) {
    assert(count >= 2 && count <= POLYGON_POINTS_MAX);
    StrokePoint stroke[STROKE_POINTS_MAX];
    for (int i = 0; i <= count; i++) { stroke[i] = (StrokePoint){points[i % count], width, color}; }
    canvas_stroke(canvas, stroke, count + 1, EDGE_CRISP);
}

void canvas_frame(Canvas *canvas, Rect rect, float width, Color color) {
    float right = rect.x + rect.width, bottom = rect.y + rect.height;
    canvas_outline(canvas, (Vec[]){{rect.x, rect.y}, {right, rect.y}, {right, bottom}, {rect.x, bottom}}, 4, width,
                   color);
}

void canvas_panel(Canvas *canvas, Rect rect, Color fill, Color edge) {
    float lean = rect.height / 4, right = rect.x + rect.width, bottom = rect.y + rect.height;
    const Vec corners[] = {{rect.x + lean, rect.y}, {right, rect.y}, {right - lean, bottom}, {rect.x, bottom}};
    canvas_polygon(canvas, corners, 4, fill);
    canvas_outline(canvas, corners, 4, 1, edge);
}

void canvas_line(Canvas *canvas, Vec from, Vec to, float width, Color color) {
    canvas_stroke(canvas, (StrokePoint[]){{from, width, color}, {to, width, color}}, 2, EDGE_CRISP);
}

static int segments_for(const Canvas *canvas, float radius, float sweep) {
    float wanted = sqrtf(fabsf(radius) / canvas->pixel) * fabsf(sweep) / 70;
    return (int)CLAMP(wanted, 8, POLYGON_POINTS_MAX);
}

void canvas_arc(Canvas *canvas, Vec centre, float radius, float from, float sweep, float width, Color color) {
    int segments = segments_for(canvas, radius, sweep);
    StrokePoint stroke[STROKE_POINTS_MAX];
    for (int i = 0; i <= segments; i++) {
        Vec at = vec_along(centre, heading(from + sweep * (float)i / (float)segments), radius);
        stroke[i] = (StrokePoint){at, width, color};
    }
    canvas_stroke(canvas, stroke, segments + 1, EDGE_CRISP);
}

void canvas_ring(Canvas *canvas, Vec centre, float radius, float width, Color color) {
    canvas_arc(canvas, centre, radius, 0, 360, width, color);
}

void canvas_disc(Canvas *canvas, Vec centre, float radius, Color color) {
    int count = segments_for(canvas, radius, 360);
    Vec points[POLYGON_POINTS_MAX];
    for (int i = 0; i < count; i++) { points[i] = vec_along(centre, heading(360 * (float)i / (float)count), radius); }
    canvas_polygon(canvas, points, count, color);
}

void canvas_glow(Canvas *canvas, Vec centre, Vec radii, Color color) {
    canvas_sprite(canvas, &canvas->glow, (Transform){{radii.x, 0}, {0, radii.y}, centre}, color);
}

void canvas_lit_line(Canvas *canvas, Vec from, Vec to, float width, Color color) {
    Color halo = color_light(color, 0.22F);
    canvas_stroke(canvas, (StrokePoint[]){{from, width * 6, halo}, {to, width * 6, halo}}, 2, EDGE_SOFT);
    canvas_line(canvas, from, to, width, color);
}

void canvas_dashes(Canvas *canvas, Vec from, Vec to, float width, Color color) {
    int count = ornaments_along(vec_length(vec_sub(to, from)), 30) + 1;
    for (int i = 0; i < count; i++) {
        canvas_line(canvas, vec_lerp(from, to, ((float)i + 0.2F) / (float)count),
                    vec_lerp(from, to, ((float)i + 0.8F) / (float)count), width, color);
    }
}

void canvas_chevron(Canvas *canvas, Vec tip, Vec way, float reach, Color color) {
    Vec back = vec_along(tip, way, -reach * 0.6F), side = vec(-way.y, way.x);
    float width = MIN(reach / 4, 4);
    const StrokePoint points[] = {{vec_along(back, side, reach), width, color},
                                  {tip, width * 1.5F, color},
                                  {vec_along(back, side, -reach), width, color}};
    canvas_stroke(canvas, points, 3, EDGE_CRISP);
}
