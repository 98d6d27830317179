/* Each solid is grown by the body, so that the body moves as a point: a sweep is a few rays. */
#include "geometry/terrain.h"

#include "geometry/grid.h"

#include <chipmunk/chipmunk_structs.h>
#include <stdlib.h>

enum { SLIDES_MAX = 4 };
static const double SKIN = (double)TERRAIN_SKIN;
static const double GROUND_NORMAL = 0.7; /* Slopes of up to 45 degrees can be stood on. */
static const double GROUND_SLOPE_MAX = 1.03;

typedef struct {
    cpPolyShape *shapes; /* They point into themselves, so they never move. */
    cpBB *boxes;
    Grid grid;
} ShapeSet;

struct Terrain {
    ShapeSet plain, grown;
    bool *one_way;
    int count;
};

typedef struct {
    int solid; /* -1 when nothing was met. */
    double share;
    cpVect normal;
    double gap; /* From the ray's start to the surface, along the normal. */
} Contact;

static cpVect wide(Vec at) { return cpv((double)at.x, (double)at.y); }
static Vec narrow(cpVect at) { return vec((float)at.x, (float)at.y); }

static ShapeSet shape_set_create(const Solid *solids, int count, cpBB body) {
    ShapeSet set = {.shapes = allocate((size_t)count, sizeof(cpPolyShape)),
                    .boxes = allocate((size_t)count, sizeof(cpBB))};
    const cpVect corners[] = {{body.l, body.b}, {body.r, body.b}, {body.r, body.t}, {body.l, body.t}};
    for (int index = 0; index < count; index++) {
        cpVect points[SOLID_POINTS_MAX * 4];
        int point_count = solids[index].point_count * 4;
        for (int at = 0; at < point_count; at++) {
            points[at] = cpvsub(wide(solids[index].points[at / 4]), corners[at % 4]);
        }
        cpPolyShapeInit(&set.shapes[index], NULL, point_count, points, cpTransformIdentity, 0);
        set.boxes[index] = cpShapeUpdate(&set.shapes[index].shape, cpTransformIdentity);
    }
    set.grid = grid_create(set.boxes, count);
    return set;
}

static void shape_set_free(ShapeSet *set, int count) {
    for (int index = 0; index < count; index++) { cpShapeDestroy(&set->shapes[index].shape); }
    free(set->shapes);
    free(set->boxes);
    grid_free(&set->grid);
}

Terrain *terrain_create(const Solid *solids, int solid_count, Vec body_size) {
    Terrain *terrain = allocate(1, sizeof *terrain);
    cpVect size = wide(body_size);
    terrain->count = solid_count;
    terrain->plain = shape_set_create(solids, solid_count, cpBBNew(0, 0, 0, 0));
    terrain->grown = shape_set_create(solids, solid_count, cpBBNew(-size.x / 2, 0, size.x / 2, size.y - 2 * SKIN));
    terrain->one_way = allocate((size_t)solid_count, sizeof(bool));
    for (int index = 0; index < solid_count; index++) { terrain->one_way[index] = solids[index].one_way; }
    return terrain;
}

void terrain_destroy(Terrain *terrain) {
    if (!terrain) { return; }
    shape_set_free(&terrain->plain, terrain->count);
    shape_set_free(&terrain->grown, terrain->count);
    free(terrain->one_way);
    free(terrain);
}

/* The first surface that faces the ray. One-way solids count only as ground for `landing_up`, and never when it is 0.
 */
static Contact cast(const Terrain *terrain, const ShapeSet *set, cpVect from, cpVect by, int landing_up) {
    /* Rounding can leave a body a hair inside a one-way solid, so those are tried from a hair higher. */
    cpVect raised = cpv(from.x, from.y + landing_up * SKIN / 4);
    cpVect to = cpvadd(from, by);
    cpBB area = cpBBExpand(cpBBExpand(cpBBNew(to.x, to.y, to.x, to.y), from), raised);
    Contact first = {.solid = -1, .share = 1};
    GridWalk walk = grid_walk(&set->grid, area);
    for (int index; (index = grid_next(&walk)) >= 0;) {
        bool one_way = terrain->one_way[index];
        if (!cpBBIntersects(area, set->boxes[index]) || index == first.solid || (one_way && !landing_up)) { continue; }
        /* cpShapeSegmentQuery would add a point query, and call leaving a surface a hit. */
        const cpShape *shape = &set->shapes[index].shape;
        cpSegmentQueryInfo hit = {0};
        shape->klass->segmentQuery(shape, one_way ? raised : from, to, 0, &hit);
        if (!hit.shape || cpvdot(hit.normal, by) >= 0) { continue; }
        if (one_way && hit.normal.y * landing_up <= GROUND_NORMAL) { continue; }
        if (first.solid < 0 || hit.alpha < first.share) {
            first = (Contact){index, hit.alpha, hit.normal, cpvdot(cpvsub(from, hit.point), hit.normal)};
        }
    }
    return first;
}

/* The solid that `point` is deepest in or on. Its distance is positive when there is none.
 * Exactly on an edge, Chipmunk2D gives NaN as the nearest point, so use only the distance and the gradient. */
static cpPointQueryInfo deepest(const Terrain *terrain, const ShapeSet *set, cpVect point) {
    cpPointQueryInfo worst = {.distance = 1};
    GridWalk walk = grid_walk(&set->grid, cpBBNew(point.x, point.y, point.x, point.y));
    for (int index; (index = grid_next(&walk)) >= 0;) {
        if (!cpBBContainsVect(set->boxes[index], point) || terrain->one_way[index]) { continue; }
        cpPointQueryInfo found;
        if (cpShapePointQuery(&set->shapes[index].shape, point, &found) < worst.distance) { worst = found; }
    }
    return worst;
}

bool terrain_blocks_body(const Terrain *terrain, Vec position) {
    return deepest(terrain, &terrain->grown, wide(position)).distance < 0;
}

float terrain_ray(const Terrain *terrain, Vec from, Vec to) {
    if (deepest(terrain, &terrain->plain, wide(from)).distance < 0) { return 0; }
    return (float)cast(terrain, &terrain->plain, wide(from), cpvsub(wide(to), wide(from)), 0).share;
}

int terrain_ray_effort(const Terrain *terrain, Vec from, Vec to) {
    return grid_walk_length(grid_walk(&terrain->plain.grid, cpBBExpand(cpBBNewForExtents(wide(from), 0, 0), wide(to))));
}

typedef struct {
    const Terrain *terrain;
    int up, landing_up;
    cpVect at;
    SweepResult result;
} SweptBody;

static Contact look(const SweptBody *body, cpVect by) {
    return cast(body->terrain, &body->terrain->grown, body->at, by, body->landing_up);
}

static bool is_ground(const SweptBody *body, Contact contact) { return contact.normal.y * body->up > GROUND_NORMAL; }

/* Moves along `by` to one skin short of the contact, and returns the rest of the way. */
static cpVect close_in(SweptBody *body, cpVect by, Contact contact) {
    double share = cpfclamp01((contact.gap - SKIN) / -cpvdot(contact.normal, by));
    body->at = cpvadd(body->at, cpvmult(by, share));
    if (contact.gap < SKIN / 2) {
        cpVect away = is_ground(body, contact) ? cpv(0, 1 / contact.normal.y) : contact.normal;
        cpVect lift = cpvmult(away, SKIN - contact.gap);
        if (look(body, lift).solid < 0) { body->at = cpvadd(body->at, lift); }
    }
    return cpvmult(by, 1 - share);
}

static void stand_on(SweptBody *body, Contact contact) {
    body->result.grounded = true;
    body->result.on_one_way = body->terrain->one_way[contact.solid];
}

/* What is left of a move once a wall or ceiling has taken its part. Pushing into a steep slope never climbs it. */
static cpVect deflected(const SweptBody *body, cpVect rest, cpVect normal) {
    cpVect along = cpvsub(rest, cpvmult(normal, cpvdot(rest, normal)));
    return along.y * body->up > cpfmax(rest.y * body->up, 0) ? cpv(0, rest.y) : along;
}

/* Returns whether the body went on from ground that it met, and so may have left it. */
static bool slide(SweptBody *body, cpVect by) {
    bool walked = false;
    double last_lean = 0;
    for (int round = 0; round < SLIDES_MAX && !cpveql(by, cpvzero); round++) {
        Contact contact = look(body, by);
        if (contact.solid < 0) {
            body->at = cpvadd(body->at, by);
            break;
        }
        by = close_in(body, by, contact);
        cpVect normal = contact.normal;
        if (is_ground(body, contact)) {
            stand_on(body, contact);
            by.y = -by.x * normal.x / normal.y;
            walked = by.x != 0;
            continue;
        }
        bool ceiling = normal.y * body->up < -GROUND_NORMAL;
        body->result.hit_ceiling |= ceiling;
        body->result.hit_wall |= !ceiling;
        if (by.y * body->up < 0 && normal.x * last_lean < 0 && !ceiling) {
            /* Wedged between two steep sides: without a footing it could never jump out. */
            stand_on(body, contact);
            return false;
        }
        last_lean = normal.x;
        by = deflected(body, by, normal);
    }
    return walked;
}

static void snap_to_ground(SweptBody *body, double run) {
    cpVect down = cpv(0, -body->up * (cpfabs(run) * GROUND_SLOPE_MAX + 8 * SKIN));
    Contact contact = look(body, down);
    body->result.grounded = body->result.on_one_way = false;
    if (contact.solid < 0 || !is_ground(body, contact)) { return; }
    close_in(body, down, contact);
    stand_on(body, contact);
}

/* Rounding to floats can put a body that grazed a solid on or in it. */
static Vec rounded_outside(const Terrain *terrain, cpVect at, Vec fallback) {
    Vec position = narrow(at);
    cpPointQueryInfo overlap = deepest(terrain, &terrain->grown, wide(position));
    if (overlap.distance > 0) { return position; }
    position = narrow(cpvadd(wide(position), cpvmult(overlap.gradient, SKIN - overlap.distance)));
    return terrain_blocks_body(terrain, position) ? fallback : position;
}

SweepResult terrain_sweep(const Terrain *terrain, Sweep sweep) {
    SweptBody body = {
        .terrain = terrain, .up = sweep.up, .landing_up = sweep.drops ? 0 : sweep.up, .at = wide(sweep.from)};
    cpVect by = wide(sweep.by);
    bool walked = slide(&body, by);
    if (walked || (sweep.keeps_ground && !body.result.grounded && by.y * sweep.up <= 0)) {
        snap_to_ground(&body, by.x);
    }
    body.result.position = rounded_outside(terrain, body.at, sweep.from);
    return body.result;
}
