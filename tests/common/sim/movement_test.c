/* Running, jumping, dashing and falling. */
#include "common/sim/sparring.h"

enum { LEDGE = 24, LEDGE_TOP = 20 };

static Arena *open_floor(void) { return arena_create(&(ArenaPlan){0}); }

static Arena *high_ledge(const char *type) {
    return arena_create(&(ArenaPlan){
        .objects = {{.type = type, 0, LEDGE_TOP - 1, LEDGE, 1}, {"start", .x = ARENA_START, .y = LEDGE_TOP}}});
}

static Arena *beside_a_pit(const char *difficulty) {
    return arena_create(&(ArenaPlan){
        .no_floor = true, .objects = {{.type = "solid", 0, 0, LEDGE, ARENA_FLOOR}}, .difficulty = difficulty});
}

static void run_off_the_edge(Arena *arena) {
    for (int tick = 0; arena_player(arena, 0)->grounded; tick++) {
        assert_true(tick < 600);
        arena_run(arena, 0, HOLD_RIGHT, 1);
    }
}

/* The height gained by a jump whose button is held for `held` ticks. */
static float jump_height(Arena *arena, int held) {
    const PlayerState *player = arena_player(arena, 0);
    float floor = player->position.y;
    float top = floor;
    for (int tick = 0; tick < 120; tick++) {
        arena_run(arena, 0, (tick == 0 ? PRESS_JUMP : 0) | (tick < held ? HOLD_JUMP : 0), 1);
        top = MAX(top, player->position.y);
    }
    return top - floor;
}

TEST(players_spawn_on_the_floor_in_full_health) {
    Arena *arena = arena_create(&(ArenaPlan){.players = PLAYERS_MAX});
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        assert_true(arena_player(arena, seat)->grounded);
        assert_int_equal(arena_player(arena, seat)->health, arena->rules->health);
        assert_int_equal(arena_player(arena, seat)->energy, arena->rules->starting_energy);
    }
    arena_destroy(arena);
}

TEST(strafing_starts_turns_and_stops_within_4_ticks) {
    Arena *arena = open_floor();
    const PlayerState *player = arena_player(arena, 0);
    arena_run(arena, 0, HOLD_RIGHT, 4);
    assert_float_equal(player->velocity.x, arena->rules->run.speed, 1e-6F);
    arena_run(arena, 0, HOLD_LEFT, 4);
    assert_float_equal(player->velocity.x, -arena->rules->run.speed, 1e-6F);
    assert_true(player->facing == -1);
    arena_run(arena, 0, HOLD_LEFT | HOLD_RIGHT, 4);
    assert_float_equal(player->velocity.x, 0, 1e-6F);
    arena_destroy(arena);
}

TEST(a_jump_works_for_6_ticks_after_leaving_a_ledge) {
    for (int late = 1; late <= 8; late++) {
        Arena *arena = high_ledge("solid");
        run_off_the_edge(arena);
        press_at(arena, 0, arena_cursor(arena, 0) + late, PRESS_JUMP);
        assert_int_equal(arena_count(arena, 0, DEED_JUMP), late <= 6);
        arena_destroy(arena);
    }
}

TEST(coyote_time_gives_no_second_jump) {
    Arena *arena = open_floor();
    arena_run(arena, 0, PRESS_JUMP | HOLD_JUMP, 20);
    assert_int_equal(arena_count(arena, 0, DEED_JUMP), 1);
    arena_destroy(arena);
}

TEST(a_jump_pressed_up_to_5_ticks_early_is_kept) {
    Arena *arena = open_floor();
    LoggedDeed first = arena_run_until(arena, 0, PRESS_JUMP, DEED_JUMP);
    Tick flight = arena_run_until(arena, 0, 0, DEED_LAND).tick - first.tick;
    for (int early = 0; early <= 7; early++) {
        arena_wait(arena, 60);
        Tick first_chance = arena_run_until(arena, 0, PRESS_JUMP, DEED_JUMP).tick + flight + 1;
        press_at(arena, 0, first_chance - early, PRESS_JUMP);
        arena_wait(arena, 10);
        assert_int_equal(arena_last(arena, 0, DEED_JUMP).tick == first_chance, early <= 5);
    }
    arena_destroy(arena);
}

TEST(a_button_released_early_jumps_lower) {
    Arena *arena = open_floor();
    float tap = jump_height(arena, 1);
    float half = jump_height(arena, 8);
    float full = jump_height(arena, 120);
    assert_true(0 < tap && tap < half && half < full);
    arena_destroy(arena);
}

/* With a ceiling that covers `overlap` of the head, from the left (-1) or the right (1). */
static float jump_height_under_corner(float overlap, int side) {
    float edge = ARENA_START + (float)side * (0.5F - overlap);
    Arena *arena =
        arena_create(&(ArenaPlan){.objects = {{.type = "solid", side > 0 ? edge : edge - 4, ARENA_FLOOR + 3, 4, 8}}});
    float height = jump_height(arena, 120);
    arena_destroy(arena);
    return height;
}

TEST(a_head_that_clips_a_corner_is_nudged_round_it) {
    Arena *arena = open_floor();
    float full = jump_height(arena, 120);
    float nudge = arena->rules->jump.corner_nudge;
    for (int side = -1; side <= 1; side += 2) {
        assert_near(jump_height_under_corner(nudge * 0.9F, side), full);
        assert_near(jump_height_under_corner(nudge * 1.2F, side), 1);
    }
    arena_destroy(arena);
}

TEST(down_and_jump_drops_through_a_one_way_platform) {
    Arena *arena = high_ledge("platform");
    arena_run(arena, 0, HOLD_DOWN, 20);
    assert_near(arena_player(arena, 0)->position.y, LEDGE_TOP);
    arena_run(arena, 0, HOLD_DOWN | PRESS_JUMP, 1);
    assert_near(arena_run_until(arena, 0, 0, DEED_LAND).deed.at.y, ARENA_FLOOR);
    assert_int_equal(arena_count(arena, 0, DEED_JUMP), 0);
    arena_destroy(arena);
}

TEST(down_and_jump_on_solid_ground_is_a_jump) {
    Arena *arena = high_ledge("solid");
    arena_run(arena, 0, HOLD_DOWN | PRESS_JUMP, 1);
    assert_int_equal(arena_count(arena, 0, DEED_JUMP), 1);
    assert_near(arena_run_until(arena, 0, 0, DEED_LAND).deed.at.y, LEDGE_TOP);
    arena_destroy(arena);
}

TEST(a_jump_passes_up_through_a_one_way_platform_and_lands_on_it) {
    Arena *arena = arena_create(&(ArenaPlan){.objects = {{.type = "platform", 10, ARENA_FLOOR + 2.25F, 20, 0.25F}}});
    arena_run(arena, 0, PRESS_JUMP | HOLD_JUMP, 1);
    assert_near(arena_run_until(arena, 0, HOLD_JUMP, DEED_LAND).deed.at.y, ARENA_FLOOR + 2.5F);
    arena_destroy(arena);
}

TEST(a_dash_lasts_9_ticks_and_ends_at_running_speed) {
    Arena *arena = open_floor();
    const PlayerState *player = arena_player(arena, 0);
    arena_run(arena, 0, PRESS_DASH_LEFT, 1);
    arena_run(arena, 0, HOLD_RIGHT, 8);
    assert_int_equal(player->move, MOVE_DASH);
    assert_near(player->position.x, ARENA_START - 9 * arena->rules->dash.speed);
    assert_near(player->velocity.x, -arena->rules->run.speed);
    arena_wait(arena, 1);
    assert_int_equal(player->move, MOVE_FREE);
    arena_destroy(arena);
}

TEST(a_dash_with_no_way_of_its_own_follows_the_stick_or_else_the_face) {
    Arena *arena = open_floor();
    const PlayerState *player = arena_player(arena, 0);
    arena_run(arena, 0, PRESS_DASH | HOLD_LEFT, 1);
    assert_true(player->velocity.x < 0);
    arena_run_until(arena, 0, PRESS_DASH, DEED_DASH);
    assert_true(player->velocity.x < 0);
    arena_run_until(arena, 0, PRESS_DASH_RIGHT | HOLD_LEFT, DEED_DASH);
    assert_true(player->velocity.x > 0);
    arena_destroy(arena);
}

TEST(the_next_dash_waits_12_ticks) {
    Arena *arena = open_floor();
    Tick first = arena_run_until(arena, 0, PRESS_DASH, DEED_DASH).tick;
    assert_int_equal(arena_run_until(arena, 0, PRESS_DASH, DEED_DASH).tick - first, 9 + 12);
    arena_destroy(arena);
}

TEST(there_is_one_level_dash_in_the_air_until_landing) {
    Arena *arena = high_ledge("solid");
    const PlayerState *player = arena_player(arena, 0);
    run_off_the_edge(arena);
    arena_wait(arena, 10);
    float height = player->position.y;
    arena_run(arena, 0, PRESS_DASH_RIGHT, 9);
    assert_near(player->position.y, height);
    arena_run_until(arena, 0, PRESS_DASH_RIGHT, DEED_LAND);
    assert_int_equal(arena_count(arena, 0, DEED_DASH), 1);
    arena_run(arena, 0, PRESS_DASH_RIGHT, 1);
    assert_int_equal(arena_count(arena, 0, DEED_DASH), 2);
    arena_destroy(arena);
}

TEST(a_dash_stops_at_a_thin_wall) {
    Arena *arena = arena_create(&(ArenaPlan){.objects = {{.type = "solid", ARENA_START + 2, ARENA_FLOOR, 0.1F, 8}}});
    arena_run(arena, 0, PRESS_DASH_RIGHT, 60);
    assert_near(arena_player(arena, 0)->position.x, ARENA_START + 1.5F);
    arena_destroy(arena);
}

TEST(players_neither_block_nor_hurt_each_other) {
    Arena *arena = arena_create(&(ArenaPlan){.players = 2});
    PlayerState *other = arena_player(arena, 1);
    other->position.x = ARENA_START + 2;
    arena_wait(arena, arena->rules->hurt.immune_ticks);
    arena_run(arena, 0, PRESS_SHOOT, 1);
    arena_run(arena, 0, PRESS_SLASH, 20);
    arena_run(arena, 0, HOLD_RIGHT, 90);
    assert_true(arena_player(arena, 0)->position.x > ARENA_START + 4);
    assert_near(other->position.x, ARENA_START + 2);
    assert_int_equal(other->health, arena->rules->health);
    arena_destroy(arena);
}

TEST(a_pit_costs_health_and_returns_the_player_to_safe_ground) {
    Arena *arena = beside_a_pit(NULL);
    const PlayerState *player = arena_player(arena, 0);
    arena_run_until(arena, 0, HOLD_RIGHT, DEED_HURT);
    arena_wait(arena, 120);
    assert_int_equal(player->health, arena->rules->health - arena->rules->hurt.pit_damage);
    assert_true(player->grounded);
    assert_near(player->position.y, ARENA_FLOOR);
    assert_true(player->position.x < LEDGE - 1); /* Back from the lip. */
    arena_destroy(arena);
}

TEST(difficulty_scales_what_a_pit_costs) {
    for (int difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        Arena *arena = beside_a_pit(DIFFICULTY_NAMES[difficulty]);
        float cost = (float)arena->rules->hurt.pit_damage * arena->rules->difficulties[difficulty].damage_scale;
        assert_near(arena_run_until(arena, 0, HOLD_RIGHT, DEED_HURT).deed.amount, ceilf(cost));
        arena_destroy(arena);
    }
}

TEST(a_player_downed_by_a_pit_lies_on_safe_ground) {
    Arena *arena = beside_a_pit(NULL);
    arena_player(arena, 0)->health = 1;
    Vec body = arena_run_until(arena, 0, HOLD_RIGHT, DEED_DOWNED).deed.at;
    arena_wait(arena, 60);
    assert_true(arena_player(arena, 0)->grounded);
    assert_near(vec_length(vec_sub(arena_player(arena, 0)->position, body)), 0);
    arena_destroy(arena);
}

TEST(a_player_who_left_above_a_pit_falls_into_it_only_once) {
    Arena *arena = beside_a_pit(NULL);
    run_off_the_edge(arena);
    arena_run(arena, 0, PRESS_JUMP | HOLD_JUMP | HOLD_RIGHT, 1);
    world_set_absent(&arena->world, 0, true);
    arena_run(arena, 0, HOLD_JUMP | HOLD_RIGHT, 60);
    world_set_absent(&arena->world, 0, false);
    arena_wait(arena, 300);
    assert_int_equal(arena_count(arena, 0, DEED_HURT), 1);
    assert_true(arena_player(arena, 0)->grounded);
    arena_destroy(arena);
}

TEST(no_press_cuts_a_dash_short) {
    Arena *arena = open_floor();
    arena_run(arena, 0, PRESS_DASH_RIGHT, 1);
    for (int tick = 1; tick < arena->rules->dash.ticks; tick++) {
        arena_run(arena, 0, PRESS_JUMP | PRESS_SLASH | TAP_AND_HOLD, 1);
        assert_int_equal(arena_player(arena, 0)->move, MOVE_DASH);
    }
    arena_destroy(arena);
}

TEST(a_wall_ends_a_run_and_a_ceiling_ends_a_rise) {
    Arena *arena = arena_create(&(ArenaPlan){
        .objects = {{"solid", ARENA_START + 2, ARENA_FLOOR, 1, 3}, {"solid", 10, ARENA_FLOOR + 3, 20, 1}}});
    const PlayerState *player = arena_player(arena, 0);
    arena_run(arena, 0, HOLD_RIGHT, 30);
    assert_true(player->velocity.x == 0);
    arena_run(arena, 0, PRESS_JUMP | HOLD_JUMP, 1);
    arena_run(arena, 0, HOLD_JUMP, 4);
    assert_true(!player->grounded && player->velocity.y <= 0);
    arena_destroy(arena);
}

TEST(a_head_is_never_nudged_against_the_way_that_it_goes) {
    Arena *arena = arena_create(&(ArenaPlan){.objects = {{"solid", ARENA_START + 0.45F, ARENA_FLOOR + 3, 4, 8}}});
    PlayerState *player = arena_player(arena, 0);
    player->position.y = ARENA_FLOOR + 3 - arena->rules->size.y - 0.01F;
    player->velocity = vec(0, arena->rules->jump.speed);
    player->grounded = false;
    arena_run(arena, 0, HOLD_RIGHT | HOLD_JUMP, 1);
    assert_true(player->position.x >= ARENA_START);
    arena_destroy(arena);
}

TEST(only_the_end_of_a_dash_slows_a_player_to_running_speed) {
    Arena *arena = open_floor();
    arena_run(arena, 0, PRESS_DASH_LEFT, 2);
    assert_near(arena_player(arena, 0)->velocity.x, -arena->rules->dash.speed);
    arena_destroy(arena);
}

TEST(a_button_released_after_the_top_of_a_jump_does_not_speed_the_fall) {
    Tick flights[2];
    for (int holds = 0; holds <= 1; holds++) {
        Arena *arena = open_floor();
        Tick jumped = arena_run_until(arena, 0, PRESS_JUMP | HOLD_JUMP, DEED_JUMP).tick;
        while (arena_player(arena, 0)->velocity.y >= 0) { arena_run(arena, 0, HOLD_JUMP, 1); }
        arena_run(arena, 0, HOLD_JUMP, 1);
        flights[holds] = arena_run_until(arena, 0, holds ? HOLD_JUMP : 0, DEED_LAND).tick - jumped;
        arena_destroy(arena);
    }
    assert_int_equal(flights[0], flights[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(players_spawn_on_the_floor_in_full_health),
        cmocka_unit_test(strafing_starts_turns_and_stops_within_4_ticks),
        cmocka_unit_test(a_jump_works_for_6_ticks_after_leaving_a_ledge),
        cmocka_unit_test(coyote_time_gives_no_second_jump),
        cmocka_unit_test(a_jump_pressed_up_to_5_ticks_early_is_kept),
        cmocka_unit_test(a_button_released_early_jumps_lower),
        cmocka_unit_test(a_head_that_clips_a_corner_is_nudged_round_it),
        cmocka_unit_test(down_and_jump_drops_through_a_one_way_platform),
        cmocka_unit_test(down_and_jump_on_solid_ground_is_a_jump),
        cmocka_unit_test(a_jump_passes_up_through_a_one_way_platform_and_lands_on_it),
        cmocka_unit_test(a_dash_lasts_9_ticks_and_ends_at_running_speed),
        cmocka_unit_test(a_dash_with_no_way_of_its_own_follows_the_stick_or_else_the_face),
        cmocka_unit_test(the_next_dash_waits_12_ticks),
        cmocka_unit_test(there_is_one_level_dash_in_the_air_until_landing),
        cmocka_unit_test(a_dash_stops_at_a_thin_wall),
        cmocka_unit_test(players_neither_block_nor_hurt_each_other),
        cmocka_unit_test(a_pit_costs_health_and_returns_the_player_to_safe_ground),
        cmocka_unit_test(difficulty_scales_what_a_pit_costs),
        cmocka_unit_test(a_player_downed_by_a_pit_lies_on_safe_ground),
        cmocka_unit_test(a_player_who_left_above_a_pit_falls_into_it_only_once),
        cmocka_unit_test(no_press_cuts_a_dash_short),
        cmocka_unit_test(a_wall_ends_a_run_and_a_ceiling_ends_a_rise),
        cmocka_unit_test(a_head_is_never_nudged_against_the_way_that_it_goes),
        cmocka_unit_test(only_the_end_of_a_dash_slows_a_player_to_running_speed),
        cmocka_unit_test(a_button_released_after_the_top_of_a_jump_does_not_speed_the_fall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
