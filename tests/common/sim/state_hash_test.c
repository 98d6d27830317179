/* The hash covers every bit of a World that is in use, and nothing else. */
#include "sparring.h"

#include "sim/world_input.h"

#include <stdlib.h>

static void assert_every_bit_counts(World *world, void *start, size_t size) {
    uint64_t before = world_hash(world);
    for (size_t bit = 0; bit < 8 * size; bit++) {
        uint8_t *byte = (uint8_t *)start + bit / 8;
        *byte ^= 1U << bit % 8;
        if (world_hash(world) == before) { fail_msg("bit %zu of %zu bytes is not hashed", bit, size); }
        *byte ^= 1U << bit % 8;
    }
}

TEST(every_bit_in_use_changes_the_hash) {
    Arena *arena = spar((Sparring){.plan.players = 2});
    World *world = &arena->world;
    assert_every_bit_counts(world, &world->tick, offsetof(World, seats) - offsetof(World, tick));
    assert_every_bit_counts(world, &world->seats[1].idle, sizeof(Seat) - offsetof(Seat, idle));
    assert_every_bit_counts(world, world->timeline.records, (size_t)world->timeline.count * sizeof(Record));
    assert_every_bit_counts(world, &partner(arena)->life, offsetof(EnemyState, phase) - offsetof(EnemyState, life));
    assert_every_bit_counts(world, &partner(arena)->form, sizeof(EnemyState) - offsetof(EnemyState, form));
    uint64_t before = world_hash(world);
    assert_null(partner(arena)->choice);
    partner(arena)->choice = partner(arena)->enemy->phases[0].choices;
    assert_int_not_equal(world_hash(world), before);
    arena_destroy(arena);

    arena = arena_create(&(ArenaPlan){.level = "stage-1"});
    assert_true(arena->content->level.roamer_count > 0);
    assert_every_bit_counts(&arena->world, arena->world.roamer_damage,
                            (size_t)arena->content->level.roamer_count * sizeof(int32_t));
    arena_destroy(arena);
}

TEST(addresses_and_slots_out_of_use_do_not) {
    Arena *arena = spar((Sparring){0}), *other = spar((Sparring){0});
    next_strike(arena);
    next_strike(other);
    World *world = &other->world;
    assert_non_null(partner(other)->choice);
    memset(&world->seats[1].state, 0x55, sizeof(PlayerState));
    memset(&world->enemies[1], 0x55, sizeof(EnemyState));
    memset(&world->timeline.records[world->timeline.count], 0x55, sizeof(Record));
    assert_int_equal(world_hash(&arena->world), world_hash(world));
    arena_destroy(arena);
    arena_destroy(other);
}

static uint64_t hash_of_ten_ticks(float nudge) {
    Arena *arena = spar((Sparring){0});
    uint64_t hash = 0;
    for (int tick = 0; tick < 10; tick++) {
        arena_wait(arena, 1);
        Vec *safe_ground = &arena_player(arena, 0)->safe_ground;
        Vec truth = *safe_ground;
        safe_ground->x += tick == 3 ? nudge : 0;
        hash = world_hash_input(hash, &arena->world, (WorldInput){INPUT_COMMAND});
        hash = world_hash_input(hash, &arena->world, (WorldInput){INPUT_ADVANCE});
        *safe_ground = truth;
    }
    arena_destroy(arena);
    return hash;
}

TEST(a_difference_that_lasts_one_tick_stays_in_the_running_hash) {
    assert_int_equal(hash_of_ten_ticks(0), hash_of_ten_ticks(0));
    assert_int_not_equal(hash_of_ten_ticks(0), hash_of_ten_ticks(2e-6F));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bit_in_use_changes_the_hash),
        cmocka_unit_test(addresses_and_slots_out_of_use_do_not),
        cmocka_unit_test(a_difference_that_lasts_one_tick_stays_in_the_running_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
