/* A party's way through a stage: gates, waves, checkpoints, retries and the exit. */
#include "common/sim/sparring.h"

enum { GATE_IN = 30, GATE_OUT = 46, CHECKPOINT_X = 50, EXIT_X = 58 };

static Arena *stage(int players) {
    return arena_create(&(ArenaPlan){.players = players,
                                     .enemies = {{.name = "guard", ARENA_ENEMY("'health': 1", "", "")}},
                                     .objects = {{"arena", GATE_IN, ARENA_FLOOR, GATE_OUT - GATE_IN, 10},
                                                 {"entry", .x = GATE_IN + 5, .y = ARENA_FLOOR},
                                                 {"enemy", 42, ARENA_FLOOR, .name = "guard"},
                                                 {"enemy", 35, ARENA_FLOOR, .name = "guard", "wave=2"},
                                                 {"checkpoint", CHECKPOINT_X, ARENA_FLOOR, 1, 10},
                                                 {"exit", EXIT_X, ARENA_FLOOR, 2, 10}}});
}

static Field field_of(const Arena *arena) {
    return field_at(arena->content, &arena->world.timeline, arena->world.tick);
}

static int count_foes(const Arena *arena, int of_arena) {
    int count = 0;
    for (const EnemyState *living = arena->world.enemies; living < arena->world.enemies + arena->world.enemy_count;
         living++) {
        count += living->life && living->arena == of_arena;
    }
    return count;
}

static void run_to(Arena *arena, int seat, float x) {
    for (int tick = 0; fabsf(arena_player(arena, seat)->position.x - x) > 0.2F; tick++) {
        assert_true(tick < 600);
        arena_run(arena, seat, arena_player(arena, seat)->position.x < x ? HOLD_RIGHT : HOLD_LEFT, 1);
    }
}

static void clear_the_arena(Arena *arena) {
    for (int wave = 0; wave < 2; wave++) {
        run_to(arena, 0, wave ? 37.5F : 39.5F);
        arena_wait(arena, 40);
        assert_non_null(field_of(arena).arena);
        slash(arena, 0);
    }
    arena_wait(arena, ANNOUNCE_TICKS + 2);
    assert_null(field_of(arena).arena);
}

TEST(an_enemy_stands_untouchable_until_its_gates_shut) {
    Arena *arena = stage(1);
    run_to(arena, 0, GATE_IN + 1);
    arena_run(arena, 0, PRESS_SHOOT, 1);
    arena_wait(arena, 100);
    assert_int_equal(arena_count_records(arena, RECORD_ENEMY), 1);
    assert_int_equal(arena_count_records(arena, RECORD_ACTION), 0);
    assert_int_equal(arena_count(arena, 0, DEED_SHOT_STRIKE), 0);
    arena_destroy(arena);
}

TEST(on_the_tick_that_gates_shut_anyone_not_wholly_inside_teleports_in) {
    Arena *arena = stage(3);
    run_to(arena, 1, GATE_IN + 0.1F);
    arena_wait(arena, 10);
    arena_player(arena, 1)->position.x = GATE_IN + 0.1F;
    Tick entered = arena_run_until(arena, 0, HOLD_RIGHT, DEED_ENTER).tick;
    arena_wait(arena, 60);
    Tick shut = arena_last_record(arena, RECORD_ARENA)->from;
    assert_true(shut >= entered + ANNOUNCE_TICKS);
    for (int seat = 1; seat < 3; seat++) {
        assert_int_equal(arena_last(arena, seat, DEED_APPEAR).tick, shut);
        assert_true(arena_player(arena, seat)->position.x > GATE_IN + 1);
    }
    assert_true(arena_last(arena, 0, DEED_APPEAR).tick < entered);
    arena_destroy(arena);
}

TEST(shut_gates_stop_a_run_and_a_dash_and_take_in_a_newcomer) {
    Arena *arena = stage(1);
    run_to(arena, 0, GATE_IN + 5);
    arena_wait(arena, 40);
    arena_run(arena, 0, HOLD_LEFT | PRESS_DASH, 120);
    assert_near(arena_player(arena, 0)->position.x, GATE_IN + 0.5F);
    arena_run(arena, 0, HOLD_RIGHT, 240);
    assert_near(arena_player(arena, 0)->position.x, GATE_OUT - 0.5F);

    world_seat(&arena->world, 1);
    arena_wait(arena, 60);
    assert_true(arena_player(arena, 1)->position.x > GATE_IN);
    arena_destroy(arena);
}

TEST(gates_open_after_the_last_wave_and_stay_open) {
    Arena *arena = stage(1);
    clear_the_arena(arena);
    run_to(arena, 0, GATE_IN - 3);
    run_to(arena, 0, GATE_OUT + 2);
    assert_int_equal(arena->world.run.state, RUN_FIGHTING);
    arena_destroy(arena);
}

TEST(a_checkpoint_gathers_stragglers_and_raises_the_downed) {
    Arena *arena = stage(3);
    clear_the_arena(arena);
    run_to(arena, 1, 10);
    run_to(arena, 2, CHECKPOINT_X - 4);
    strike_down(arena, 1);
    run_to(arena, 0, CHECKPOINT_X);
    arena_wait(arena, 60);
    assert_float_equal(arena_player(arena, 1)->position.x, CHECKPOINT_X, 3);
    assert_true(player_is_standing(arena_player(arena, 1)));
    assert_float_equal(arena_player(arena, 2)->position.x, CHECKPOINT_X - 4, 1);
    assert_int_equal(field_of(arena).checkpoint, 0);
    arena_destroy(arena);
}

static void lose_and_retry(Arena *arena) {
    strike_down(arena, 0);
    arena_wait(arena, 2);
    assert_int_equal(arena->world.run.state, RUN_DEFEAT);
    world_start_run(&arena->world);
    arena_wait(arena, TICKS_PER_SECOND);
    assert_int_equal(arena_player(arena, 0)->health, arena->rules->health);
}

TEST(a_retry_keeps_only_what_the_last_checkpoint_saved) {
    Arena *arena = stage(1);
    run_to(arena, 0, GATE_IN + 5);
    arena_wait(arena, 60);
    lose_and_retry(arena);
    assert_null(field_of(arena).arena);
    assert_near(arena_player(arena, 0)->position.x, ARENA_START);

    clear_the_arena(arena);
    lose_and_retry(arena);
    clear_the_arena(arena);
    run_to(arena, 0, CHECKPOINT_X);
    lose_and_retry(arena);
    assert_near(arena_player(arena, 0)->position.x, CHECKPOINT_X + 0.5F);
    assert_int_equal(count_foes(arena, 0), 0);
    assert_int_equal(field_of(arena).checkpoint, 0);
    run_to(arena, 0, GATE_IN + 5);
    arena_wait(arena, 60);
    assert_null(field_of(arena).arena);
    arena_destroy(arena);
}

TEST(the_exit_does_not_count_while_an_arena_is_left) {
    Arena *arena = stage(1);
    arena_player(arena, 0)->position.x = EXIT_X - 2;
    arena_run(arena, 0, HOLD_RIGHT, 60);
    assert_int_equal(arena->world.run.state, RUN_FIGHTING);
    arena_destroy(arena);
}

TEST(the_finish_is_the_first_crossing_by_command_ticks_and_within_its_tick) {
    Arena *arena = arena_create(&(ArenaPlan){.players = 2, .objects = {{"exit", 40, ARENA_FLOOR, 2, 10}}});
    arena->lag[1] = 30;
    arena_wait(arena, 40);
    /* The lagging player starts 1.03 units further back, but 30 ticks sooner by their own clock. */
    arena_player(arena, 0)->position.x = 30;
    arena_player(arena, 1)->position.x = 28.97F;
    for (int tick = 0; tick < 200 && arena->world.run.state == RUN_FIGHTING; tick++) { everyone(arena, HOLD_RIGHT); }
    assert_int_equal(arena->world.run.state, RUN_VICTORY);

    LoggedDeed crossing = arena_last(arena, 1, DEED_ENTER);
    assert_true(crossing.tick < arena_last(arena, 0, DEED_ENTER).tick);
    float overshoot = (crossing.deed.at.x + 0.5F - 40) / arena->rules->run.speed;
    assert_true(overshoot > 0.1F && overshoot < 1);
    float ticks = (float)(crossing.tick - arena->world.run.began) - overshoot;
    assert_float_equal((float)arena->world.run.result.millis, ticks * 1000 / TICKS_PER_SECOND, 0.6F);
    arena_destroy(arena);
}

TEST(a_level_without_an_exit_is_won_by_its_last_wave_and_no_sooner) {
    const char *const guards[] = {ARENA_ENEMY("'health': 1", "", ""), ARENA_ENEMY("'health': 1, 'boss': true", "", "")};
    for (size_t index = 0; index < COUNT_OF(guards); index++) {
        Arena *arena = arena_create(&(ArenaPlan){.enemies = {{.name = "guard", guards[index]}},
                                                 .objects = {{"arena", GATE_IN, ARENA_FLOOR, GATE_OUT - GATE_IN, 10},
                                                             {"entry", .x = GATE_IN + 5, .y = ARENA_FLOOR},
                                                             {"enemy", 42, ARENA_FLOOR, .name = "guard"},
                                                             {"enemy", 35, ARENA_FLOOR, .name = "guard", "wave=2"}}});
        for (int wave = 1; wave <= 2; wave++) {
            run_to(arena, 0, wave == 1 ? 39.5F : 37.5F);
            arena_wait(arena, 40);
            slash(arena, 0);
            arena_wait(arena, 2);
            assert_int_equal(arena->world.run.state, wave == 1 ? RUN_FIGHTING : RUN_VICTORY);
        }
        arena_destroy(arena);
    }
}

TEST(minions_outside_an_arena_never_crowd_out_its_next_wave) {
    Arena *arena = arena_create(&(ArenaPlan){
        .enemies = {{.name = "guard", ARENA_ENEMY("'health': 1", "", "")},
                    {"caller",
                     ARENA_ENEMY("'health': 1, 'boss': true",
                                 "'call': {'stages': [{'ticks': 2, 'pose': 'idle', 'summons': [{'enemy': 'idler'}]}]},",
                                 "{'actions': ['call']}"),
                     5},
                    {.name = "idler",
                     "{'version': 1, 'size': [1, 1], 'health': 1, 'phases': [{'rest': 'rest'}],"
                     " 'actions': {'rest': {'stages': [{'ticks': 1000, 'pose': 'idle'}]}}}"}},
        .objects = {{"arena", GATE_IN, ARENA_FLOOR, GATE_OUT - GATE_IN, 10},
                    {"entry", .x = GATE_IN + 5, .y = ARENA_FLOOR},
                    {"enemy", 42, ARENA_FLOOR, .name = "guard"},
                    {"enemy", 32, ARENA_FLOOR, .name = "guard", "wave=2"},
                    {"enemy", 34, ARENA_FLOOR, .name = "guard", "wave=2"}}});
    run_to(arena, 0, 39.5F);
    arena_wait(arena, 40);
    slash(arena, 0);
    arena_wait(arena, 2);
    assert_int_equal(count_foes(arena, 0), 2);
    arena_destroy(arena);
}

TEST(a_retry_brings_every_enemy_back_however_full_the_timeline_is) {
    for (int records = TIMELINE_CAPACITY / 2; records < TIMELINE_CAPACITY; records++) {
        Arena *arena = arena_create(&(ArenaPlan){.enemies = {{"guard", ARENA_ENEMY("'health': 1", "", ""), 50}}});
        World *world = &arena->world;
        strike_down(arena, 0);
        arena_wait(arena, 2);
        while (world->timeline.count < records) {
            timeline_add(&world->timeline,
                         &(Record){++world->last_id, RECORD_CLEAR, .from = world->tick, .until = world->tick + 1});
        }
        world_start_run(world);
        assert_int_equal(count_foes(arena, NO_ARENA), 1);
        arena_destroy(arena);
    }
}

TEST(a_checkpoint_raises_the_downed_only_the_first_time_that_it_is_reached) {
    Arena *arena = arena_create(&(ArenaPlan){.players = 3, .objects = {{"checkpoint", 26, ARENA_FLOOR, 1, 10}}});
    for (int finder = 0; finder < 2; finder++) {
        strike_down(arena, 2);
        arena_run_until(arena, finder, HOLD_RIGHT, DEED_ENTER);
        arena_wait(arena, 60);
        assert_int_equal(player_is_standing(arena_player(arena, 2)), finder == 0);
    }
    arena_destroy(arena);
}

TEST(the_exit_raises_the_downed) {
    Arena *arena = arena_create(&(ArenaPlan){.players = 2, .objects = {{"exit", 40, ARENA_FLOOR, 2, 10}}});
    strike_down(arena, 1);
    arena_run_until(arena, 0, HOLD_RIGHT, DEED_ENTER);
    arena_wait(arena, 60);
    assert_true(player_is_standing(arena_player(arena, 1)));
    arena_destroy(arena);
}

TEST(a_pit_in_a_shut_arena_returns_a_player_inside_its_gates) {
    Arena *arena = stage(1);
    run_to(arena, 0, GATE_IN + 7);
    arena_wait(arena, 40);
    arena_player(arena, 0)->safe_ground.x = ARENA_START;
    arena_player(arena, 0)->position.y = -10;
    assert_true(arena_run_until(arena, 0, 0, DEED_HURT).deed.at.x > GATE_IN);
    arena_destroy(arena);
}

TEST(a_checkpoint_gathers_a_player_who_is_away_without_bringing_them_back) {
    Arena *arena = arena_create(&(ArenaPlan){
        .players = 2,
        .objects = {{"checkpoint", CHECKPOINT_X, ARENA_FLOOR, 1, 10}, {"exit", EXIT_X, ARENA_FLOOR, 2, 10}}});
    world_set_absent(&arena->world, 1, true);
    run_to(arena, 0, CHECKPOINT_X);
    arena_wait(arena, ANNOUNCE_TICKS + 2);
    assert_int_equal(arena_player(arena, 1)->move, MOVE_ABSENT);
    assert_true(arena_player(arena, 1)->position.x > GATE_OUT - 4);
    arena_destroy(arena);
}

TEST(a_new_run_forgets_the_last_ones_checkpoint) {
    Arena *arena = arena_create(&(ArenaPlan){
        .objects = {{"checkpoint", CHECKPOINT_X, ARENA_FLOOR, 1, 10}, {"exit", EXIT_X, ARENA_FLOOR, 2, 10}}});
    run_to(arena, 0, EXIT_X + 1);
    assert_true(field_of(arena).checkpoint == 0 && arena->world.run.state == RUN_VICTORY);
    world_start_run(&arena->world);
    arena_wait(arena, 2);
    assert_int_equal(field_of(arena).checkpoint, NO_CHECKPOINT);
    arena_destroy(arena);
}

TEST(a_stages_minions_die_with_its_boss_but_not_with_each_other) {
    Arena *arena = spar(
        (Sparring){.summons = "{'tick': 0, 'enemy': 'imp', 'at': [6, 0]}, {'tick': 0, 'enemy': 'imp', 'at': [16, 0]}",
                   .plan = {.enemies[1] = {"imp", ARENA_ENEMY("'health': 1", "", "")},
                            .objects = {{"exit", EXIT_X, ARENA_FLOOR, 2, 10}}}});
    arena_wait_for(arena, 0, next_strike(arena) + 20);
    arena_player(arena, 0)->position.x = SPAR_X - 8;
    slash(arena, 0);
    assert_int_equal(count_foes(arena, NO_ARENA), 2);
    partner(arena)->health = 1;
    arena_wait(arena, 40);
    arena_player(arena, 0)->position.x = ARENA_START;
    slash(arena, 0);
    assert_int_equal(count_foes(arena, NO_ARENA), 0);
    arena_destroy(arena);
}

TEST(a_later_crossing_of_the_exit_does_not_move_the_finish_and_victory_clears_the_stage) {
    Arena *arena = arena_create(&(ArenaPlan){.players = 3,
                                             .enemies = {{"guard", ARENA_ENEMY("'health': 1", "", ""), 5}},
                                             .objects = {{"exit", EXIT_X, ARENA_FLOOR, 2, 10}}});
    arena->lag[2] = 40; /* The victory waits for this one. */
    arena_wait(arena, 60);
    for (int seat = 0; seat < 2; seat++) {
        arena_player(arena, seat)->position.x = EXIT_X + 1;
        arena_wait(arena, 10);
    }
    assert_int_equal(count_foes(arena, NO_ARENA), 1);
    arena_wait(arena, 60);
    assert_int_equal(arena->world.run.ended, arena_last(arena, 0, DEED_ENTER).tick);
    assert_true(arena->world.run.state == RUN_VICTORY && count_foes(arena, NO_ARENA) == 0);
    arena_destroy(arena);
}

TEST(a_shut_arena_is_no_checkpoint) {
    Arena *arena = stage(1);
    run_to(arena, 0, GATE_IN + 5);
    arena_wait(arena, 60);
    assert_non_null(field_of(arena).arena);
    assert_int_equal(field_of(arena).checkpoint, NO_CHECKPOINT);
    arena_destroy(arena);
}

TEST(nothing_shuts_or_gathers_once_the_exit_is_crossed) {
    Arena *arena = arena_create(&(ArenaPlan){
        .players = 3, .objects = {{"checkpoint", 30, ARENA_FLOOR, 1, 10}, {"exit", EXIT_X, ARENA_FLOOR, 2, 10}}});
    arena->lag[2] = 40; /* The victory waits for this one. */
    arena_wait(arena, 60);
    arena_player(arena, 0)->position.x = EXIT_X + 1;
    arena_wait(arena, 5);
    arena_player(arena, 1)->position.x = 30.5F;
    arena_wait(arena, 5);
    assert_int_equal(arena_count(arena, 1, DEED_ENTER), 1);
    assert_int_equal(arena_count_records(arena, RECORD_CHECKPOINT), 0);
    arena_destroy(arena);
}

TEST(a_player_above_an_arena_is_brought_down_into_it_when_its_gates_shut) {
    Arena *arena = stage(2);
    arena_run_until(arena, 0, HOLD_RIGHT, DEED_ENTER);
    for (int tick = 0; !field_of(arena).arena; tick++) {
        assert_true(tick < 100);
        arena_player(arena, 1)->position = vec(GATE_IN + 8, 25);
        arena_wait(arena, 1);
    }
    assert_true(arena_player(arena, 1)->position.y < ARENA_FLOOR + 1);
    arena_destroy(arena);
}

TEST(a_pit_in_a_shut_arena_returns_a_player_to_where_they_last_stood_in_it) {
    Arena *arena = stage(1);
    run_to(arena, 0, GATE_IN + 9);
    arena_wait(arena, 40);
    arena_player(arena, 0)->position.y = -10;
    assert_true(arena_run_until(arena, 0, 0, DEED_HURT).deed.at.x > GATE_IN + 8);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_enemy_stands_untouchable_until_its_gates_shut),
        cmocka_unit_test(on_the_tick_that_gates_shut_anyone_not_wholly_inside_teleports_in),
        cmocka_unit_test(shut_gates_stop_a_run_and_a_dash_and_take_in_a_newcomer),
        cmocka_unit_test(gates_open_after_the_last_wave_and_stay_open),
        cmocka_unit_test(a_checkpoint_gathers_stragglers_and_raises_the_downed),
        cmocka_unit_test(a_retry_keeps_only_what_the_last_checkpoint_saved),
        cmocka_unit_test(the_exit_does_not_count_while_an_arena_is_left),
        cmocka_unit_test(the_finish_is_the_first_crossing_by_command_ticks_and_within_its_tick),
        cmocka_unit_test(a_level_without_an_exit_is_won_by_its_last_wave_and_no_sooner),
        cmocka_unit_test(minions_outside_an_arena_never_crowd_out_its_next_wave),
        cmocka_unit_test(a_retry_brings_every_enemy_back_however_full_the_timeline_is),
        cmocka_unit_test(a_checkpoint_raises_the_downed_only_the_first_time_that_it_is_reached),
        cmocka_unit_test(the_exit_raises_the_downed),
        cmocka_unit_test(a_pit_in_a_shut_arena_returns_a_player_inside_its_gates),
        cmocka_unit_test(a_checkpoint_gathers_a_player_who_is_away_without_bringing_them_back),
        cmocka_unit_test(a_new_run_forgets_the_last_ones_checkpoint),
        cmocka_unit_test(a_stages_minions_die_with_its_boss_but_not_with_each_other),
        cmocka_unit_test(a_later_crossing_of_the_exit_does_not_move_the_finish_and_victory_clears_the_stage),
        cmocka_unit_test(a_shut_arena_is_no_checkpoint),
        cmocka_unit_test(nothing_shuts_or_gathers_once_the_exit_is_crossed),
        cmocka_unit_test(a_player_above_an_arena_is_brought_down_into_it_when_its_gates_shut),
        cmocka_unit_test(a_pit_in_a_shut_arena_returns_a_player_to_where_they_last_stood_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
