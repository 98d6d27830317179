/* Parrying, guarding, dodging and being hurt. */
#include "common/sim/sparring.h"

/* Taps guard and holds it until its window shuts. Returns how many ticks that was open. */
static int miss_a_parry(Arena *arena) {
    int open = 0;
    for (arena_run(arena, 0, TAP_AND_HOLD, 1); arena_player(arena, 0)->parry_window > 0; open++) {
        arena_run(arena, 0, HOLD_GUARD, 1);
    }
    return open;
}

static int miss_again(Arena *arena) {
    arena_wait(arena, arena->rules->parry.recovery_ticks);
    return miss_a_parry(arena);
}

TEST(a_hit_hurts_and_knocks_the_player_away) {
    for (int side = -1; side <= 1; side += 2) {
        Arena *arena = spar((Sparring){.hits = GOLD(0), .x = (float)(ARENA_START + 3 * side)});
        const PlayerState *player = arena_player(arena, 0);
        assert_int_equal(outcome_at(arena, 0, next_strike(arena), 0), DEED_HURT);
        assert_int_equal(player->health, arena->rules->health - BLOW_DAMAGE);
        arena_run(arena, 0, PRESS_DASH | PRESS_SLASH | TAP_AND_HOLD, arena->rules->hurt.ticks - 1);
        assert_int_equal(player->move, MOVE_HURT);
        assert_true((player->position.x - ARENA_START) * (float)side < 0);
        arena_wait(arena, 1);
        assert_int_not_equal(player->move, MOVE_HURT);
        arena_destroy(arena);
    }
}

TEST(a_hit_gives_brief_immunity) {
    Arena *arena = spar((Sparring){.hits = RED(0) "," HIT(1, 119, RED_HARM)});
    Tick first = arena_run_until(arena, 0, 0, DEED_HURT).tick;
    assert_int_equal(arena_run_until(arena, 0, 0, DEED_HURT).tick - first, arena->rules->hurt.immune_ticks);
    arena_destroy(arena);
}

TEST(a_long_hit_lands_once_unless_it_repeats) {
    Arena *arena = spar((Sparring){.hits = HIT(0, 99, GOLD_HARM)});
    outcome_at(arena, 0, next_strike(arena) + 110, HOLD_GUARD);
    assert_int_equal(arena_count(arena, 0, DEED_GUARD), 1);
    arena_destroy(arena);

    arena = spar((Sparring){.hits = HIT(0, 99, "'repeat': 25, " GOLD_HARM)});
    outcome_at(arena, 0, next_strike(arena) + 110, HOLD_GUARD);
    assert_int_equal(arena_count(arena, 0, DEED_GUARD), 4);
    arena_destroy(arena);
}

TEST(the_first_12_ticks_parry_and_then_a_held_guard_guards) {
    for (int early = 0; early <= 13; early++) {
        Arena *arena = spar((Sparring){.hits = GOLD(0)});
        Tick strike = next_strike(arena);
        press_at(arena, 0, strike - early, TAP_AND_HOLD);
        assert_int_equal(outcome_at(arena, 0, strike, HOLD_GUARD), early < 12 ? DEED_PARRY : DEED_GUARD);
        arena_destroy(arena);
    }
}

TEST(a_tap_keeps_its_whole_window_but_no_guard_after_it) {
    for (int early = 11; early <= 12; early++) {
        Arena *arena = spar((Sparring){.hits = GOLD(0)});
        Tick strike = next_strike(arena);
        press_at(arena, 0, strike - early, PRESS_GUARD);
        assert_int_equal(outcome_at(arena, 0, strike, 0), early < 12 ? DEED_PARRY : DEED_HURT);
        arena_destroy(arena);
    }
}

TEST(a_parry_is_judged_at_the_tick_that_the_player_saw) {
    for (int lag = 0; lag <= PAST_TICKS; lag += 15) {
        Arena *arena = spar((Sparring){.hits = GOLD(0)});
        arena->lag[0] = lag;
        Tick strike = next_strike(arena);
        press_at(arena, 0, strike, PRESS_GUARD);
        assert_int_equal(outcome_at(arena, 0, strike, 0), DEED_PARRY);
        assert_near(partner(arena)->posture, BLOW_POSTURE);
        arena_destroy(arena);
    }
}

TEST(a_parry_costs_no_health_and_fills_energy_up_to_its_limit) {
    Arena *arena = spar((Sparring){.hits = GOLD(0)});
    PlayerState *player = arena_player(arena, 0);
    player->energy = 0;
    press_at(arena, 0, next_strike(arena), PRESS_GUARD);
    assert_int_equal(player->energy, arena->rules->parry.energy);
    player->energy = arena->rules->energy - 1;
    press_at(arena, 0, next_strike(arena), PRESS_GUARD);
    assert_int_equal(player->energy, arena->rules->energy);
    assert_int_equal(player->health, arena->rules->health);
    arena_destroy(arena);
}

TEST(a_guard_takes_a_quarter_and_a_push_and_earns_nothing) {
    Arena *arena = spar((Sparring){.hits = GOLD(0)});
    const PlayerState *player = arena_player(arena, 0);
    assert_int_equal(outcome_at(arena, 0, next_strike(arena), HOLD_GUARD), DEED_GUARD);
    arena_run(arena, 0, HOLD_GUARD, 10);
    assert_int_equal(player->health, arena->rules->health - BLOW_DAMAGE / 4);
    assert_int_equal(player->move, MOVE_GUARD);
    assert_true(player->position.x < ARENA_START - 0.1F);
    assert_int_equal(player->energy, arena->rules->starting_energy);
    assert_near(partner(arena)->posture, 0);
    arena_destroy(arena);
}

TEST(red_breaks_both_a_parry_and_a_guard) {
    for (int early = 2; early <= 32; early += 30) {
        Arena *arena = spar((Sparring){.hits = RED(0)});
        Tick strike = next_strike(arena);
        press_at(arena, 0, strike - early, TAP_AND_HOLD);
        assert_int_equal(outcome_at(arena, 0, strike, HOLD_GUARD), DEED_HURT);
        assert_int_equal(arena_player(arena, 0)->health, arena->rules->health - BLOW_DAMAGE);
        assert_int_equal(arena_player(arena, 0)->move, MOVE_HURT);
        arena_destroy(arena);
    }
}

TEST(red_on_the_same_tick_does_not_spoil_a_parry_of_gold) {
    Arena *arena = spar((Sparring){.hits = RED(0) "," GOLD(0)});
    press_at(arena, 0, next_strike(arena), PRESS_GUARD);
    assert_int_equal(arena_count(arena, 0, DEED_PARRY), 1);
    assert_int_equal(arena_count(arena, 0, DEED_HURT), 1);
    arena_destroy(arena);
}

TEST(empty_parries_shrink_the_window_to_8_and_then_4) {
    Arena *arena = spar((Sparring){0});
    assert_int_equal(miss_a_parry(arena), 12);
    assert_int_equal(miss_again(arena), 8);
    assert_int_equal(miss_again(arena), 4);
    assert_int_equal(miss_again(arena), 4);
    arena_destroy(arena);
}

TEST(a_rest_of_30_ticks_restores_the_window) {
    for (int rest = 29; rest <= 30; rest++) {
        Arena *arena = spar((Sparring){0});
        miss_a_parry(arena);
        miss_again(arena);
        arena_wait(arena, rest - 1); /* The tick on which the window shut was the first. */
        assert_int_equal(miss_a_parry(arena), rest == 30 ? 12 : 4);
        arena_destroy(arena);
    }
}

TEST(a_success_restores_the_window_at_once) {
    Arena *arena = spar((Sparring){.hits = GOLD(0)});
    Tick strike = next_strike(arena);
    arena_wait_for(arena, 0, strike - 25);
    miss_a_parry(arena);
    press_at(arena, 0, strike, PRESS_GUARD);
    assert_int_equal(outcome_at(arena, 0, strike, 0), DEED_PARRY);
    assert_int_equal(miss_a_parry(arena), 12);
    arena_destroy(arena);
}

TEST(a_guard_that_becomes_another_move_within_4_ticks_is_no_miss) {
    static const Command MOVES[] = {PRESS_JUMP, PRESS_SLASH, PRESS_SHOOT, PRESS_DASH_LEFT};
    for (size_t move = 0; move < COUNT_OF(MOVES); move++) {
        for (int after = 4; after <= 5; after++) {
            Arena *arena = spar((Sparring){0});
            arena_run(arena, 0, TAP_AND_HOLD, 1);
            arena_run(arena, 0, HOLD_GUARD, after - 1);
            arena_run(arena, 0, MOVES[move], 1);
            arena_wait(arena, 9 + 12);
            assert_int_equal(miss_a_parry(arena), after <= 4 ? 12 : 8);
            arena_destroy(arena);
        }
    }
}

TEST(one_parry_covers_hits_within_2_ticks_and_no_later) {
    for (int early = 0; early <= 11; early += 11) {
        Arena *arena = spar((Sparring){.hits = GOLD(0) "," GOLD(2) "," GOLD(3)});
        Tick strike = next_strike(arena);
        press_at(arena, 0, strike - early, PRESS_GUARD);
        assert_int_equal(outcome_at(arena, 0, strike + 2, 0), DEED_PARRY);
        assert_int_equal(outcome_at(arena, 0, strike + 3, 0), DEED_HURT);
        arena_destroy(arena);
    }
}

TEST(each_hit_of_a_flurry_10_ticks_apart_can_be_parried) {
    Arena *arena = spar((Sparring){.hits = GOLD(0) "," GOLD(10) "," GOLD(20)});
    Tick strike = next_strike(arena);
    for (int hit = 0; hit < 3; hit++) { press_at(arena, 0, strike + 10 * hit - 4, PRESS_GUARD); }
    arena_wait(arena, 10);
    assert_int_equal(arena_count(arena, 0, DEED_PARRY), 3);
    arena_destroy(arena);
}

TEST(no_finger_speed_keeps_a_parry_open) {
    static const Command BETWEEN_TAPS[] = {0, HOLD_GUARD, PRESS_SLASH, PRESS_JUMP};
    enum { TICKS = 240 };
    Arena *arena = arena_create(&(ArenaPlan){0});
    for (size_t between = 0; between < COUNT_OF(BETWEEN_TAPS); between++) {
        for (int period = 1; period <= 44; period++) {
            int open = 0;
            for (int tick = 0; tick < TICKS; tick++) {
                Command command = tick % period == 4 ? BETWEEN_TAPS[between] : 0;
                arena_run(arena, 0, tick % period == 0 ? PRESS_GUARD : command, 1);
                open += arena_player(arena, 0)->parry_window > 0;
            }
            assert_in_range(open, 1, TICKS / 2);
        }
    }
    arena_destroy(arena);
}

TEST(a_dash_is_untouchable_for_9_ticks) {
    for (int early = 0; early <= 9; early++) {
        Arena *arena = spar((Sparring){.hits = RED(0)});
        Tick strike = next_strike(arena);
        press_at(arena, 0, strike - early, PRESS_DASH_LEFT);
        assert_int_equal(outcome_at(arena, 0, strike, 0), early < 9 ? DEED_DODGE : DEED_HURT);
        arena_destroy(arena);
    }
}

TEST(for_12_ticks_after_a_dash_a_press_guards_but_does_not_parry) {
    for (int after = 0; after <= 12; after++) {
        Arena *arena = spar((Sparring){.hits = GOLD(0)});
        Tick strike = next_strike(arena);
        press_at(arena, 0, strike - 9 - after, PRESS_DASH_LEFT);
        press_at(arena, 0, strike, TAP_AND_HOLD);
        assert_int_equal(outcome_at(arena, 0, strike, 0), after < 12 ? DEED_GUARD : DEED_PARRY);
        arena_destroy(arena);
    }
}

TEST(chained_dashes_earn_nothing_and_a_long_hit_catches_the_cooldown) {
    Arena *arena = spar((Sparring){.hits = HIT(0, 9, GOLD_HARM)});
    Tick strike = next_strike(arena);
    press_at(arena, 0, strike, PRESS_DASH);
    assert_int_equal(outcome_at(arena, 0, strike + 8, PRESS_DASH), DEED_DODGE);
    assert_int_equal(outcome_at(arena, 0, strike + 9, PRESS_DASH), DEED_HURT);
    assert_int_equal(arena_player(arena, 0)->energy, arena->rules->starting_energy);
    assert_near(partner(arena)->posture, 0);
    arena_destroy(arena);
}

TEST(a_parry_restores_the_air_dash) {
    for (int parries = 0; parries <= 1; parries++) {
        Arena *arena = spar((Sparring){.hits = parries ? GOLD(0) : ""});
        Tick strike = next_strike(arena);
        arena_wait_for(arena, 0, strike - 35);
        arena_player(arena, 0)->position.y = ARENA_HEIGHT - 4;
        press_at(arena, 0, strike - 22, PRESS_DASH_LEFT);
        press_at(arena, 0, strike, PRESS_GUARD);
        press_at(arena, 0, strike + 4, PRESS_DASH_RIGHT);
        assert_false(arena_player(arena, 0)->grounded);
        assert_int_equal(arena_count(arena, 0, DEED_DASH), 1 + parries);
        arena_destroy(arena);
    }
}

TEST(difficulty_scales_damage_and_the_parry_window) {
    int damage[DIFFICULTY_COUNT];
    int window[DIFFICULTY_COUNT];
    for (int level = 0; level < DIFFICULTY_COUNT; level++) {
        Arena *arena = spar((Sparring){.hits = GOLD(0), .plan.difficulty = DIFFICULTY_NAMES[level]});
        window[level] = miss_a_parry(arena);
        damage[level] = arena_run_until(arena, 0, 0, DEED_HURT).deed.amount;
        assert_int_equal(window[level], 12 + arena->rules->difficulties[level].extra_parry_ticks);
        assert_near(damage[level], ceilf(BLOW_DAMAGE * arena->rules->difficulties[level].damage_scale));
        arena_destroy(arena);
    }
    for (int level = 1; level < DIFFICULTY_COUNT; level++) {
        assert_true(damage[level] > damage[level - 1] && window[level] < window[level - 1]);
    }
}

TEST(a_second_press_neither_renews_nor_shuts_an_open_window) {
    for (int early = 11; early <= 12; early++) {
        Arena *arena = spar((Sparring){.hits = GOLD(0)});
        Tick strike = next_strike(arena);
        press_at(arena, 0, strike - early, PRESS_GUARD);
        press_at(arena, 0, strike - 2, PRESS_GUARD);
        assert_int_equal(outcome_at(arena, 0, strike, 0), early < 12 ? DEED_PARRY : DEED_HURT);
        arena_destroy(arena);
    }
}

TEST(only_a_guard_press_after_a_gold_hit_is_told_as_mistimed) {
    for (int way = 0; way < 3; way++) {
        Arena *arena = spar((Sparring){.hits = way == 0 ? RED(0) : GOLD(0)});
        press_at(arena, 0, next_strike(arena) + 3, way == 1 ? PRESS_SLASH : PRESS_GUARD);
        assert_int_equal(arena_count(arena, 0, DEED_MISTIMED), way == 2);
        arena_destroy(arena);
    }
}

TEST(a_player_who_is_downed_over_a_pit_lies_on_the_last_safe_ground) {
    Arena *arena =
        spar((Sparring){.hits = LETHAL(0), .plan = {.no_floor = true, .objects = {{"solid", 0, 0, 30, ARENA_FLOOR}}}});
    arena_wait_for(arena, 0, next_strike(arena));
    arena_player(arena, 0)->position = vec(40, 10);
    arena_run_until(arena, 0, 0, DEED_DOWNED);
    assert_near(arena_player(arena, 0)->position.x, ARENA_START);
    arena_destroy(arena);
}

TEST(a_blow_throws_a_player_faster_than_they_run) {
    Arena *arena = spar((Sparring){.hits = HIT(0, 0, "'damage': 1, 'knockback': [24, 8]")});
    arena_run_until(arena, 0, 0, DEED_HURT);
    arena_wait(arena, 1);
    assert_true(fabsf(arena_player(arena, 0)->velocity.x) > 2 * arena->rules->run.speed);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_hurts_and_knocks_the_player_away),
        cmocka_unit_test(a_hit_gives_brief_immunity),
        cmocka_unit_test(a_long_hit_lands_once_unless_it_repeats),
        cmocka_unit_test(the_first_12_ticks_parry_and_then_a_held_guard_guards),
        cmocka_unit_test(a_tap_keeps_its_whole_window_but_no_guard_after_it),
        cmocka_unit_test(a_parry_is_judged_at_the_tick_that_the_player_saw),
        cmocka_unit_test(a_parry_costs_no_health_and_fills_energy_up_to_its_limit),
        cmocka_unit_test(a_guard_takes_a_quarter_and_a_push_and_earns_nothing),
        cmocka_unit_test(red_breaks_both_a_parry_and_a_guard),
        cmocka_unit_test(red_on_the_same_tick_does_not_spoil_a_parry_of_gold),
        cmocka_unit_test(empty_parries_shrink_the_window_to_8_and_then_4),
        cmocka_unit_test(a_rest_of_30_ticks_restores_the_window),
        cmocka_unit_test(a_success_restores_the_window_at_once),
        cmocka_unit_test(a_guard_that_becomes_another_move_within_4_ticks_is_no_miss),
        cmocka_unit_test(one_parry_covers_hits_within_2_ticks_and_no_later),
        cmocka_unit_test(each_hit_of_a_flurry_10_ticks_apart_can_be_parried),
        cmocka_unit_test(no_finger_speed_keeps_a_parry_open),
        cmocka_unit_test(a_dash_is_untouchable_for_9_ticks),
        cmocka_unit_test(for_12_ticks_after_a_dash_a_press_guards_but_does_not_parry),
        cmocka_unit_test(chained_dashes_earn_nothing_and_a_long_hit_catches_the_cooldown),
        cmocka_unit_test(a_parry_restores_the_air_dash),
        cmocka_unit_test(difficulty_scales_damage_and_the_parry_window),
        cmocka_unit_test(a_second_press_neither_renews_nor_shuts_an_open_window),
        cmocka_unit_test(only_a_guard_press_after_a_gold_hit_is_told_as_mistimed),
        cmocka_unit_test(a_player_who_is_downed_over_a_pit_lies_on_the_last_safe_ground),
        cmocka_unit_test(a_blow_throws_a_player_faster_than_they_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
