/* The Gauntlet's built-in arenas. */
#include "sim/movers.h"
#include "sim/world_parts.h"
#include "support/arena.h"
#include "support/drill.h"

#include <stdlib.h>
#include <string.h>

enum { PATIENCE_TICKS = 25 * TICKS_PER_SECOND, SPOT_COLUMNS = 9 };

static int last_wave(const Level *level) {
    int last = 0;
    for (int index = 0; index < level->placement_count; index++) { last = MAX(last, level->placements[index].wave); }
    return last;
}

static void for_each_arena(void (*check)(const Level *level)) {
    Catalog catalog = test_catalog(NULL);
    int count = 0;
    for (int index = 0; index < catalog.level_count; index++) {
        const Level *level = &catalog.levels[index]->level;
        if (strncmp(level->id.text, "arena-", 6) != 0) { continue; }
        check(level);
        count++;
    }
    assert_true(count >= 10);
    catalog_free(&catalog);
}

static void check_waves(const Level *level) {
    assert_in_range(last_wave(level), 2, 4);
    for (int wave = 1; wave <= last_wave(level); wave++) {
        uint64_t kinds = 0;
        for (const Placement *placed = level->placements; placed < level->placements + level->placement_count;
             placed++) {
            if (placed->wave == wave) { kinds |= UINT64_C(1) << placed->enemy; }
        }
        if ((kinds & (kinds - 1)) == 0) { fail_msg("%s: wave %d is all of one kind", level->id.text, wave); }
    }
}

TEST(every_wave_mixes_its_enemies) { for_each_arena(check_waves); }

static bool is_hurt_at(Arena *arena, Vec spot) {
    PlayerState *player = arena_player(arena, 0);
    player->position = spot;
    int health = player->health;
    for (int tick = 0; tick < PATIENCE_TICKS && player->health == health; tick++) {
        arena->log_count = 0;
        arena_wait(arena, 1);
    }
    return player->health < health;
}

/* Drops the player on the floor and on each ledge, from wall to wall. */
static void check_spots(Arena *arena) {
    const Level *level = &arena->content->level;
    World *before = memcpy(allocate(1, sizeof(World)), &arena->world, sizeof(World));
    Box room = level->arenas[0].box;
    for (int column = 0; column < SPOT_COLUMNS; column++) {
        float x = room.centre.x + (room.half.x - 0.6F) * (2.0F * (float)column / (SPOT_COLUMNS - 1) - 1);
        for (Vec from = {x, level->starts[0].y + 6.4F}; from.y > level->starts[0].y;) {
            Floor floor = floor_under(arena->content, &before->timeline, before->tick, from, 1, room.half.y * 2);
            if (!floor.found) { break; }
            from.y = floor.y - 1;
            Vec spot = {x, floor.y + 0.1F};
            if (terrain_blocks_body(level->terrain, spot)) { continue; }
            if (!is_hurt_at(arena, spot)) {
                fail_msg("%s, wave %d: (%g, %g) is safe", level->id.text, before->run.wave, (double)x, (double)floor.y);
            }
            arena->world = *before;
        }
    }
    free(before);
}

static void check_shelter(const Level *level) {
    Arena *arena = arena_create(&(ArenaPlan){.level = level->id.text});
    World *world = &arena->world;
    for (int wave = 1; wave <= last_wave(level); wave++) {
        arena_wait(arena, 2);
        assert_int_equal(world->run.arena, 0);
        assert_int_equal(world->run.wave, wave);
        check_spots(arena);
        while (!arena_is_shut(world, 0)) { arena_wait(arena, 1); }
        FOR_EACH_ENEMY(enemy, world) { enemy_remove(world, enemy); }
    }
    arena_destroy(arena);
}

TEST(no_wave_leaves_a_place_to_rest) { for_each_arena(check_shelter); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_wave_mixes_its_enemies),
        cmocka_unit_test(no_wave_leaves_a_place_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
