/* Points and boxes. In the world a unit is one tile, and y points up.
 * Everything here gives the same bits on every machine, so prediction may use it. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    float x, y;
} Vec;

typedef struct {
    Vec centre, half;
} Box;

static inline Vec vec(float x, float y) { return (Vec){x, y}; }
static inline Vec vec_add(Vec a, Vec b) { return vec(a.x + b.x, a.y + b.y); }
static inline Vec vec_sub(Vec a, Vec b) { return vec(a.x - b.x, a.y - b.y); }
static inline Vec vec_scale(Vec a, float by) { return vec(a.x * by, a.y * by); }
static inline float vec_dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
static inline float vec_length(Vec a) { return sqrtf(vec_dot(a, a)); }
static inline float lerp(float from, float to, float share) { return from + (to - from) * share; }
static inline Vec vec_lerp(Vec from, Vec to, float share) { return vec_add(from, vec_scale(vec_sub(to, from), share)); }

/* Mirrors an offset that was written for someone who faces right. */
static inline Vec vec_facing(Vec offset, int facing) { return vec(offset.x * (float)facing, offset.y); }

/* Turns `a` by the angle of the unit vector `turn`. */
static inline Vec vec_rotate(Vec a, Vec turn) { return vec(a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x); }

/* `a` at length 1, or `fallback` when it is too short to have a direction. */
static inline Vec vec_direction(Vec a, Vec fallback) {
    float length = vec_length(a);
    return length > 1e-4F ? vec_scale(a, 1 / length) : fallback;
}

/* Moves `value` toward `goal` by at most `step`. */
static inline float approach(float value, float goal, float step) {
    if (fabsf(goal - value) <= step) { return goal; }
    return value < goal ? value + step : value - step;
}

static inline float box_bottom(Box box) { return box.centre.y - box.half.y; }

static inline bool boxes_overlap(Box a, Box b) {
    return fabsf(a.centre.x - b.centre.x) < a.half.x + b.half.x && fabsf(a.centre.y - b.centre.y) < a.half.y + b.half.y;
}

/* The sine of a whole turn times `turns`, within 0.0001. The C library's differs between machines. */
float sine_of_turns(float turns);

/* The unit vector at `degrees` anticlockwise from the right. Exact at right angles. */
Vec vec_of_degrees(float degrees);
