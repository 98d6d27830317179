/* Placing things on a picture, where y points down and angles are degrees clockwise. */
#pragma once

#include "core/vec.h"

#define RADIANS_PER_DEGREE 0.017453292F

typedef struct {
    Vec x_axis, y_axis, origin;
} Transform;

typedef struct {
    float x, y, width, height;
} Rect;

static inline Vec heading(float degrees) {
    return vec(cosf(degrees * RADIANS_PER_DEGREE), sinf(degrees * RADIANS_PER_DEGREE));
}
static inline float degrees_of(Vec direction) { return atan2f(direction.y, direction.x) / RADIANS_PER_DEGREE; }
static inline Vec vec_along(Vec from, Vec direction, float distance) {
    return vec_add(from, vec_scale(direction, distance));
}

/* Stretches, then turns, then moves. */
static inline Transform transform_stretched(Vec origin, float degrees, Vec scale) {
    Vec turn = heading(degrees);
    return (Transform){vec_scale(turn, scale.x), vec_scale(vec(-turn.y, turn.x), scale.y), origin};
}
static inline Transform transform_at(Vec origin, float degrees, float scale) {
    return transform_stretched(origin, degrees, vec(scale, scale));
}

static inline Vec transform_point(Transform by, Vec point) {
    return vec(by.origin.x + by.x_axis.x * point.x + by.y_axis.x * point.y,
               by.origin.y + by.x_axis.y * point.x + by.y_axis.y * point.y);
}

/* `inner` first, then `outer`. */
static inline Transform transform_within(Transform outer, Transform inner) {
    Transform turn = {outer.x_axis, outer.y_axis, {0, 0}};
    return (Transform){transform_point(turn, inner.x_axis), transform_point(turn, inner.y_axis),
                       transform_point(outer, inner.origin)};
}

static inline bool rects_overlap(Rect a, Rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/* Turns the picture over about the line at `y` when `up` is -1, and leaves it when `up` is 1. */
static inline Transform transform_upright(float y, float up) { return (Transform){{1, 0}, {0, up}, {0, y - up * y}}; }
