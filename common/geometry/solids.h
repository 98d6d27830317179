/* Making Solids out of what people draw: any simple polygon, and walls of tiles. */
#pragma once

#include "geometry/terrain.h"

enum { POLYGON_POINTS_MAX = 128 };

/* Starts zeroed; `items` is released with free(). */
typedef struct {
    Solid *items;
    int count, capacity;
} SolidList;

Solid solid_box(Vec low, Vec high);

/* The smallest box that holds the points, of which there is at least one. */
Box box_around(const Vec *points, int count);

/* Adds a convex solid of either winding. A box that continues the last one to the right only lengthens it. */
void solids_add(SolidList *list, Solid solid);

/* Adds a polygon of either winding, in convex pieces. False if it has no area, or crosses itself by more than
 * `slack`. */
bool solids_add_polygon(SolidList *list, const Vec *points, int count, bool one_way, float slack);

/* Joins boxes that share a whole side. One-way boxes join only sideways, since each top can be stood on. */
void solids_merge(SolidList *list);
