#include "view/svg/geometry.h"

#include "view/svg/style.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS " ,\t\r\n"
enum { CURVE_STEPS = 16, ARC_STEPS = 64 };

SvgExtent svg_extent_joined(SvgExtent a, SvgExtent b) {
    return (SvgExtent){{fminf(a.low.x, b.low.x), fminf(a.low.y, b.low.y)},
                       {fmaxf(a.high.x, b.high.x), fmaxf(a.high.y, b.high.y)}};
}

SvgExtent svg_extent_placed(SvgExtent extent, Transform place) {
    SvgExtent placed = SVG_NO_EXTENT;
    for (int i = 0; i < 4 && !svg_extent_is_empty(extent); i++) {
        Vec corner =
            transform_point(place, vec((i & 1 ? extent.high : extent.low).x, (i & 2 ? extent.high : extent.low).y));
        placed = svg_extent_joined(placed, (SvgExtent){corner, corner});
    }
    return placed;
}

int svg_read_numbers(const char **text, float *numbers, int count) {
    int read = 0;
    if (!*text) { return 0; }
    for (char *end; read < count; read++, *text = end) {
        const char *start = *text + strspn(*text, SEPARATORS);
        float number = strtof(start, &end);
        if (end == start || !isfinite(number)) { break; }
        numbers[read] = number;
    }
    return read;
}

float svg_length(const char *text, float whole, float fallback) {
    static const struct {
        const char *name;
        float pixels;
    } UNITS[] = {{"mm", 96 / 25.4F}, {"cm", 96 / 2.54F}, {"in", 96}, {"pt", 96 / 72.0F}, {"pc", 16}, {"em", 16}};
    float number;
    if (!svg_read_numbers(&text, &number, 1)) { return fallback; }
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (svg_value_is(text, UNITS[i].name)) { return number * UNITS[i].pixels; }
    }
    return *text == '%' ? number * whole / 100 : number;
}

static Transform transform_named(const char *name, const float *n, int count) {
    if (svg_value_is(name, "matrix")) { return (Transform){{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}}; }
    if (svg_value_is(name, "translate")) { return transform_at(vec(n[0], n[1]), 0, 1); }
    if (svg_value_is(name, "scale")) { return transform_stretched(vec(0, 0), 0, vec(n[0], n[count > 1])); }
    if (svg_value_is(name, "rotate")) {
        return transform_within(transform_at(vec(n[1], n[2]), n[0], 1), transform_at(vec(-n[1], -n[2]), 0, 1));
    }
    Transform skew = SVG_IDENTITY;
    *(svg_value_is(name, "skewX") ? &skew.y_axis.x : &skew.x_axis.y) = tanf(n[0] * RADIANS_PER_DEGREE);
    return skew;
}

Transform svg_transform(const char *text) {
    Transform whole = SVG_IDENTITY;
    for (const char *at; text && (at = strchr(text, '(')); text = at + strspn(at, SEPARATORS ")")) {
        float numbers[6] = {0};
        at++;
        int count = svg_read_numbers(&at, numbers, COUNT_OF(numbers));
        whole = transform_within(whole, transform_named(text, numbers, count));
    }
    return whole;
}

bool svg_view_box(const SvgElement *element, Rect *out) {
    const char *text = svg_attribute(element, "viewBox");
    float n[4];
    if (svg_read_numbers(&text, n, 4) < 4 || n[2] <= 0 || n[3] <= 0) { return false; }
    *out = (Rect){n[0], n[1], n[2], n[3]};
    return true;
}

typedef struct {
    SvgOutline outline;
    Vec at, start;
    Vec control; /* The last curve's, for a smooth one to mirror. */
} PathCursor;

static void line_to(PathCursor *path, Vec to) {
    path->outline.extent = svg_extent_joined(svg_extent_joined(path->outline.extent, (SvgExtent){to, to}),
                                             (SvgExtent){path->at, path->at});
    path->outline.length += vec_length(vec_sub(to, path->at));
    path->at = path->control = to;
}

static void curve_to(PathCursor *path, Vec first, Vec second, Vec to) {
    Vec from = path->at;
    for (int step = 1; step < CURVE_STEPS; step++) {
        float t = (float)step / CURVE_STEPS;
        Vec middle = vec_lerp(first, second, t);
        line_to(path, vec_lerp(vec_lerp(vec_lerp(from, first, t), middle, t),
                               vec_lerp(middle, vec_lerp(second, to, t), t), t));
    }
    line_to(path, to);
    path->control = second;
}

static void quadratic_to(PathCursor *path, Vec control, Vec to) {
    curve_to(path, vec_lerp(path->at, control, 2.0F / 3), vec_lerp(to, control, 2.0F / 3), to);
    path->control = control;
}

/* `n` is the radii, the tilt and the two flags. The centre is found where the ellipse is a circle of radius 1. */
static void arc_to(PathCursor *path, const float *n, Vec to) {
    Vec radii = vec(fabsf(n[0]), fabsf(n[1]));
    Vec chord = transform_point(transform_at(vec(0, 0), -n[2], 0.5F), vec_sub(path->at, to));
    if (radii.x > 0 && radii.y > 0 && vec_length(chord) > 0) {
        Vec half = vec(chord.x / radii.x, chord.y / radii.y);
        float growth = fmaxf(vec_length(half), 1), reach = vec_length(half) / growth;
        half = vec_scale(half, 1 / growth);
        bool is_large = n[3] != 0, is_clockwise = n[4] != 0;
        float offset = sqrtf(fmaxf(1 - reach * reach, 0)) / reach * (is_large != is_clockwise ? 1.0F : -1.0F);
        Vec centre = vec_scale(vec(half.y, -half.x), offset);
        float first = degrees_of(vec_sub(half, centre)), sweep = 2 * asinf(fminf(reach, 1)) / RADIANS_PER_DEGREE;
        sweep = (is_large ? 360 - sweep : sweep) * (is_clockwise ? 1.0F : -1.0F);
        Transform place = transform_stretched(vec_lerp(path->at, to, 0.5F), n[2], vec_scale(radii, growth));
        for (int step = 1; step < ARC_STEPS; step++) {
            line_to(path, transform_point(place, vec_add(centre, heading(first + sweep * (float)step / ARC_STEPS))));
        }
    }
    line_to(path, to);
}

/* An arc's flags are single digits, which need nothing between them. */
static bool read_arguments(const char **text, int command, float *n) {
    static const char COMMANDS[] = "zhvmltqsca";
    static const int COUNTS[] = {0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
    const char *known = strchr(COMMANDS, command);
    for (int i = 0; known && i < COUNTS[known - COMMANDS]; i++) {
        *text += strspn(*text, SEPARATORS);
        if (command == 'a' && (i == 3 || i == 4) && **text) {
            n[i] = *(*text)++ == '1' ? 1.0F : 0.0F;
        } else if (!svg_read_numbers(text, &n[i], 1)) {
            return false;
        }
    }
    return known != NULL;
}

static void follow(PathCursor *path, int command, const float *n, Vec origin) {
    Vec a = vec_add(origin, vec(n[0], n[1])), b = vec_add(origin, vec(n[2], n[3]));
    Vec mirrored = vec_lerp(path->control, path->at, 2);
    switch (command) {
    case 'm': path->at = path->start = path->control = a; break;
    case 'l': line_to(path, a); break;
    case 'h': line_to(path, vec(a.x, path->at.y)); break;
    case 'v': line_to(path, vec(path->at.x, origin.y + n[0])); break;
    case 'c': curve_to(path, a, b, vec_add(origin, vec(n[4], n[5]))); break;
    case 's': curve_to(path, mirrored, a, b); break;
    case 'q': quadratic_to(path, a, b); break;
    case 't': quadratic_to(path, mirrored, a); break;
    case 'a': arc_to(path, n, vec_add(origin, vec(n[5], n[6]))); break;
    default: line_to(path, path->start);
    }
    path->outline.segment_count++;
}

/* A polygon's points read as a path that starts with "M". */
static SvgOutline path_outline(const char *text) {
    PathCursor path = {.outline.extent = SVG_NO_EXTENT};
    int command = 'm';
    bool is_relative = false;
    if (!text) { return path.outline; }
    while (*(text += strspn(text, SEPARATORS))) {
        if (isalpha((unsigned char)*text)) {
            is_relative = islower((unsigned char)*text);
            command = tolower((unsigned char)*text++);
        } else if (command == 'z') {
            break;
        }
        float numbers[7] = {0};
        if (!read_arguments(&text, command, numbers)) { break; }
        follow(&path, command, numbers, is_relative ? path.at : vec(0, 0));
        if (command == 'm') { command = 'l'; }
    }
    return path.outline;
}

static Vec read_pair(const SvgElement *element, const char *x, const char *y, Vec viewport) {
    return vec(svg_length(svg_attribute(element, x), viewport.x, 0),
               svg_length(svg_attribute(element, y), viewport.y, 0));
}

SvgOutline svg_outline(const SvgElement *shape, Vec viewport) {
    if (svg_is(shape, "path")) { return path_outline(svg_attribute(shape, "d")); }
    if (svg_is(shape, "polygon polyline")) { return path_outline(svg_attribute(shape, "points")); }
    Vec from = read_pair(shape, "x", "y", viewport), to = vec_add(from, read_pair(shape, "width", "height", viewport));
    if (svg_is(shape, "line")) {
        from = read_pair(shape, "x1", "y1", viewport);
        to = read_pair(shape, "x2", "y2", viewport);
    } else if (svg_is(shape, "circle ellipse")) {
        Vec centre = read_pair(shape, "cx", "cy", viewport);
        Vec radii =
            svg_is(shape, "circle") ? read_pair(shape, "r", "r", viewport) : read_pair(shape, "rx", "ry", viewport);
        from = vec_sub(centre, radii);
        to = vec_add(centre, radii);
    }
    SvgExtent extent = svg_extent_joined((SvgExtent){from, from}, (SvgExtent){to, to});
    return (SvgOutline){extent, 2 * (svg_extent_size(extent).x + svg_extent_size(extent).y), 4};
}
