/* The shapes that hit and are hit. */
#pragma once

#include "core/vec.h"

typedef enum { SHAPE_BOX, SHAPE_CIRCLE } ShapeKind;

/* A circle is the one that fits its bounds, which are then square. */
typedef struct {
    ShapeKind kind;
    Box bounds;
} Shape;

/* Puts a shape that was written about the origin, facing right, at `position`. */
static inline Shape shape_placed(Shape shape, Vec position, int facing) {
    shape.bounds.centre = vec_add(position, vec_facing(shape.bounds.centre, facing));
    return shape;
}

static inline Shape shape_circle(Vec centre, float radius) { return (Shape){SHAPE_CIRCLE, {centre, {radius, radius}}}; }

/* A body's position is the middle of its bottom edge. */
static inline Box body_box(Vec position, Vec size) {
    return (Box){vec(position.x, position.y + size.y / 2), vec_scale(size, 0.5F)};
}

static inline Vec box_nearest_point(Box box, Vec point) {
    return vec(approach(box.centre.x, point.x, box.half.x), approach(box.centre.y, point.y, box.half.y));
}

static inline bool shape_overlaps(Shape shape, Box box) {
    if (!boxes_overlap(shape.bounds, box)) { return false; }
    if (shape.kind == SHAPE_BOX) { return true; }
    Vec gap = vec_sub(box_nearest_point(box, shape.bounds.centre), shape.bounds.centre);
    return vec_dot(gap, gap) < shape.bounds.half.x * shape.bounds.half.x;
}
