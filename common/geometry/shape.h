/* The shapes that hit and are hit. */
#pragma once

#include "core/vec.h"

typedef enum { SHAPE_BOX, SHAPE_CIRCLE, SHAPE_RING, SHAPE_BEAM } ShapeKind;

/* A circle, or a ring's outer edge, is the one that fits its bounds, which are then square. */
typedef struct {
    ShapeKind kind;
    Box bounds;
    float width; /* Of a ring's band, or of a beam. */
    Vec axis;    /* From a beam's middle to one end. */
} Shape;

/* Puts a shape that was written about the origin, facing right, at `position`. */
static inline Shape shape_placed(Shape shape, Vec position, int facing) {
    shape.bounds.centre = vec_add(position, vec_facing(shape.bounds.centre, facing));
    return shape;
}

static inline Shape shape_box(Box box) { return (Shape){.kind = SHAPE_BOX, .bounds = box}; }

static inline Shape shape_circle(Vec centre, float radius) {
    return (Shape){.kind = SHAPE_CIRCLE, .bounds = {centre, {radius, radius}}};
}

static inline Shape shape_beam(Vec from, Vec to, float width) {
    Vec axis = vec_scale(vec_sub(to, from), 0.5F);
    return (Shape){
        SHAPE_BEAM, {vec_add(from, axis), {fabsf(axis.x) + width / 2, fabsf(axis.y) + width / 2}}, width, axis};
}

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
    Vec apart = vec_sub(box.centre, shape.bounds.centre);
    if (shape.kind == SHAPE_BEAM) {
        Vec across = vec_direction(vec(-shape.axis.y, shape.axis.x), vec(0, 1));
        return fabsf(vec_dot(apart, across)) <
               shape.width / 2 + vec_dot(box.half, vec(fabsf(across.x), fabsf(across.y)));
    }
    if (shape.kind == SHAPE_RING &&
        vec_length(vec_add(vec(fabsf(apart.x), fabsf(apart.y)), box.half)) <= shape.bounds.half.x - shape.width) {
        return false;
    }
    Vec gap = vec_sub(box_nearest_point(box, shape.bounds.centre), shape.bounds.centre);
    return vec_dot(gap, gap) < shape.bounds.half.x * shape.bounds.half.x;
}
