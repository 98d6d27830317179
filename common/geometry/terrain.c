/* Each solid is grown by the body, so that the body moves as a point: a sweep is a few rays. */
#include "geometry/terrain.h"

#include "geometry/grid.h"

#include <chipmunk/chipmunk_structs.h>
#include <stdlib.h>

enum { SLIDES_MAX = 4, LIPS_MAX = 8, NEIGHBOURS_MAX = 2048 };
static const double SKIN = (double)TERRAIN_SKIN;
static const double GROUND_SLOPE_MAX = 1.03;
static const double WALL_NORMAL = 0.95; /* Its sideways part, for a wall within 18 degrees of upright. */

typedef struct {
    cpPolyShape *shapes; /* They point into themselves, so they never move. */
    cpBB *boxes;
    Grid grid;
} ShapeSet;

struct Terrain {
    ShapeSet plain, grown;
    bool *one_way;
    int count;
    double slack;
};

typedef struct {
    int solid; /* -1 when nothing was met. */
    double share;
    cpVect normal;
    double gap; /* From the ray's start to the surface, along the normal. */
    bool level; /* It is ground for whoever it faces: a floor, or a ceiling under flipped gravity. */
} Contact;

static cpVect wide(Vec at) { return cpv((double)at.x, (double)at.y); }
static Vec narrow(cpVect at) { return vec((float)at.x, (float)at.y); }

/* `trims`, unless NULL, holds for each solid how much shorter the body counts when it is below that solid. */
static ShapeSet shape_set_create(const Solid *solids, int count, cpBB body, const double *trims) {
    ShapeSet set = {.shapes = allocate((size_t)count, sizeof(cpPolyShape)),
                    .boxes = allocate((size_t)count, sizeof(cpBB))};
    for (int index = 0; index < count; index++) {
        double top = body.t - (trims ? trims[index] : 0);
        const cpVect corners[] = {{body.l, body.b}, {body.r, body.b}, {body.r, top}, {body.l, top}};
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

/* By how much a solid hangs too low over the floors under and beside it, where it was meant to leave just room. */
static double missing_headroom(const Terrain *terrain, int solid, cpVect body_size) {
    cpBB box = terrain->plain.boxes[solid];
    double floor = box.b - body_size.y;
    cpBB band = cpBBNew(box.l - 2 * body_size.x, floor, box.r + 2 * body_size.x, floor + terrain->slack);
    double missing = 0;
    GridWalk walk = grid_walk(&terrain->plain.grid, band);
    for (int seen = 0, index; seen < NEIGHBOURS_MAX && (index = grid_next(&walk)) >= 0; seen++) {
        cpBB other = terrain->plain.boxes[index];
        if (cpBBIntersects(band, other) && other.t <= band.t) { missing = cpfmax(missing, other.t - floor); }
    }
    return missing > SKIN / 2 && !terrain->one_way[solid] ? missing : 0;
}

Terrain *terrain_create(const Solid *solids, int solid_count, Vec body_size, float slack) {
    Terrain *terrain = allocate(1, sizeof *terrain);
    cpVect size = wide(body_size);
    terrain->count = solid_count;
    terrain->slack = (double)slack;
    terrain->plain = shape_set_create(solids, solid_count, cpBBNew(0, 0, 0, 0), NULL);
    terrain->one_way = allocate((size_t)solid_count, sizeof(bool));
    double *trims = allocate((size_t)solid_count, sizeof(double));
    for (int index = 0; index < solid_count; index++) {
        terrain->one_way[index] = solids[index].one_way;
        trims[index] = missing_headroom(terrain, index, size);
    }
    terrain->grown =
        shape_set_create(solids, solid_count, cpBBNew(-size.x / 2, 0, size.x / 2, size.y - 2 * SKIN), trims);
    free(trims);
    return terrain;
}

void terrain_destroy(Terrain *terrain) {
    if (!terrain) { return; }
    shape_set_free(&terrain->plain, terrain->count);
    shape_set_free(&terrain->grown, terrain->count);
    free(terrain->one_way);
    free(terrain);
}

/* Its `shape` is NULL for a miss. cpShapeSegmentQuery would add a point query, and call leaving a surface a hit. */
static cpSegmentQueryInfo entry_into(const cpPolyShape *polygon, cpVect from, cpVect to) {
    cpSegmentQueryInfo hit = {0};
    polygon->shape.klass->segmentQuery(&polygon->shape, from, to, 0, &hit);
    return hit;
}

static bool is_level(const Terrain *terrain, const cpPolyShape *polygon, cpVect normal) {
    if (cpfabs(normal.y) > GROUND_NORMAL) { return true; }
    for (int at = 0; cpfabs(normal.y) > MISDRAWN_GROUND_NORMAL && at < polygon->count; at++) {
        if (!cpveql(polygon->planes[at].n, normal)) { continue; }
        cpVect edge = cpvsub(polygon->planes[at].v0, polygon->planes[(at + polygon->count - 1) % polygon->count].v0);
        return slope_is_meant_as_ground(narrow(edge), (float)terrain->slack);
    }
    return false;
}

/* Which faces of one-way solids stop a ray. */
typedef struct {
    int up;    /* Those that are ground for this way up; none when it is 0. */
    bool lips; /* And their sides, just under the top. */
} OneWayFaces;

static bool stops_at_one_way(const Terrain *terrain, const cpPolyShape *polygon, cpSegmentQueryInfo hit,
                             OneWayFaces faces) {
    if (is_level(terrain, polygon, hit.normal)) { return hit.normal.y * faces.up > 0; }
    cpVect inside = cpvsub(hit.point, cpvmult(hit.normal, SKIN));
    return faces.lips && entry_into(polygon, cpv(inside.x, inside.y + 2 * faces.up * terrain->slack), inside).shape;
}

/* The first surface that faces the ray. */
static Contact cast(const Terrain *terrain, const ShapeSet *set, cpVect from, cpVect by, OneWayFaces faces) {
    /* Rounding can leave a body a hair inside a one-way solid, so those are tried from a hair higher. */
    cpVect raised = cpv(from.x, from.y + faces.up * SKIN / 4);
    cpVect to = cpvadd(from, by);
    cpBB area = cpBBExpand(cpBBExpand(cpBBNew(to.x, to.y, to.x, to.y), from), raised);
    Contact first = {.solid = -1, .share = 1};
    GridWalk walk = grid_walk(&set->grid, area);
    for (int index; (index = grid_next(&walk)) >= 0;) {
        bool one_way = terrain->one_way[index];
        if (!cpBBIntersects(area, set->boxes[index]) || index == first.solid || (one_way && !faces.up)) { continue; }
        const cpPolyShape *polygon = &set->shapes[index];
        cpSegmentQueryInfo hit = entry_into(polygon, one_way ? raised : from, to);
        if (!hit.shape || cpvdot(hit.normal, by) >= 0) { continue; }
        if (one_way && !stops_at_one_way(terrain, polygon, hit, faces)) { continue; }
        if (first.solid < 0 || hit.alpha < first.share) {
            first = (Contact){index, hit.alpha, hit.normal, cpvdot(cpvsub(from, hit.point), hit.normal),
                              is_level(terrain, polygon, hit.normal)};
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

static double ray_share(const Terrain *terrain, cpVect from, cpVect by) {
    if (deepest(terrain, &terrain->plain, from).distance < 0) { return 0; }
    return cast(terrain, &terrain->plain, from, by, (OneWayFaces){0}).share;
}

float terrain_ray(const Terrain *terrain, Vec from, Vec to) {
    cpVect by = cpvsub(wide(to), wide(from));
    double share = ray_share(terrain, wide(from), by);
    if (by.x != 0 || terrain->slack == 0) { return (float)share; }
    /* It is in a crack if rays on both sides stop well before it. */
    double rim = 0;
    for (int side = -1; side <= 1; side += 2) {
        rim = cpfmax(rim, ray_share(terrain, cpvadd(wide(from), cpv(side * terrain->slack, 0)), by));
        if ((share - rim) * cpfabs(by.y) <= terrain->slack * GROUND_SLOPE_MAX) { return (float)share; }
    }
    return (float)(rim > 0 ? rim : share);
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
    return cast(body->terrain, &body->terrain->grown, body->at, by, (OneWayFaces){.up = body->landing_up});
}

static bool is_ground(const SweptBody *body, Contact contact) {
    return contact.level && contact.normal.y * body->up > 0;
}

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

/* Moves along `by` until something is met. */
static Contact advance(SweptBody *body, cpVect by) {
    Contact contact = look(body, by);
    if (contact.solid < 0) {
        body->at = cpvadd(body->at, by);
    } else {
        close_in(body, by, contact);
    }
    return contact;
}

/* Whether a body that is pressed against `out` can go along the surface. */
static bool is_flat_toward(Contact contact, cpVect out) {
    return out.x == 0 ? contact.level : cpvdot(contact.normal, out) > WALL_NORMAL;
}

/* How far along `out` a lip may reach, going by the surface `foot` behind the body; minus infinity without one. */
static double lip_limit(SweptBody body, double foot, cpVect ahead, cpVect out) {
    double slack = body.terrain->slack;
    advance(&body, cpvmult(ahead, -foot));
    Contact base = advance(&body, cpvmult(out, -slack - 2 * SKIN));
    if (!is_flat_toward(base, out)) { return -HUGE_VAL; }
    /* On a slope, a sideways slip of the hand adds to the height. */
    double slope = cpfabs(cpvdot(base.normal, ahead) / cpvdot(base.normal, out));
    return cpvdot(body.at, out) + slack + (foot + slack / 2) * slope;
}

/* `ahead` leads into the contact, and `out` away from the surface that it would be a lip on. */
static bool mount_lip(SweptBody *body, cpVect *by, Contact contact, cpVect ahead, cpVect out) {
    double slack = body->terrain->slack;
    cpVect inside = cpvadd(cpvadd(body->at, cpvmult(*by, contact.share)), cpvmult(ahead, SKIN));
    cpSegmentQueryInfo top =
        entry_into(&body->terrain->grown.shapes[contact.solid], cpvadd(inside, cpvmult(out, 2 * slack)), inside);
    if (!top.shape) { return false; }
    SweptBody met = *body;
    cpVect rest = close_in(&met, *by, contact);
    double limit = lip_limit(met, 0, ahead, out);
    /* A side that leans back begins farther off. */
    if (cpvdot(contact.normal, out) > 0) { limit = cpfmax(limit, lip_limit(met, slack / 2, ahead, out)); }
    /* Just clear of it, as a low ceiling needs; then higher and farther, for more lips or a bevel right behind. */
    const struct {
        double height, reach;
    } tries[] = {{cpvdot(top.point, out) + SKIN, 2 * SKIN}, {limit, 2 * SKIN}, {limit, slack / 2}, {limit, slack}};
    for (size_t index = 0; tries[0].height <= limit && index < COUNT_OF(tries); index++) {
        SweptBody trial = met;
        advance(&trial, cpvmult(out, tries[index].height - cpvdot(met.at, out)));
        if (advance(&trial, cpvmult(ahead, tries[index].reach)).solid >= 0) { continue; }
        if (!is_flat_toward(advance(&trial, cpvmult(out, -2 * slack)), out)) { continue; }
        *by = cpvsub(rest, cpvmult(ahead, cpfmin(tries[index].reach, cpvdot(rest, ahead))));
        body->at = trial.at;
        return true;
    }
    return false;
}

/* Takes the body past what it met, if that stands out by no more than the slack from a floor, wall or ceiling that
 * it is moving along. Otherwise changes nothing. */
static bool pass_lip(SweptBody *body, cpVect *by, Contact contact) {
    cpVect normal = contact.normal;
    cpVect ahead = contact.level ? cpv(0, normal.y > 0 ? -1 : 1) : cpv(normal.x > 0 ? -1 : 1, 0);
    return cpvdot(*by, ahead) > 0 && (mount_lip(body, by, contact, ahead, cpvperp(ahead)) ||
                                      mount_lip(body, by, contact, ahead, cpvrperp(ahead)));
}

/* What `by` meets once the lips on its way are passed, which shortens it. */
static Contact look_past_lips(SweptBody *body, cpVect *by) {
    const Terrain *terrain = body->terrain;
    for (int lips = 0; lips < LIPS_MAX && terrain->slack > 0; lips++) {
        Contact contact = cast(terrain, &terrain->grown, body->at, *by, (OneWayFaces){body->landing_up, true});
        if (contact.solid < 0) { return contact; }
        if (pass_lip(body, by, contact)) { continue; }
        if (contact.level || !terrain->one_way[contact.solid]) { return contact; }
        break; /* The side of a one-way solid stops nothing. */
    }
    return look(body, *by);
}

/* Returns whether the body went on from ground that it met, and so may have left it. */
static bool slide(SweptBody *body, cpVect by) {
    bool walked = false;
    double last_lean = 0;
    for (int round = 0; round < SLIDES_MAX && !cpveql(by, cpvzero); round++) {
        Contact contact = look_past_lips(body, &by);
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
        bool ceiling = contact.level;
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

static bool land_within(SweptBody *body, double depth) {
    cpVect down = cpv(0, -body->up * depth);
    Contact contact = look(body, down);
    if (!is_ground(body, contact)) { return false; }
    close_in(body, down, contact);
    stand_on(body, contact);
    return true;
}

/* Of the ground within `depth` under `at`; 0 if there is none. */
static double slope_under(SweptBody body, cpVect at, double depth) {
    body.at = at;
    Contact contact = look(&body, cpv(0, -body.up * depth));
    return is_ground(&body, contact) ? cpfabs(contact.normal.x / contact.normal.y) : 0;
}

/* The ground may go on a lip lower. If the lip's side leans, that bears the body meanwhile. */
static bool land_below_lip(SweptBody *body, cpVect from, double run) {
    double slack = body->terrain->slack;
    cpVect down = cpv(0, -body->up * 2 * (run + slack));
    Contact below = look(body, down);
    SweptBody probe = *body;
    if (below.solid >= 0 && !below.level) {
        advance(&probe, cpv((slack * cpfabs(below.normal.y) + SKIN) / below.normal.x, 0));
    }
    double slope = cpfmax(slope_under(*body, from, 8 * SKIN), slope_under(*body, probe.at, 2 * (run + slack)));
    if (below.solid < 0 || !land_within(&probe, (run + slack / 2) * slope + slack + SKIN)) { return false; }
    if (below.gap > SKIN) { close_in(body, down, below); }
    stand_on(body, below);
    return true;
}

/* It may also go on a lip higher, as a one-way solid that the body is already in. */
static void land_above_lip(SweptBody *body) {
    SweptBody raised = *body;
    advance(&raised, cpv(0, body->up * body->terrain->slack));
    if (land_within(&raised, body->terrain->slack)) { *body = raised; }
}

static void snap_to_ground(SweptBody *body, cpVect from, double run) {
    body->result.grounded = body->result.on_one_way = false;
    if (land_within(body, run * GROUND_SLOPE_MAX + 8 * SKIN) || body->terrain->slack == 0) { return; }
    if (!land_below_lip(body, from, run)) { land_above_lip(body); }
}

/* Rounding to floats can put a body that grazed a solid on or in it. */
static Vec rounded_outside(const Terrain *terrain, cpVect at, Vec fallback) {
    Vec position = narrow(at);
    cpPointQueryInfo overlap = deepest(terrain, &terrain->grown, wide(position));
    if (overlap.distance > 0) { return position; }
    position = narrow(cpvadd(wide(position), cpvmult(overlap.gradient, SKIN - overlap.distance)));
    return terrain_blocks_body(terrain, position) ? fallback : position;
}

SweepResult terrain_sweep(const Terrain *terrain, const Sweep *sweep) {
    SweptBody body = {
        .terrain = terrain, .up = sweep->up, .landing_up = sweep->drops ? 0 : sweep->up, .at = wide(sweep->from)};
    cpVect by = wide(sweep->by);
    bool walked = slide(&body, by);
    if (walked || (sweep->keeps_ground && !body.result.grounded && by.y * sweep->up <= 0)) {
        snap_to_ground(&body, wide(sweep->from), cpfabs(by.x));
    }
    body.result.position = rounded_outside(terrain, body.at, sweep->from);
    return body.result;
}
