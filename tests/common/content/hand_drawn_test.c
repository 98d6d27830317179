/* Clean courses, drawn again with every coordinate up to two pixels off, must play as the clean ones do. */
#include "content/catalog.h"
#include "core/random.h"
#include "sim/world_parts.h"
#include "support/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEEDS = 200, TILE = 32, FLOOR = 8, LEFT_END = 3, RIGHT_END = 61 };
static const float SHAKE_PIXELS = 2;

typedef struct {
    Random random;
    uint64_t seed;
    int up; /* Under -1 everything is mirrored, and gravity is turned over. */
    char objects[16384];
} Sketch;

PRINTF_LIKE(2, 3) static void put(Sketch *sketch, const char *format, ...) {
    size_t used = strlen(sketch->objects);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sketch->objects + used, sizeof sketch->objects - used, format, arguments);
    va_end(arguments);
}

/* Some people's shapes snap to whole pixels. */
static double shake(Sketch *sketch) {
    float pixels = random_between(&sketch->random, -SHAKE_PIXELS, SHAKE_PIXELS);
    return (double)(sketch->seed % 3 == 0 ? roundf(pixels) : pixels);
}

static double pixel_x(Sketch *sketch, float x) { return (double)x * TILE + shake(sketch); }

static double pixel_y(Sketch *sketch, float y) {
    return (double)(sketch->up > 0 ? ARENA_HEIGHT - y : y) * TILE + shake(sketch);
}

static void rectangle(Sketch *sketch, const char *type, float left, float bottom, float right, float top) {
    double x = pixel_x(sketch, left);
    double width = pixel_x(sketch, right) - x;
    double first = pixel_y(sketch, bottom);
    double second = pixel_y(sketch, top);
    put(sketch, "<object type='%s' x='%f' y='%f' width='%f' height='%f'/>", type, x, MIN(first, second), width,
        fabs(first - second));
}

/* Its right end is up to two pixels off. */
static void tilted_floor(Sketch *sketch, float left, float right) {
    double width = (double)(right - left) * TILE;
    double degrees = shake(sketch) / width * 57.3;
    put(sketch, "<object type='solid' x='%f' y='%d' width='%f' height='64' rotation='%f'/>", pixel_x(sketch, left),
        (sketch->up > 0 ? ARENA_HEIGHT - FLOOR : FLOOR - 2) * TILE, width, degrees);
}

/* In either winding, with some points clicked twice. */
static void polygon(Sketch *sketch, const char *type, int count, const Vec *points) {
    bool backward = random_chance(&sketch->random, 0.5F);
    put(sketch, "<object type='%s' x='0' y='0'><polygon points='", type);
    for (int index = 0; index < count; index++) {
        Vec point = points[backward ? count - 1 - index : index];
        for (int clicks = 1 + random_chance(&sketch->random, 0.3F); clicks > 0; clicks--) {
            double x = pixel_x(sketch, point.x);
            put(sketch, "%f,%f ", x, pixel_y(sketch, point.y));
        }
    }
    put(sketch, "'/></object>");
}

static void draw_slabs(Sketch *sketch, const char *type, int left, int right) {
    for (int x = left; x < right; x += 2) { rectangle(sketch, type, (float)x, FLOOR - 1, (float)x + 2, FLOOR); }
}

static void draw_floors(Sketch *sketch) {
    draw_slabs(sketch, "solid", 0, 20);
    tilted_floor(sketch, 20, 26);
    tilted_floor(sketch, 26, 32);
    rectangle(sketch, "solid", 30, 0, 42, FLOOR);
    polygon(sketch, "solid", 6, (Vec[]){{42, 2}, {54, 2}, {54, FLOOR}, {50, FLOOR}, {46, FLOOR}, {42, FLOOR}});
    draw_slabs(sketch, "solid", 54, 64);
}

static void draw_platforms(Sketch *sketch) {
    draw_slabs(sketch, "solid", 0, 8);
    draw_slabs(sketch, "platform", 8, 30);
    rectangle(sketch, "platform", 27, FLOOR - 0.5F, 40, FLOOR);
    draw_slabs(sketch, "solid", 40, 46);
    draw_slabs(sketch, "platform", 44, 56);
    draw_slabs(sketch, "solid", 56, 64);
}

static void draw_hill(Sketch *sketch, const char *type, float left, float run, float rise) {
    float top = FLOOR + rise;
    float right = left + 2 * run + 3;
    polygon(sketch, type, 3, (Vec[]){{left, FLOOR}, {left + run, FLOOR}, {left + run, top}});
    rectangle(sketch, type, left + run, FLOOR, right - run, top);
    polygon(sketch, type, 3, (Vec[]){{right - run, top}, {right - run, FLOOR}, {right, FLOOR}});
}

static void draw_ramps(Sketch *sketch) {
    rectangle(sketch, "solid", 0, 0, 64, FLOOR);
    draw_hill(sketch, "solid", 6, 4, 2);
    draw_hill(sketch, "solid", 20, 3, 3);
    draw_hill(sketch, "solid", 32, 1, 1);
    draw_hill(sketch, "platform", 42, 4, 2);
}

static void draw_corridor(Sketch *sketch) {
    draw_slabs(sketch, "solid", 0, 64);
    for (int x = 11; x < 50; x += 3) { rectangle(sketch, "solid", (float)x, FLOOR + 2, (float)x + 3, FLOOR + 4); }
}

static void draw_movers(Sketch *sketch) {
    draw_slabs(sketch, "solid", 0, 10);
    draw_slabs(sketch, "mover", 10, 16);
    draw_slabs(sketch, "solid", 16, 30);
    rectangle(sketch, "mover", 30, FLOOR - 1, 36, FLOOR);
    draw_slabs(sketch, "platform", 36, 50);
    draw_slabs(sketch, "solid", 50, 64);
}

typedef void (*Course)(Sketch *);

static Sketch sketch_of(Course course, uint64_t seed, int up) {
    Sketch sketch = {.random = random_stream(seed, 0), .seed = seed, .up = up};
    course(&sketch);
    if (up < 0) { put(&sketch, "<object type='gravity' x='0' y='0' width='2048' height='1024'/>"); }
    return sketch;
}

static Arena *enter(const Sketch *sketch, float x) {
    float y = sketch->up > 0 ? FLOOR + 0.5F : ARENA_HEIGHT - FLOOR - 2.5F;
    Arena *arena =
        arena_create(&(ArenaPlan){.objects = {{"start", x, y}}, .tmx_objects = sketch->objects, .no_floor = true});
    arena_wait(arena, 30);
    assert_true(arena_player(arena, 0)->grounded);
    return arena;
}

/* From end to end, never slowed, and in the air for at most `hop` ticks at a time. */
static void cross(const Sketch *sketch, int way, Command also, int hop) {
    Arena *arena = enter(sketch, way > 0 ? LEFT_END : RIGHT_END);
    const PlayerState *player = arena_player(arena, 0);
    Command stick = way > 0 ? HOLD_RIGHT : HOLD_LEFT;
    arena_run(arena, 0, stick, arena->rules->run.ticks_to_speed);
    for (int airborne = 0; player->position.x > LEFT_END && player->position.x < RIGHT_END;) {
        float before = player->position.x;
        arena_run(arena, 0, stick | also, 1);
        airborne = player->grounded || player->move == MOVE_DASH ? 0 : airborne + 1;
        if ((player->position.x - before) * (float)way < arena->rules->run.speed * 0.9F || airborne > hop) {
            fail_msg("seed %d, up %d, way %d: %s at %g, %g", (int)sketch->seed, sketch->up, way,
                     airborne > hop ? "fell" : "stopped", (double)player->position.x, (double)player->position.y);
        }
    }
    arena_destroy(arena);
}

static void cross_every_way(Course course, int hop) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Sketch sketch = sketch_of(course, seed, seed % 2 ? -1 : 1);
        for (int way = -1; way <= 1; way += 2) {
            cross(&sketch, way, 0, hop);
            cross(&sketch, way, PRESS_DASH, hop);
        }
    }
}

TEST(floors_with_lips_gaps_overlaps_and_tilts_are_crossed) { cross_every_way(draw_floors, 0); }
TEST(platforms_that_miss_each_other_drop_nobody) { cross_every_way(draw_platforms, 0); }
TEST(ramps_that_miss_their_floors_are_climbed) { cross_every_way(draw_ramps, 0); }
TEST(a_corridor_meant_to_be_two_tiles_high_is_passed) { cross_every_way(draw_corridor, 0); }
TEST(movers_that_miss_their_floors_are_crossed) { cross_every_way(draw_movers, 4); }

TEST(a_mover_drawn_exactly_against_a_floor_is_walked_off) {
    /* The lift reaches the floor at the top of its swing, on tick 150. */
    static const struct {
        const char *properties;
        float below;
        Tick sets_off;
    } MOVERS[] = {{NULL, 0, 0}, {"crumbles=true", 0, 0}, {"swing_y=2 period=600", 2, 110}};
    for (size_t index = 0; index < COUNT_OF(MOVERS); index++) {
        Arena *arena = arena_create(&(ArenaPlan){
            .no_floor = true,
            .objects = {{"mover", 16, ARENA_FLOOR - 1 - MOVERS[index].below, 8, 1, NULL, MOVERS[index].properties},
                        {"solid", 24, 0, 40, ARENA_FLOOR}}});
        arena_wait(arena, (int)MAX(MOVERS[index].sets_off - arena->world.tick, 0));
        arena_run(arena, 0, HOLD_RIGHT, 90);
        assert_true(arena_player(arena, 0)->position.x > 28);
        arena_destroy(arena);
    }
}

static void draw_wall(Sketch *sketch) {
    rectangle(sketch, "solid", 0, 0, 64, FLOOR);
    for (int y = FLOOR; y < FLOOR + 8; y++) { rectangle(sketch, "solid", 6, (float)y, 9, (float)y + 1); }
}

static float peak_of_jump(Arena *arena, Command stick) {
    const PlayerState *player = arena_player(arena, 0);
    arena_run(arena, 0, stick, 40);
    float ground = player->position.y;
    float peak = 0;
    for (int tick = 0; tick < 90; tick++) {
        arena_run(arena, 0, stick | HOLD_JUMP | (tick == 0 ? PRESS_JUMP : 0), 1);
        peak = MAX(peak, fabsf(player->position.y - ground));
    }
    assert_float_equal(player->position.y, ground, 0.01F);
    return peak;
}

TEST(an_uneven_wall_neither_cuts_a_jump_short_nor_gives_a_footing) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Sketch sketch = sketch_of(draw_wall, seed, seed % 2 ? -1 : 1);
        Arena *arena = enter(&sketch, LEFT_END);
        float in_the_open = peak_of_jump(arena, 0);
        assert_float_equal(peak_of_jump(arena, HOLD_RIGHT), in_the_open, 0.05F);
        arena_destroy(arena);
    }
}

TEST(a_step_of_a_quarter_tile_still_stops_a_runner) {
    Arena *arena = arena_create(&(ArenaPlan){.objects = {{"solid", 24, ARENA_FLOOR, 8, 0.25F}}});
    arena_run(arena, 0, HOLD_RIGHT, 60);
    assert_float_equal(arena_player(arena, 0)->position.x, 23.5F, 0.01F);
    arena_destroy(arena);
}

TEST(tiles_whose_shapes_were_drawn_by_hand_make_a_floor) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Sketch sketch = {.random = random_stream(seed, 0), .seed = seed, .up = 1};
        put(&sketch, "</objectgroup><tileset firstgid='1' tilewidth='32' tileheight='32'>");
        for (int tile = 0; tile < 3; tile++) {
            put(&sketch, "<tile id='%d'><objectgroup>", tile);
            float top = ARENA_HEIGHT; /* Pixel 0. */
            polygon(&sketch, "", 4, (Vec[]){{0, top}, {1, top}, {1, top - 1}, {0, top - 1}});
            put(&sketch, "</objectgroup></tile>");
        }
        put(&sketch, "</tileset><layer width='64' height='32'><data encoding='csv'>");
        for (int cell = 0; cell < ARENA_WIDTH * ARENA_HEIGHT; cell++) {
            bool painted = cell / ARENA_WIDTH == ARENA_HEIGHT - FLOOR;
            put(&sketch, "%s%u", cell ? "," : "", painted ? 1 + random_below(&sketch.random, 3) : 0);
        }
        put(&sketch, "</data></layer><objectgroup>");
        cross(&sketch, seed % 2 ? 1 : -1, seed % 4 < 2 ? 0 : PRESS_DASH, 0);
    }
}

static Arena *with_enemy(Course course, uint64_t seed, const char *json, const char *properties) {
    Sketch sketch = sketch_of(course, seed, 1);
    return arena_create(
        &(ArenaPlan){.enemies = {{"walker", json}},
                     .objects = {{"start", RIGHT_END, FLOOR}, {"enemy", 4, FLOOR, .name = "walker", properties}},
                     .tmx_objects = sketch.objects,
                     .no_floor = true});
}

TEST(patrols_of_any_size_walk_the_whole_way) {
    static const Course COURSES[] = {draw_floors, draw_platforms, draw_ramps};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Path json = path_format("{'version': 1, 'size': [%g, 1], 'health': 1, "
                                "'route': {'kind': 'patrol', 'speed': 2, 'contact': {'damage': 1}}}",
                                0.5 + 0.4 * (double)(seed % 4));
        Arena *arena = with_enemy(COURSES[seed / 4 % COUNT_OF(COURSES)], seed, json.text, "range=64");
        const Route *route = &arena->content->level.roamers[0].route;
        float end = route->points[route->count - 1].centre.x;
        if (end < 56) { fail_msg("seed %d: it turns at %g", (int)seed, (double)end); }
        arena_destroy(arena);
    }
}

TEST(an_enemy_with_a_brain_takes_no_crack_for_a_ledge) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Arena *arena =
            with_enemy(draw_floors, seed,
                       ARENA_ENEMY("'health': 10, 'boss': true",
                                   "'walk': {'travel': {'kind': 'forward', 'distance': 6, 'height': 'floor'},"
                                   "'stages': [{'ticks': 10, 'pose': 'idle', 'travel': 1}]},",
                                   "{'actions': ['walk']}"),
                       NULL);
        float farthest = 0;
        for (int tick = 0; tick < 240; tick++) {
            arena_wait(arena, 1);
            Vec feet = enemy_feet(&arena->world, &arena->world.enemies[0]);
            assert_float_equal(feet.y, FLOOR, 0.15F);
            farthest = MAX(farthest, feet.x);
        }
        if (farthest < 56) { fail_msg("seed %d: it stops at %g", (int)seed, (double)farthest); }
        arena_destroy(arena);
    }
}

/* Nothing there may count as a slip of the hand. A mover that is level with a floor only gains the body's skin. */
static void assert_same_as_drawn(const Level *level, const Level *drawn) {
    assert_memory_equal(level->starts, drawn->starts, sizeof level->starts);
    for (int index = 0; index < level->mover_count; index++) {
        Box home = level->movers[index].home, as_drawn = drawn->movers[index].home;
        assert_true(vec_length(vec_sub(home.centre, as_drawn.centre)) <= TERRAIN_SKIN);
        assert_true(vec_length(vec_sub(home.half, as_drawn.half)) <= TERRAIN_SKIN);
    }
    for (int index = 0; index < level->roamer_count; index++) {
        const Route *route = &level->roamers[index].route;
        assert_int_equal(route->count, drawn->roamers[index].route.count);
        assert_memory_equal(route->points, drawn->roamers[index].route.points,
                            (size_t)route->count * sizeof(RoutePoint));
    }
    Random random = random_stream(1, 0);
    for (int trial = 0; trial < 1000 * level->solid_count; trial++) {
        const Solid *solid = &level->solids[trial / 1000];
        Sweep sweep = {.from = solid->points[random_below(&random, (uint32_t)solid->point_count)],
                       .up = trial % 2 ? 1 : -1};
        sweep.from.x += random_between(&random, -1.2F, 1.2F);
        sweep.from.y += random_between(&random, -2.6F, 0.8F);
        Vec below = vec(sweep.from.x, sweep.from.y - (float)sweep.up);
        assert_true(terrain_ray(level->terrain, sweep.from, below) == terrain_ray(drawn->terrain, sweep.from, below));
        if (terrain_blocks_body(drawn->terrain, sweep.from)) { continue; }
        sweep.by = vec(0, (float)-sweep.up);
        SweepResult landed = terrain_sweep(drawn->terrain, &sweep);
        sweep.keeps_ground = landed.grounded && trial % 4 < 2;
        if (sweep.keeps_ground) { sweep.from = landed.position; }
        sweep.by.x = random_between(&random, -0.55F, 0.55F);
        sweep.by.y = sweep.keeps_ground ? 0 : random_between(&random, -0.5F, 0.5F);
        SweepResult results[] = {terrain_sweep(level->terrain, &sweep), terrain_sweep(drawn->terrain, &sweep)};
        assert_memory_equal(&results[0], &results[1], sizeof(SweepResult));
    }
}

TEST(the_shipped_levels_play_exactly_as_drawn) {
    Catalog catalog;
    Error error;
    assert_true(catalog_load(&catalog, (ContentFolders){.built_in = TESTS_DIR "/.."}, &error));
    for (int index = 0; index < catalog.level_count; index++) {
        const Content *content = catalog.levels[index];
        Bytes bundle = bundle_join(&content->bundle);
        Content *drawn = content_from_bundle_as_drawn(bundle.data, bundle.size, &error);
        free(bundle.data);
        assert_same_as_drawn(&content->level, &drawn->level);
        content_destroy(drawn);
    }
    catalog_free(&catalog);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floors_with_lips_gaps_overlaps_and_tilts_are_crossed),
        cmocka_unit_test(platforms_that_miss_each_other_drop_nobody),
        cmocka_unit_test(ramps_that_miss_their_floors_are_climbed),
        cmocka_unit_test(a_corridor_meant_to_be_two_tiles_high_is_passed),
        cmocka_unit_test(movers_that_miss_their_floors_are_crossed),
        cmocka_unit_test(a_mover_drawn_exactly_against_a_floor_is_walked_off),
        cmocka_unit_test(an_uneven_wall_neither_cuts_a_jump_short_nor_gives_a_footing),
        cmocka_unit_test(a_step_of_a_quarter_tile_still_stops_a_runner),
        cmocka_unit_test(tiles_whose_shapes_were_drawn_by_hand_make_a_floor),
        cmocka_unit_test(patrols_of_any_size_walk_the_whole_way),
        cmocka_unit_test(an_enemy_with_a_brain_takes_no_crack_for_a_ledge),
        cmocka_unit_test(the_shipped_levels_play_exactly_as_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
