#include "geometry/solids.h"

#include <stdlib.h>
#include <string.h>

/* Positive when the way from a through b to c bends left. */
static double bend(Vec a, Vec b, Vec c) {
    return ((double)b.x - (double)a.x) * ((double)c.y - (double)a.y) -
           ((double)b.y - (double)a.y) * ((double)c.x - (double)a.x);
}

static bool same_point(Vec a, Vec b) { return a.x == b.x && a.y == b.y; }

static double twice_area(const Vec *points, int count) {
    double sum = 0;
    for (int at = 2; at < count; at++) { sum += bend(points[0], points[at - 1], points[at]); }
    return sum;
}

static void wind_anticlockwise(Vec *points, int count) {
    if (twice_area(points, count) >= 0) { return; }
    for (int low = 0, high = count - 1; low < high; low++, high--) {
        Vec swapped = points[low];
        points[low] = points[high];
        points[high] = swapped;
    }
}

static void find_extremes(const Vec *points, int count, Vec *low, Vec *high) {
    *low = *high = points[0];
    for (int at = 1; at < count; at++) {
        *low = vec(MIN(low->x, points[at].x), MIN(low->y, points[at].y));
        *high = vec(MAX(high->x, points[at].x), MAX(high->y, points[at].y));
    }
}

Box box_around(const Vec *points, int count) {
    Vec low;
    Vec high;
    find_extremes(points, count, &low, &high);
    return (Box){vec_lerp(low, high, 0.5F), vec_scale(vec_sub(high, low), 0.5F)};
}

Solid solid_box(Vec low, Vec high) {
    return (Solid){.points = {low, {high.x, low.y}, high, {low.x, high.y}}, .point_count = 4};
}

/* In a list, a box starts at its lower left corner, so its third point is its upper right. */
static bool is_box(const Solid *solid) {
    for (int at = 0; at < 4; at++) {
        Vec next = solid->points[(at + 1) % 4];
        if (solid->points[at].x != next.x && solid->points[at].y != next.y) { return false; }
    }
    return solid->point_count == 4;
}

/* Grows `box` over `next` if that continues it to the right or upward. */
static bool absorb(Solid *box, const Solid *next) {
    if (!is_box(box) || !is_box(next) || box->one_way != next->one_way) { return false; }
    bool beside = same_point(box->points[1], next->points[0]) && same_point(box->points[2], next->points[3]);
    bool above = same_point(box->points[3], next->points[0]) && same_point(box->points[2], next->points[1]);
    if (!beside && (!above || box->one_way)) { return false; }
    *box = solid_box(box->points[0], next->points[2]);
    box->one_way = next->one_way;
    return true;
}

void solids_add(SolidList *list, Solid solid) {
    if (twice_area(solid.points, solid.point_count) == 0) { return; }
    wind_anticlockwise(solid.points, solid.point_count);
    if (is_box(&solid)) {
        Vec low;
        Vec high;
        find_extremes(solid.points, 4, &low, &high);
        memcpy(solid.points, solid_box(low, high).points, sizeof solid.points);
    }
    if (list->count > 0 && absorb(&list->items[list->count - 1], &solid)) { return; }
    if (list->count == list->capacity) {
        list->capacity = list->capacity * 2 + 4;
        list->items = reallocate(list->items, (size_t)list->capacity, sizeof(Solid));
    }
    list->items[list->count++] = solid;
}

/* A total order, so that every qsort gives the same list: boxes first, in rows or in columns. */
static int compare_solids(const Solid *a, const Solid *b, bool columns) {
    if (is_box(a) != is_box(b)) { return is_box(a) ? -1 : 1; }
    if (a->one_way != b->one_way) { return a->one_way ? 1 : -1; }
    if (a->point_count != b->point_count) { return a->point_count - b->point_count; }
    for (int axis = 0; axis < 2; axis++) {
        for (int at = 0; at < a->point_count; at++) {
            float gap = (axis == 0) == columns ? a->points[at].x - b->points[at].x : a->points[at].y - b->points[at].y;
            if (gap != 0) { return gap < 0 ? -1 : 1; }
        }
    }
    return 0;
}

static int in_rows(const void *a, const void *b) { return compare_solids(a, b, false); }
static int in_columns(const void *a, const void *b) { return compare_solids(a, b, true); }

static void merge_neighbours(SolidList *list, int (*order)(const void *, const void *)) {
    qsort(list->items, (size_t)list->count, sizeof(Solid), order);
    int kept = 1;
    for (int index = 1; index < list->count; index++) {
        if (!absorb(&list->items[kept - 1], &list->items[index])) { list->items[kept++] = list->items[index]; }
    }
    list->count = kept;
}

void solids_merge(SolidList *list) {
    if (list->count == 0) { return; }
    merge_neighbours(list, in_rows);
    merge_neighbours(list, in_columns);
}

enum { LOOP_POINTS_MAX = 16 };

typedef struct {
    Vec points[POLYGON_POINTS_MAX];
    int count;
} Ring;

static Vec ring_point(const Ring *ring, int at) { return ring->points[at % ring->count]; }

/* Removes `count` points from `first` on, wrapping round. */
static void ring_remove(Ring *ring, int first, int count) {
    Ring rest = {.count = ring->count - count};
    for (int at = 0; at < rest.count; at++) { rest.points[at] = ring_point(ring, first + count + at); }
    *ring = rest;
}

static void drop_straight_points(Ring *ring) {
    for (int at = 0; ring->count >= 3 && at < ring->count; at++) {
        if (bend(ring_point(ring, at), ring_point(ring, at + 1), ring_point(ring, at + 2)) != 0) { continue; }
        ring_remove(ring, at + 1, 1);
        at = -1;
    }
}

/* Gives the first points of two edges that cross. */
static bool find_crossing(const Ring *ring, int edges[2]) {
    for (edges[0] = 0; edges[0] < ring->count; edges[0]++) {
        Vec a = ring_point(ring, edges[0]);
        Vec b = ring_point(ring, edges[0] + 1);
        for (edges[1] = edges[0] + 2; edges[1] < ring->count; edges[1]++) {
            Vec c = ring_point(ring, edges[1]);
            Vec d = ring_point(ring, edges[1] + 1);
            if (bend(a, b, c) * bend(a, b, d) < 0 && bend(c, d, a) * bend(c, d, b) < 0) { return true; }
        }
    }
    return false;
}

/* The thickness of the sliver that the outline gains or loses without that point. */
static double weight_of_point(const Ring *ring, int at) {
    Vec a = ring_point(ring, at + ring->count - 1);
    Vec b = ring_point(ring, at);
    Vec c = ring_point(ring, at + 1);
    float longest = MAX(vec_length(vec_sub(a, c)), MAX(vec_length(vec_sub(a, b)), vec_length(vec_sub(b, c))));
    return fabs(bend(a, b, c)) / (double)longest;
}

/* A double click, or a last point just past the first, makes a tiny loop. False if a real crossing remains. */
static bool remove_tiny_loops(Ring *ring, float slack) {
    int edges[2];
    for (int removed = 0; find_crossing(ring, edges); removed++) {
        int lightest = edges[0];
        for (int end = 1; end < 4; end++) {
            int at = edges[end / 2] + end % 2;
            if (weight_of_point(ring, at) < weight_of_point(ring, lightest)) { lightest = at; }
        }
        if (removed == LOOP_POINTS_MAX || weight_of_point(ring, lightest) > (double)slack) { return false; }
        ring_remove(ring, lightest, 1);
        drop_straight_points(ring);
    }
    return true;
}

/* Whether `count` points from `first` on make a convex piece that holds no other point of the ring. */
static bool is_ear(const Ring *ring, int first, int count) {
    for (int at = 0; at < count; at++) {
        if (bend(ring_point(ring, first + at), ring_point(ring, first + (at + 1) % count),
                 ring_point(ring, first + (at + 2) % count)) <= 0) {
            return false;
        }
    }
    for (int other = count; other < ring->count; other++) {
        Vec point = ring_point(ring, first + other);
        bool inside = true;
        for (int at = 0; inside && at < count; at++) {
            Vec corner = ring_point(ring, first + at);
            inside = bend(corner, ring_point(ring, first + (at + 1) % count), point) >= 0 && !same_point(corner, point);
        }
        if (inside) { return false; }
    }
    return true;
}

/* Cuts the first convex piece off the ring, as large as it will grow. */
static bool cut_ear(Ring *ring, Solid *piece) {
    for (int first = 0; first < ring->count; first++) {
        int count = 2;
        while (count < MIN(ring->count, SOLID_POINTS_MAX) && is_ear(ring, first, count + 1)) { count++; }
        if (count == 2) { continue; }
        piece->point_count = count;
        for (int at = 0; at < count; at++) { piece->points[at] = ring_point(ring, first + at); }
        ring_remove(ring, first + 1, count - 2);
        drop_straight_points(ring);
        return true;
    }
    return false;
}

bool solids_add_polygon(SolidList *list, const Vec *points, int count, bool one_way, float slack) {
    if (count < 3 || count > POLYGON_POINTS_MAX) { return false; }
    Ring ring = {.count = count};
    memcpy(ring.points, points, (size_t)count * sizeof(Vec));
    drop_straight_points(&ring);
    if (!remove_tiny_loops(&ring, slack) || ring.count < 3) { return false; }
    wind_anticlockwise(ring.points, ring.count);
    while (ring.count >= 3) {
        Solid piece = {.one_way = one_way};
        if (!cut_ear(&ring, &piece)) { return false; }
        solids_add(list, piece);
    }
    return true;
}
