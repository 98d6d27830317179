/* A level's fixed solids, and how a player's body moves among them.
 * A Terrain never changes once made, so rooms and threads may share one. Queries never allocate,
 * and equal arguments give equal bits. */
#pragma once

#include "core/basics.h"
#include "geometry/shape.h"

enum { SOLID_POINTS_MAX = 8 };

/* The gap that a body keeps from what it rests on or runs into. */
#define TERRAIN_SKIN (1.0F / 256)

/* Shapes are drawn by hand. A lip, crack or low ceiling of up to this size (6 pixels of a 32-pixel tile) was not
 * meant. Wherever a `slack` is taken it is this, or 0 to take every shape exactly as drawn. */
#define DRAWING_SLACK (3.0F / 16)

/* The upward part of the normal of the steepest ground: 45 degrees, and 53 for a slope that was meant to be 45. */
#define GROUND_NORMAL 0.7
#define MISDRAWN_GROUND_NORMAL 0.6

/* Whether a slope with this edge would be one of 45 degrees or less, had each end been drawn `slack` better. */
static inline bool slope_is_meant_as_ground(Vec edge, float slack) {
    return slack > 0 && fabsf(edge.y) <= fabsf(edge.x) + 2 * slack;
}

/* A convex polygon, anticlockwise. */
typedef struct {
    Vec points[SOLID_POINTS_MAX];
    int point_count;
    bool one_way; /* Stops only a body that lands on it. */
} Solid;

typedef struct Terrain Terrain;

/* The body fits under a ceiling of exactly its height, and bridges a gap of exactly its width. */
Terrain *terrain_create(const Solid *solids, int solid_count, Vec body_size, float slack);
void terrain_destroy(Terrain *terrain);

typedef struct {
    Vec from, by;
    int up;            /* 1, or -1 under flipped gravity. */
    bool keeps_ground; /* It stood on ground and is not jumping: follow slopes up and down, keeping by.x. */
    bool drops;        /* One-way solids do not stop it. */
} Sweep;

typedef struct {
    Vec position;
    bool grounded, on_one_way, hit_wall, hit_ceiling;
} SweepResult;

/* Slides the body along what it meets, and over lips. It must start outside every solid, and it ends outside every
 * solid. */
SweepResult terrain_sweep(const Terrain *terrain, const Sweep *sweep);

/* Whether a body at `position` would overlap a solid. One-way solids do not count. */
bool terrain_blocks_body(const Terrain *terrain, Vec position);

/* The share of the way, 0 to 1, that a point travels before it enters a solid. One-way solids do not count.
 * A ray straight up or down, as when looking for a floor, does not go into cracks. */
float terrain_ray(const Terrain *terrain, Vec from, Vec to);

/* At most how many solids are looked at by that ray, or by any first part of it. */
int terrain_ray_effort(const Terrain *terrain, Vec from, Vec to);
