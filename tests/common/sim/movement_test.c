#include "support/arena.h"

TEST(players_spawn_on_the_floor_in_full_health) {
    Arena *arena = arena_create(&(ArenaPlan){
        .enemies = {{"dummy", ARENA_ENEMY("'boss': true, 'health': 100", "", ""), 30}}, .players = PLAYERS_MAX});
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        assert_true(arena_player(arena, seat)->grounded);
        assert_int_equal(arena_player(arena, seat)->health, arena->rules->health);
    }
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(players_spawn_on_the_floor_in_full_health)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
