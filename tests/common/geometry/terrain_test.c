#include "core/random.h"
#include "geometry/solids.h"
#include "support/test.h"

#include <stdlib.h>

#define SKIN TERRAIN_SKIN
#define assert_near(a, b) assert_float_equal(a, b, 0.012F)
#define TERRAIN_OF(solids) terrain_create(solids, (int)COUNT_OF(solids), vec(1, 2), DRAWING_SLACK)

static Solid box(float left, float bottom, float right, float top) {
    return solid_box(vec(left, bottom), vec(right, top));
}

static Solid triangle(Vec a, Vec b, Vec c) { return (Solid){.points = {a, b, c}, .point_count = 3}; }

static Solid one_way(Solid solid) {
    solid.one_way = true;
    return solid;
}

static SweepResult fly(const Terrain *terrain, Vec from, Vec by) {
    return terrain_sweep(terrain, &(Sweep){.from = from, .by = by, .up = 1});
}

static SweepResult walk(const Terrain *terrain, Vec from, float by, int up) {
    return terrain_sweep(terrain, &(Sweep){.from = from, .by = {by, 0}, .up = up, .keeps_ground = true});
}

TEST(a_fall_ends_one_skin_above_the_floor_and_keeps_its_run) {
    Solid solids[] = {box(0, 0, 20, 2)};
    Terrain *terrain = TERRAIN_OF(solids);
    SweepResult landed = fly(terrain, vec(5, 9), vec(3, -50));
    assert_true(landed.grounded && !landed.hit_wall && !landed.hit_ceiling && !landed.on_one_way);
    assert_true(landed.position.x == 8 && landed.position.y == 2 + SKIN);
    assert_false(fly(terrain, landed.position, vec(0, 0.3F)).grounded);
    terrain_destroy(terrain);
}

TEST(a_body_at_rest_is_grounded_and_does_not_creep) {
    Solid solids[] = {box(0, 0, 20, 2), triangle(vec(10, 2), vec(17, 2), vec(17, 7))};
    Terrain *terrain = TERRAIN_OF(solids);
    for (int x = 3; x < 16; x += 2) {
        Vec rest = fly(terrain, vec((float)x, 12), vec(0, -20)).position;
        SweepResult result = {.position = rest};
        for (int tick = 0; tick < 600; tick++) {
            result = walk(terrain, result.position, 0, 1);
            assert_true(result.grounded);
        }
        assert_true(result.position.x == (float)x);
        assert_float_equal(result.position.y, rest.y, 1e-5F);
    }
    terrain_destroy(terrain);
}

TEST(a_body_put_exactly_on_the_floor_stands_on_it) {
    Solid solids[] = {box(0, 0, 20, 2)};
    Terrain *terrain = TERRAIN_OF(solids);
    assert_false(terrain_blocks_body(terrain, vec(5, 2)));
    assert_true(terrain_blocks_body(terrain, vec(5, 1.99F)));
    SweepResult result = walk(terrain, vec(5, 2), 0.25F, 1);
    assert_true(result.grounded && result.position.x == 5.25F && result.position.y == 2 + SKIN);
    terrain_destroy(terrain);
}

TEST(walls_and_ceilings_stop_only_the_part_that_meets_them) {
    Solid solids[] = {box(10, 0, 10.01F, 20), box(0, 10, 8, 11)};
    Terrain *terrain = TERRAIN_OF(solids);
    SweepResult wall = fly(terrain, vec(9, 2), vec(100, 1));
    assert_true(wall.hit_wall && !wall.hit_ceiling && !wall.grounded);
    assert_near(wall.position.x, 9.5F);
    assert_near(wall.position.y, 3);
    SweepResult ceiling = fly(terrain, vec(2, 7), vec(1, 5));
    assert_true(ceiling.hit_ceiling && !ceiling.hit_wall && !ceiling.grounded);
    assert_near(ceiling.position.x, 3);
    assert_near(ceiling.position.y, 8);
    terrain_destroy(terrain);
}

TEST(a_body_fits_a_corridor_of_its_own_height) {
    Solid solids[] = {box(0, 0, 20, 2), box(8, 4, 12, 6)};
    Terrain *terrain = TERRAIN_OF(solids);
    assert_true(walk(terrain, vec(5, 2 + SKIN), 10, 1).position.x == 15);
    terrain_destroy(terrain);
}

/* Loose tiles: flat, up at 45 degrees, flat, down at half that, flat. Mirrored in y when `up` is -1. */
static Terrain *tiled_hill(float left, int up) {
    SolidList list = {.items = allocate(80, sizeof(Solid))};
    float height = 0;
    for (int column = 0; column < 40; column++) {
        float x = left + (float)column;
        float rise = column >= 8 && column < 13 ? 1 : column >= 20 && column < 30 ? -0.5F : 0;
        Vec top_left = vec(x, height * (float)up);
        height += rise;
        list.items[list.count++] = (Solid){
            .points = {{x, (float)-up}, {x + 1, (float)-up}, {x + 1, height * (float)up}, top_left}, .point_count = 4};
    }
    Terrain *terrain = terrain_create(list.items, list.count, vec(1, 2), DRAWING_SLACK);
    free(list.items);
    return terrain;
}

TEST(running_over_seams_and_slopes_never_snags_or_leaves_the_ground) {
    Random random = random_stream(1, 0);
    for (int run = 0; run < 200; run++) {
        int up = run % 2 ? 1 : -1;
        float left = run % 4 < 2 ? 0 : 4000;
        Terrain *terrain = tiled_hill(left, up);
        float speed = random_between(&random, 0.02F, 0.8F) * (run % 8 < 4 ? 1.0F : -1.0F);
        Sweep drop = {.from = {left + (speed > 0 ? 2.0F : 38.0F), 9 * (float)up}, .by = {0, -20 * (float)up}, .up = up};
        Vec at = terrain_sweep(terrain, &drop).position;
        while (at.x > left + 1 && at.x < left + 39) {
            SweepResult result = walk(terrain, at, speed, up);
            assert_true(result.grounded && !result.hit_wall && !result.hit_ceiling);
            assert_float_equal(result.position.x - at.x, speed, 0.0005F);
            at = result.position;
        }
        assert_near(at.y, up > 0 ? 0 : -2);
        terrain_destroy(terrain);
    }
}

TEST(sliding_down_a_wall_of_tiles_never_finds_a_footing) {
    Solid solids[20];
    for (int row = 0; row < 20; row++) { solids[row] = box(10, (float)row, 11, (float)row + 1); }
    Terrain *terrain = TERRAIN_OF(solids);
    for (Vec at = vec(9.4F, 17); at.y > 0;) {
        SweepResult result = fly(terrain, at, vec(0.15F, -0.125F));
        assert_true(result.hit_wall && !result.grounded);
        assert_float_equal(result.position.y, at.y - 0.125F, 1e-5F);
        at = result.position;
    }
    terrain_destroy(terrain);
}

TEST(walking_off_a_ledge_leaves_the_ground) {
    Solid solids[] = {box(0, 0, 10, 2), box(0, 0, 20, 1)};
    Terrain *terrain = TERRAIN_OF(solids);
    assert_true(walk(terrain, vec(10.3F, 2 + SKIN), 0.15F, 1).grounded);
    SweepResult off = walk(terrain, vec(10.45F, 2 + SKIN), 0.15F, 1);
    assert_true(!off.grounded && off.position.y == 2 + SKIN);
    terrain_destroy(terrain);
}

TEST(a_steep_slope_is_a_wall_that_cannot_be_climbed_or_clung_to) {
    Solid solids[] = {box(0, 0, 20, 2), triangle(vec(10, 2), vec(14, 2), vec(14, 10))};
    Terrain *terrain = TERRAIN_OF(solids);
    SweepResult pushed = walk(terrain, vec(9, 2 + SKIN), 2, 1);
    assert_true(pushed.hit_wall && pushed.grounded);
    assert_near(pushed.position.y, 2);
    SweepResult sliding = {.position = {12, 8}};
    for (int tick = 0; tick < 120; tick++) { sliding = fly(terrain, sliding.position, vec(0.3F, -0.1F)); }
    assert_true(sliding.grounded);
    assert_near(sliding.position.y, 2);
    terrain_destroy(terrain);
}

TEST(a_body_wedged_between_steep_slopes_has_a_footing) {
    Solid solids[] = {triangle(vec(0, 0), vec(4, 0), vec(0, 10)), triangle(vec(4, 0), vec(8, 0), vec(8, 10))};
    Terrain *terrain = TERRAIN_OF(solids);
    SweepResult result = {.position = {3, 8}};
    for (int tick = 0; tick < 60; tick++) { result = fly(terrain, result.position, vec(0, -0.3F)); }
    assert_true(result.grounded);
    assert_near(result.position.x, 4);
    terrain_destroy(terrain);
}

TEST(a_one_way_solid_stops_only_a_landing) {
    Solid solids[] = {one_way(box(0, 5, 10, 5.5F))};
    Terrain *terrain = TERRAIN_OF(solids);
    assert_true(fly(terrain, vec(5, 1), vec(0, 8)).position.y == 9);
    assert_true(fly(terrain, vec(-3, 4.5F), vec(8, 0)).position.x == 5);
    assert_true(fly(terrain, vec(5, 5.25F), vec(0, -4)).position.y == 1.25F);
    assert_false(terrain_blocks_body(terrain, vec(5, 4.5F)));
    assert_true(terrain_ray(terrain, vec(5, 9), vec(5, 0)) == 1);

    SweepResult landed = fly(terrain, vec(5, 9), vec(0, -8));
    assert_true(landed.grounded && landed.on_one_way && landed.position.y == 5.5F + SKIN);
    assert_true(walk(terrain, landed.position, 0.2F, 1).on_one_way);
    Sweep drop = {.from = landed.position, .by = {0, -0.017F}, .up = 1, .keeps_ground = true, .drops = true};
    SweepResult dropped = terrain_sweep(terrain, &drop);
    assert_false(dropped.grounded || fly(terrain, dropped.position, vec(0, -0.03F)).grounded);

    SweepResult flipped = terrain_sweep(terrain, &(Sweep){.from = {5, 0}, .by = {0, 8}, .up = -1});
    assert_true(flipped.grounded && flipped.on_one_way);
    assert_near(flipped.position.y, 3);
    terrain_destroy(terrain);
}

TEST(a_ray_stops_where_it_enters_a_solid) {
    Solid solids[] = {box(10, 0, 12, 4), box(300, 0, 302, 4)};
    Terrain *terrain = TERRAIN_OF(solids);
    assert_true(terrain_ray(terrain, vec(0, 1), vec(40, 1)) == 0.25F);
    assert_true(terrain_ray(terrain, vec(402, 1), vec(2, 1)) == 0.25F);
    assert_true(terrain_ray(terrain, vec(0, 5), vec(40, 5)) == 1);
    assert_true(terrain_ray(terrain, vec(11, 1), vec(40, 1)) == 0);
    assert_true(terrain_ray(terrain, vec(11, 4), vec(11, 9)) == 1);
    assert_true(terrain_ray(terrain, vec(3, 3), vec(3, 3)) == 1);
    terrain_destroy(terrain);
}

TEST(an_empty_terrain_stops_nothing) {
    Terrain *terrain = terrain_create(NULL, 0, vec(1, 2), DRAWING_SLACK);
    assert_true(fly(terrain, vec(0, 0), vec(3, -1e6F)).position.y == -1e6F);
    terrain_destroy(terrain);
}

/* By separating axes, so that it shares no code with the Terrain. */
static bool body_is_in(const Solid *solid, Vec position, float slack) {
    float half_height = 1 - slack / 2; /* Its head may be in a ceiling that was drawn a little too low. */
    Box body = {{position.x, position.y + half_height}, {0.5F - 0.002F, half_height - 0.01F}};
    if (solid->one_way || !boxes_overlap(body, box_around(solid->points, solid->point_count))) { return false; }
    for (int at = 0; at < solid->point_count; at++) {
        Vec edge = vec_sub(solid->points[(at + 1) % solid->point_count], solid->points[at]);
        Vec out = vec(edge.y, -edge.x);
        float reach = fabsf(out.x) * body.half.x + fabsf(out.y) * body.half.y;
        if (vec_dot(vec_sub(body.centre, solid->points[at]), out) >= reach) { return false; }
    }
    return true;
}

static SolidList cluttered_room(Random *random, Vec corner) {
    SolidList list = {0};
    const Solid walls[] = {box(-1, -1, 41, 0), box(-1, 40, 41, 41), box(-1, 0, 0, 40), box(40, 0, 41, 40)};
    for (int index = 0; index < 44; index++) {
        Solid solid = index < 4 ? walls[index] : box(0, 0, 3, 1);
        if (index >= 4) {
            Vec at = vec((float)random_below(random, 36), (float)random_below(random, 36));
            for (int point = 0; index % 2 && point < 3; point++) {
                solid.points[point] = vec(random_between(random, 0, 6), random_between(random, 0, 6));
                solid.point_count = 3;
            }
            for (int point = 0; point < 4; point++) { solid.points[point] = vec_add(solid.points[point], at); }
            solid.one_way = index % 5 == 0;
        }
        for (int point = 0; point < 4; point++) { solid.points[point] = vec_add(solid.points[point], corner); }
        solids_add(&list, solid);
    }
    return list;
}

TEST(random_sweeps_never_end_inside_a_wall_or_outside_the_room) {
    for (uint64_t seed = 0; seed < 80; seed++) {
        Random random = random_stream(seed % 40, 0);
        float slack = seed < 40 ? 0 : DRAWING_SLACK;
        Vec corner = seed % 2 ? vec(0, 0) : vec(4000, 4000);
        SolidList room = cluttered_room(&random, corner);
        Terrain *terrain = terrain_create(room.items, room.count, vec(1, 2), slack);
        SweepResult last = {0};
        do {
            last.position = vec(corner.x + random_between(&random, 1, 39), corner.y + random_between(&random, 1, 37));
        } while (terrain_blocks_body(terrain, last.position));
        Sweep sweep = {0};
        int contacts = 0;
        for (int step = 0; step < 8000; step++) {
            if (step % 20 == 0) {
                sweep.by = vec((float)random_below(&random, 9) - 4, (float)random_below(&random, 9) - 4);
                sweep.by = vec_scale(sweep.by, step % 40 ? 0.25F : random_between(&random, 0, 1));
                sweep.up = random_chance(&random, 0.5F) ? 1 : -1;
                sweep.drops = random_chance(&random, 0.1F);
            }
            sweep.from = last.position;
            sweep.keeps_ground = last.grounded;
            last = terrain_sweep(terrain, &sweep);
            contacts += last.grounded || last.hit_wall || last.hit_ceiling;
            assert_false(terrain_blocks_body(terrain, last.position));
            assert_true(fabsf(last.position.x - corner.x - 20) < 20 && fabsf(last.position.y - corner.y - 20) <= 20);
            for (int index = 0; index < room.count; index++) {
                assert_false(body_is_in(&room.items[index], last.position, slack));
            }
        }
        assert_true(contacts > 1000);
        terrain_destroy(terrain);
        free(room.items);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fall_ends_one_skin_above_the_floor_and_keeps_its_run),
        cmocka_unit_test(a_body_at_rest_is_grounded_and_does_not_creep),
        cmocka_unit_test(a_body_put_exactly_on_the_floor_stands_on_it),
        cmocka_unit_test(walls_and_ceilings_stop_only_the_part_that_meets_them),
        cmocka_unit_test(a_body_fits_a_corridor_of_its_own_height),
        cmocka_unit_test(running_over_seams_and_slopes_never_snags_or_leaves_the_ground),
        cmocka_unit_test(sliding_down_a_wall_of_tiles_never_finds_a_footing),
        cmocka_unit_test(walking_off_a_ledge_leaves_the_ground),
        cmocka_unit_test(a_steep_slope_is_a_wall_that_cannot_be_climbed_or_clung_to),
        cmocka_unit_test(a_body_wedged_between_steep_slopes_has_a_footing),
        cmocka_unit_test(a_one_way_solid_stops_only_a_landing),
        cmocka_unit_test(a_ray_stops_where_it_enters_a_solid),
        cmocka_unit_test(an_empty_terrain_stops_nothing),
        cmocka_unit_test(random_sweeps_never_end_inside_a_wall_or_outside_the_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
