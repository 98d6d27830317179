/* Inputs that make no sense change nothing; and those that bring a straggler along or choose a difficulty. */
#include "common/sim/forcing.h"
#include "sim/stragglers.h"

static void assert_refused(Arena *arena, WorldInput input) {
    uint64_t before = world_hash(&arena->world);
    assert_false(takes(arena, input));
    assert_true(world_hash(&arena->world) == before);
}

/* Its exit is at the left end, away from where the map's x grows. */
static Arena *stage_for(int players, const char *more_objects) {
    return arena_create(&(ArenaPlan){.players = players,
                                     .objects = {{"checkpoint", 62, 20, 1, 4}, {"exit", 0, ARENA_FLOOR, 1, 4}},
                                     .tmx_objects = more_objects});
}

static void spread_out(Arena *arena, float first, float second, float third) {
    const float places[] = {first, second, third};
    for (int seat = 0; seat < 3; seat++) { put(arena, seat, places[seat]); }
    pass(arena, 2);
}

TEST(an_input_that_names_what_there_is_not_is_refused) {
    Arena *arena = coach((Coaching){0});
    const WorldInput inputs[] = {
        {INPUT_FORCE_ACTION, .index = -1},
        {INPUT_FORCE_ACTION, .index = arena->content->action_count},
        {INPUT_SET_HEALTH, .index = 1},
        {INPUT_SET_HEALTH, .share = NAN},
        {INPUT_SET_PHASE, .value = -1},
        {INPUT_SET_PHASE, .value = 2},
        {INPUT_PLACE, .at = {-5, 10}},
        {INPUT_PLACE, .at = {10, ARENA_FLOOR - 0.1F}},
        {INPUT_PRACTISE, .value = -1},
        {INPUT_PRACTISE, .value = ENEMY_PHASES_MAX},
        {INPUT_DIFFICULTY, .value = -1},
        {INPUT_DIFFICULTY, .value = DIFFICULTY_COUNT},
        {INPUT_LOADOUT, .loadout.fighter = arena->content->kits->fighter_count},
        {INPUT_FOLLOW, .command = PLAYERS_MAX},
        {INPUT_FOLLOW, .command = 1},
    };
    for (size_t index = 0; index < COUNT_OF(inputs); index++) { assert_refused(arena, inputs[index]); }
    strike_down(arena, 0);
    pass(arena, 2);
    assert_refused(arena, (WorldInput){INPUT_SET_POSTURE, .share = 1});
    arena_destroy(arena);
}

TEST(setting_the_health_within_a_phase_does_not_begin_it_again) {
    Arena *arena = coach((Coaching){0});
    force(arena, "won");
    set(arena, (WorldInput){INPUT_SET_HEALTH, .share = 0.75F});
    pass(arena, 2);
    assert_true(is_doing(arena, "won"));
    assert_near(partner(arena)->health, 0.75 * COACH_HEALTH);
    arena_destroy(arena);
}

TEST(an_easier_difficulty_holds_at_once_and_a_harder_one_from_the_next_spawn) {
    Arena *arena = coach((Coaching){0});
    for (int chosen = DIFFICULTY_STORY; chosen <= DIFFICULTY_NORMAL; chosen++) {
        set(arena, (WorldInput){INPUT_DIFFICULTY, .value = chosen});
        pass(arena, ANNOUNCE_TICKS + 1);
        assert_int_equal(arena_player(arena, 0)->difficulty, DIFFICULTY_STORY);
    }
    strike_down(arena, 0);
    pass(arena, 2);
    set(arena, (WorldInput){INPUT_START});
    pass(arena, ANNOUNCE_TICKS + 1);
    assert_int_equal(arena_player(arena, 0)->difficulty, DIFFICULTY_NORMAL);
    arena_destroy(arena);
}

TEST(a_straggler_is_brought_once_to_the_standing_sharer_who_is_nearest_the_exit) {
    Arena *arena = stage_for(3, NULL);
    const World *world = &arena->world;
    spread_out(arena, 60, 20, 10);
    assert_int_equal(straggler_guide(world, 0, 7), 2);
    assert_int_equal(straggler_guide(world, 0, 3), 1);
    assert_int_equal(straggler_guide(world, 2, 7), NO_SEAT);
    strike_down(arena, 2);
    assert_int_equal(straggler_guide(world, 0, 7), 1);
    assert_refused(arena, (WorldInput){INPUT_FOLLOW, .command = 2});
    set(arena, (WorldInput){INPUT_FOLLOW, .command = 1});
    assert_refused(arena, (WorldInput){INPUT_FOLLOW, .command = 1});
    pass(arena, ANNOUNCE_TICKS + 1);
    assert_near(arena_player(arena, 0)->position.x, 20);
    arena_destroy(arena);
}

TEST(along_a_route_the_foremost_is_the_one_with_least_of_it_left) {
    /* Right along the floor, up, and back to the left. */
    Arena *arena = stage_for(
        3, "<object type='route' x='0' y='896'><polyline points='160,0 1950,0 1950,-640 160,-640'/></object>");
    spread_out(arena, 10, 50, 20);
    assert_int_equal(straggler_guide(&arena->world, 0, 7), 1);
    assert_int_equal(straggler_guide(&arena->world, 1, 7), NO_SEAT);
    assert_near(way_left_from(&arena->content->level, vec(15, ARENA_FLOOR + 20)), 10);
    arena_destroy(arena);
}

TEST(nobody_is_brought_along_in_a_duel) {
    Arena *arena = coach((Coaching){3});
    spread_out(arena, 60, 20, 10);
    assert_int_equal(straggler_guide(&arena->world, 0, 7), NO_SEAT);
    arena_destroy(arena);
}

TEST(a_fallen_players_body_stays_while_they_are_present_and_goes_when_they_are_not) {
    Arena *arena = coach((Coaching){2});
    strike_down(arena, 1);
    uint64_t before = world_hash(&arena->world);
    set(arena, (WorldInput){INPUT_PRESENT, .seat = 1});
    assert_true(world_hash(&arena->world) == before);
    set(arena, (WorldInput){INPUT_ABSENT, .seat = 1});
    assert_int_equal(count_holding(arena, RECORD_BODY), 0);
    arena_destroy(arena);
}

TEST(a_player_is_placed_on_a_floor_or_beside_a_wall) {
    Arena *arena = coach((Coaching){.plan.objects = {{"solid", 40, ARENA_FLOOR, 1, 10}}});
    const float places[] = {10, 40 - arena->rules->size.x / 2};
    for (size_t index = 0; index < COUNT_OF(places); index++) {
        set(arena, (WorldInput){INPUT_PLACE, .at = {places[index], ARENA_FLOOR}});
        pass(arena, ANNOUNCE_TICKS + 1);
        assert_near(arena_player(arena, 0)->position.x, places[index]);
    }
    arena_destroy(arena);
}

TEST(setting_the_health_can_pass_over_a_phase) {
    Arena *arena =
        spar((Sparring){.later_phase = ", {'health': 0.6, 'rest': 'enter'}, {'health': 0.3, 'rest': 'enter'}"});
    set(arena, (WorldInput){INPUT_SET_HEALTH, .share = 0.2F});
    assert_int_equal(partner(arena)->phase, 2);
    assert_near(partner(arena)->health, 0.2 * SPAR_HEALTH);
    arena_destroy(arena);
}

TEST(setting_a_lesser_enemys_phase_does_not_clear_the_field) {
    Arena *arena = arena_create(
        &(ArenaPlan){.enemies = {{"imp",
                                  "{'version': 1, 'size': [1, 1], 'health': 9, 'actions': {'rest': {'stages': [" PAUSE(
                                      10) "]}},"
                                          "'phases': [{'rest': 'rest'}, {'health': 0.5, 'rest': 'rest'}]}",
                                  30}}});
    int before = arena_count_records(arena, RECORD_CLEAR);
    set(arena, (WorldInput){INPUT_SET_PHASE, .value = 1});
    assert_int_equal(arena_count_records(arena, RECORD_CLEAR), before);
    arena_destroy(arena);
}

TEST(a_newcomers_easier_difficulty_does_not_change_a_finished_runs) {
    Arena *arena = coach((Coaching){0});
    set(arena, (WorldInput){INPUT_SET_HEALTH, .share = 0});
    pass(arena, 5);
    assert_int_equal(arena->world.run.state, RUN_VICTORY);
    world_seat(&arena->world, 1);
    set(arena, (WorldInput){INPUT_DIFFICULTY, .seat = 1, .value = DIFFICULTY_STORY});
    pass(arena, 5);
    assert_int_equal(arena->world.run.result.eased, 0);
    arena_destroy(arena);
}

TEST(nobody_is_brought_to_the_fallen) {
    Arena *arena = stage_for(3, NULL);
    spread_out(arena, 60, 10, 35);
    strike_down(arena, 0);
    strike_down(arena, 1);
    pass(arena, 60);
    assert_int_equal(straggler_guide(&arena->world, 0, 3), NO_SEAT);
    arena_destroy(arena);
}

TEST(nobody_is_brought_along_once_the_exit_is_crossed) {
    Arena *arena = stage_for(3, NULL);
    arena->lag[2] = 40; /* The victory waits for this one. */
    pass(arena, 60);
    spread_out(arena, 60, 0.5F, 20);
    assert_true(arena->world.run.exited);
    assert_int_equal(straggler_guide(&arena->world, 0, 3), NO_SEAT);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_input_that_names_what_there_is_not_is_refused),
        cmocka_unit_test(setting_the_health_within_a_phase_does_not_begin_it_again),
        cmocka_unit_test(an_easier_difficulty_holds_at_once_and_a_harder_one_from_the_next_spawn),
        cmocka_unit_test(a_straggler_is_brought_once_to_the_standing_sharer_who_is_nearest_the_exit),
        cmocka_unit_test(along_a_route_the_foremost_is_the_one_with_least_of_it_left),
        cmocka_unit_test(nobody_is_brought_along_in_a_duel),
        cmocka_unit_test(a_fallen_players_body_stays_while_they_are_present_and_goes_when_they_are_not),
        cmocka_unit_test(a_player_is_placed_on_a_floor_or_beside_a_wall),
        cmocka_unit_test(setting_the_health_can_pass_over_a_phase),
        cmocka_unit_test(setting_a_lesser_enemys_phase_does_not_clear_the_field),
        cmocka_unit_test(a_newcomers_easier_difficulty_does_not_change_a_finished_runs),
        cmocka_unit_test(nobody_is_brought_to_the_fallen),
        cmocka_unit_test(nobody_is_brought_along_once_the_exit_is_crossed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
