#include "geometry/route.h"

#include "geometry/solids.h"

#include <stdlib.h>

static const float STEP = 0.125F;
static const float STEEP_NORMAL = 0.8F; /* On slopes steeper than this, the least bump is too steep. */
static const float TOE_MARGIN = 0.005F;
static const float FLOOR_NORMAL = (float)GROUND_NORMAL;
static const float MISDRAWN_FLOOR_NORMAL = (float)MISDRAWN_GROUND_NORMAL;

typedef struct {
    RouteWish wish;
    float radius;
    Solid *solids; /* Only those within reach. */
    int solid_count;
} Baker;

static Vec nearest_on_edge(Vec from, Vec to, Vec point) {
    Vec edge = vec_sub(to, from);
    float share = vec_dot(vec_sub(point, from), edge) / MAX(vec_dot(edge, edge), 1e-9F);
    return vec_lerp(from, to, CLAMP(share, 0, 1));
}

/* The way from the nearest surface to `point`. */
static Vec clearance(const Baker *baker, Vec point) {
    Vec best = vec(0, 1e6F);
    for (const Solid *solid = baker->solids; solid < baker->solids + baker->solid_count; solid++) {
        for (int index = 0; index < solid->point_count; index++) {
            Vec next = solid->points[(index + 1) % solid->point_count];
            Vec gap = vec_sub(point, nearest_on_edge(solid->points[index], next, point));
            if (vec_dot(gap, gap) < vec_dot(best, best)) { best = gap; }
        }
    }
    return best;
}

/* A circle pulled toward its nearest contact, and turned by that pull. */
static RoutePoint cling(const Baker *baker, Vec centre) {
    Vec gap = clearance(baker, centre);
    Vec normal = vec_direction(gap, vec(0, 1));
    return (RoutePoint){vec_add(vec_sub(centre, gap), vec_scale(normal, baker->radius)), normal};
}

/* Whether the surface nearest to `point` is too steep only by a slip of the hand: it is a lip on the floor under the
 * point, or a slope that was meant to be 45 degrees. */
static bool is_misdrawn_floor(const Baker *baker, Vec point) {
    float slack = baker->wish.slack;
    Vec gap = clearance(baker, point);
    Vec touched = vec_sub(point, gap);
    bool near_45 = gap.y >= MISDRAWN_FLOOR_NORMAL * vec_length(gap);
    for (const Solid *solid = baker->solids; solid < baker->solids + baker->solid_count; solid++) {
        for (int index = 0; slack > 0 && index < solid->point_count; index++) {
            Vec right = solid->points[index];
            Vec left = solid->points[(index + 1) % solid->point_count];
            Vec edge = vec_sub(right, left);
            if (edge.x <= 0 || !slope_is_meant_as_ground(edge, slack)) { continue; }
            bool steep = edge.x < STEEP_NORMAL * vec_length(edge);
            if (near_45 && steep && vec_length(vec_sub(touched, nearest_on_edge(left, right, touched))) < slack) {
                return true;
            }
            if (point.x < left.x - slack || point.x > right.x + slack) { continue; }
            float lip = touched.y - (left.y + edge.y * CLAMP((touched.x - left.x) / edge.x, 0, 1));
            if (gap.y > 0 && lip > TERRAIN_SKIN && lip <= slack * (1 + MIN(fabsf(edge.y) / edge.x, 1) / 2)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_over_floor(const Baker *baker, Vec point, float least_normal) {
    return cling(baker, point).normal.y >= least_normal || is_misdrawn_floor(baker, point);
}

static bool step_along(const Baker *baker, RoutePoint *at, float way) {
    if (baker->wish.kind == ROUTE_FLY) {
        at->centre = vec_add(at->centre, vec_scale(baker->wish.heading, way * STEP));
        return vec_length(clearance(baker, at->centre)) >= baker->radius;
    }
    Vec ahead = vec_scale(vec(at->normal.y, -at->normal.x), way);
    *at = cling(baker, vec_add(at->centre, vec_scale(ahead, STEP)));
    if (baker->wish.kind == ROUTE_CRAWL) { return true; }
    /* Its toes must be on a floor too, or it would hang half over a ledge. */
    return (at->normal.y >= FLOOR_NORMAL || is_misdrawn_floor(baker, at->centre)) &&
           is_over_floor(baker, vec_add(at->centre, vec_scale(ahead, baker->radius)), FLOOR_NORMAL + TOE_MARGIN);
}

/* Fills `points` outward from `points[0]`, and returns how many more there are. */
static int trace(const Baker *baker, RoutePoint *points, int way, int most, bool *loops) {
    RoutePoint at = points[0];
    for (int count = 0; count < most; count++) {
        if (!step_along(baker, &at, (float)way) || !boxes_overlap((Box){.centre = at.centre}, baker->wish.within)) {
            return count;
        }
        *loops = count > 4 && vec_length(vec_sub(at.centre, points[0].centre)) < 0.55F * STEP;
        if (*loops) { return count; }
        points[way * (count + 1)] = at;
    }
    return most;
}

static void keep(Route *route, const Baker *baker, const RoutePoint *points) {
    route->points = allocate((size_t)route->count, sizeof(RoutePoint));
    Vec *centres = allocate((size_t)route->count, sizeof(Vec));
    for (int index = 0; index < route->count; index++) {
        RoutePoint point = points[index];
        if (baker->wish.kind == ROUTE_PATROL) {
            float floor = point.centre.y - baker->radius / MAX(point.normal.y, MISDRAWN_FLOOR_NORMAL);
            point = (RoutePoint){vec(point.centre.x, floor + baker->wish.size.y / 2), {0, 1}};
        }
        route->points[index] = point;
        centres[index] = point.centre;
    }
    route->bounds = box_around(centres, route->count);
    route->bounds.half = vec_add(route->bounds.half, baker->wish.size);
    free(centres);
}

bool route_bake(Route *route, RouteWish wish, const Solid *solids, int solid_count) {
    Baker baker = {wish, (wish.kind == ROUTE_CRAWL ? wish.size.y : wish.size.x) / 2,
                   allocate((size_t)solid_count, sizeof(Solid)), 0};
    float reach = wish.range + wish.size.x + wish.size.y + 1;
    for (const Solid *solid = solids; solid < solids + solid_count; solid++) {
        bool near = boxes_overlap(box_around(solid->points, solid->point_count), (Box){wish.centre, {reach, reach}});
        if (near && (wish.kind != ROUTE_FLY || !solid->one_way)) { baker.solids[baker.solid_count++] = *solid; }
    }
    if (wish.kind == ROUTE_PATROL) { wish.centre.y += baker.radius - wish.size.y / 2; }
    float gap = vec_length(clearance(&baker, wish.centre));
    bool ok = wish.kind == ROUTE_FLY ? gap >= baker.radius : gap <= baker.radius + 1;
    int most = (int)(wish.range / STEP);
    RoutePoint *points = allocate(2 * (size_t)most + 1, sizeof(RoutePoint));
    points[most] = wish.kind == ROUTE_FLY ? (RoutePoint){wish.centre, {0, 1}} : cling(&baker, wish.centre);
    ok = ok && (wish.kind != ROUTE_PATROL || is_over_floor(&baker, wish.centre, FLOOR_NORMAL));
    if (ok) {
        *route = (Route){.way = wish.kind == ROUTE_FLY || wish.heading.x > 0 ? 1 : -1};
        int ahead = trace(&baker, points + most, 1, most, &route->loops);
        route->start = route->loops ? 0 : trace(&baker, points + most, -1, most, &route->loops);
        route->count = route->start + 1 + (route->loops && route->start > 0 ? 0 : ahead);
        route->effort = route->count * baker.solid_count;
        keep(route, &baker, points + most - route->start);
    }
    free(points);
    free(baker.solids);
    return ok;
}

RoutePoint route_at(const Route *route, double distance, int *facing) {
    *facing = route->way;
    if (route->count == 1) { return route->points[0]; }
    double lap = route->loops ? route->count : 2 * (route->count - 1);
    double along = route->start + route->way * distance / (double)STEP;
    along -= floor(along / lap) * lap;
    if (!route->loops && along >= lap / 2) {
        along = lap - along;
        *facing = -*facing;
    }
    int index = MIN((int)along, route->count - (route->loops ? 1 : 2));
    RoutePoint from = route->points[index];
    RoutePoint to = route->points[(index + 1) % route->count];
    if (vec_dot(vec_sub(to.centre, from.centre), vec(from.normal.y, -from.normal.x)) < 0) { *facing = -*facing; }
    float share = (float)(along - index);
    return (RoutePoint){vec_lerp(from.centre, to.centre, share),
                        vec_direction(vec_lerp(from.normal, to.normal, share), from.normal)};
}
