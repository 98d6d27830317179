/* The paths of enemies that have no brain, baked once against the fixed solids. */
#pragma once

#include "geometry/terrain.h"

typedef enum {
    ROUTE_NONE,
    ROUTE_PATROL, /* Walks, and turns at a wall or a ledge. */
    ROUTE_CRAWL,  /* Follows the surface round floors, walls and ceilings. */
    ROUTE_FLY,    /* Flies straight, and reverses on contact. */
} RouteKind;

typedef struct {
    Vec centre;
    Vec normal; /* Away from what it clings to; straight up for any but a crawler. */
} RoutePoint;

/* Points a fixed step apart. It is travelled round and round if it loops, and otherwise to and fro. */
typedef struct {
    RoutePoint *points; /* Released with free(). */
    int count, start;
    bool loops;
    int way; /* 1 when it sets off toward the later points, else -1. */
    Box bounds;
    int effort; /* Of baking it: its points times the solids within its range. */
} Route;

typedef struct {
    RouteKind kind;
    Vec centre, size;
    Vec heading; /* A flyer's; for the others only the sign of x counts. */
    float range; /* It turns back this far along either way, at the latest. */
    Box within;
    float slack;
} RouteWish;

/* False when a walker or crawler has nothing to cling to, or a flyer is inside a solid. */
bool route_bake(Route *route, RouteWish wish, const Solid *solids, int solid_count);

/* Where it is after `distance`. `facing` is 1 when it moves to the right, as seen with its normal up. */
RoutePoint route_at(const Route *route, double distance, int *facing);
