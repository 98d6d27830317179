/* The stage is drawn in art pixels: 60 to a unit of the world, with y pointing down. */
#pragma once

#include "core/basics.h"
#include "view/paint/transform.h"

#define ART_PER_UNIT 60.0F

static inline Vec art_point(Vec world) { return vec(world.x * ART_PER_UNIT, -world.y * ART_PER_UNIT); }

static inline Rect art_rect(Box world) {
    Vec corner = art_point(vec(world.centre.x - world.half.x, world.centre.y + world.half.y));
    return (Rect){corner.x, corner.y, 2 * world.half.x * ART_PER_UNIT, 2 * world.half.y * ART_PER_UNIT};
}

/* A sine of `cycles` per second that keeps its precision however long the game has run. */
static inline float wave(double seconds, float cycles, float offset) {
    return sine_of_turns((float)fmod(seconds * (double)cycles, 1) + offset);
}

static inline Box box_grown(Box box, float by) { return (Box){box.centre, {box.half.x + by, box.half.y + by}}; }

static inline Box box_joined(Box a, Box b) {
    Vec low = vec(MIN(a.centre.x - a.half.x, b.centre.x - b.half.x), MIN(box_bottom(a), box_bottom(b)));
    Vec high =
        vec(MAX(a.centre.x + a.half.x, b.centre.x + b.half.x), MAX(a.centre.y + a.half.y, b.centre.y + b.half.y));
    return (Box){vec_lerp(low, high, 0.5F), vec_scale(vec_sub(high, low), 0.5F)};
}
