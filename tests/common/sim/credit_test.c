/* Whose time a run is, as people drop in and out, and as a cheat would have them. */
#include "sparring.h"

static Credit credit_of(const Arena *arena) { return arena->world.run.result.credit; }

/* Seat 0 deals the last blow. `present` has a bit for each seat credited, or is 0 for a time that is void. */
static void assert_win_credits(Arena *arena, int present) {
    partner(arena)->health = 0.5;
    for (int tick = 0; tick < 600 && arena->world.run.state == RUN_FIGHTING; tick++) {
        arena_player(arena, 0)->position.x = ARENA_START;
        arena_run(arena, 0, HOLD_RIGHT | PRESS_SLASH, 1);
    }
    assert_int_equal(arena->world.run.state, RUN_VICTORY);
    assert_int_equal(credit_party(credit_of(arena)), __builtin_popcount((unsigned)present));
    if (present) { assert_int_equal(credit_of(arena).present, present); }
    arena_destroy(arena);
}

static void await_return(Arena *arena, int seat) {
    arena_wait(arena, 90);
    arena_player(arena, seat)->position.x = ARENA_START;
}

static void drop_in(Arena *arena, int seat) {
    world_seat(&arena->world, seat);
    await_return(arena, seat);
}

static void step_away(Arena *arena, int seat) {
    world_set_absent(&arena->world, seat, true);
    arena_wait(arena, 30);
}

static void come_back(Arena *arena, int seat) {
    world_set_absent(&arena->world, seat, false);
    await_return(arena, seat);
}

static Arena *party_of(int players) { return spar((Sparring){.plan.players = players}); }

TEST(those_who_stay_are_credited_whether_or_not_they_strike) { assert_win_credits(party_of(3), 0x7); }

TEST(one_who_drops_out_before_helping_is_left_off_and_the_board_is_the_smaller_partys) {
    Arena *arena = party_of(3);
    step_away(arena, 1);
    assert_win_credits(arena, 0x5);
    arena = party_of(2);
    slash(arena, 0);
    world_unseat(&arena->world, 1);
    assert_win_credits(arena, 0x1);
    arena = party_of(2);
    slash(arena, 0);
    step_away(arena, 1);
    come_back(arena, 1);
    assert_win_credits(arena, 0x1);
}

TEST(a_newcomer_who_only_moves_guards_and_is_hurt_changes_nothing) {
    Arena *arena = spar((Sparring){.hits = GOLD(0)});
    drop_in(arena, 1);
    arena_run(arena, 1, PRESS_JUMP, 1);
    assert_int_equal(outcome_at(arena, 1, next_strike(arena), HOLD_GUARD), DEED_GUARD);
    assert_int_equal(outcome_at(arena, 1, next_strike(arena), 0), DEED_HURT);
    assert_win_credits(arena, 0x1);
}

TEST(a_newcomers_strike_shot_parry_deflection_or_revive_voids_the_time_even_if_they_leave) {
    static const DeedKind HELP[] = {DEED_STRIKE, DEED_SHOT_STRIKE, DEED_PARRY, DEED_DEFLECT, DEED_REVIVE};
    for (size_t index = 0; index < 2 * COUNT_OF(HELP); index++) {
        DeedKind help = HELP[index / 2];
        Arena *arena = spar(
            (Sparring){.hits = help == DEED_PARRY ? GOLD(0) : NULL, .shots = help == DEED_DEFLECT ? SHOT(0) : NULL});
        drop_in(arena, 1);
        arena_player(arena, 1)->energy = arena->rules->energy;
        if (help == DEED_STRIKE) { slash(arena, 1); }
        if (help == DEED_SHOT_STRIKE) { arena_run(arena, 1, PRESS_SHOOT, 1); }
        if (help == DEED_PARRY || help == DEED_DEFLECT) {
            Tick strike = next_strike(arena);
            arena_wait_for(arena, 1, strike);
            arena_player(arena, 1)->position.x = ARENA_START;
            arena_run(arena, 1, PRESS_GUARD, 1);
        }
        if (help == DEED_REVIVE) { strike_down(arena, 0); }
        if (arena_count(arena, 1, help) == 0) { arena_run_until(arena, 1, HOLD_GUARD, help); }
        assert_int_equal(credit_party(credit_of(arena)), 0);
        if (index % 2) { world_unseat(&arena->world, 1); }
        assert_win_credits(arena, 0);
    }
}

TEST(one_who_helps_and_then_goes_leaves_no_time_for_the_smaller_party) {
    for (int leaves = 0; leaves < 2; leaves++) {
        Arena *arena = party_of(2);
        slash(arena, 1);
        if (leaves) {
            world_unseat(&arena->world, 1);
        } else {
            step_away(arena, 1);
        }
        assert_win_credits(arena, 0);
    }
}

TEST(one_who_sits_out_part_of_the_fight_or_joins_afresh_helps_as_a_newcomer) {
    Arena *arena = party_of(2);
    step_away(arena, 1);
    slash(arena, 0);
    come_back(arena, 1);
    slash(arena, 1);
    assert_win_credits(arena, 0);
    arena = party_of(2);
    world_unseat(&arena->world, 1);
    drop_in(arena, 1);
    slash(arena, 1);
    assert_win_credits(arena, 0);
    arena = party_of(1);
    slash(arena, 0);
    step_away(arena, 0);
    come_back(arena, 0);
    assert_win_credits(arena, 0);
}

TEST(being_away_before_anyone_has_helped_costs_nothing) {
    Arena *arena = party_of(2);
    step_away(arena, 1);
    come_back(arena, 1);
    slash(arena, 1);
    assert_win_credits(arena, 0x3);
}

TEST(a_retry_keeps_the_credit_and_the_wait_before_it_is_no_absence) {
    for (int aided = 0; aided < 2; aided++) {
        Arena *arena = party_of(2);
        slash(arena, 1);
        drop_in(arena, 2);
        if (aided) { slash(arena, 2); }
        for (int seat = 0; seat < 3; seat++) { strike_down(arena, seat); }
        arena_wait(arena, 2);
        assert_int_equal(arena->world.run.state, RUN_DEFEAT);
        step_away(arena, 1);
        come_back(arena, 1);
        world_start_run(&arena->world);
        assert_win_credits(arena, aided ? 0 : 0x3);
    }
}

TEST(leaving_after_the_killing_blow_keeps_the_credit_and_the_next_run_starts_afresh) {
    Arena *arena = party_of(2);
    slash(arena, 1);
    drop_in(arena, 2);
    arena->lag[1] = 30;
    partner(arena)->health = 0.5;
    slash(arena, 0);
    assert_int_equal(arena->world.run.state, RUN_FIGHTING);
    world_unseat(&arena->world, 1);
    arena_wait(arena, 2);
    assert_int_equal(arena->world.run.state, RUN_VICTORY);
    assert_int_equal(credit_party(credit_of(arena)), 2);
    arena_wait(arena, 30);
    world_start_run(&arena->world);
    assert_win_credits(arena, 0x5);
}

TEST(a_newcomer_who_is_first_to_the_exit_or_a_checkpoint_voids_the_time) {
    static const ArenaObject GOALS[] = {{"exit", 40, ARENA_FLOOR, 2, 4}, {"checkpoint", 40, ARENA_FLOOR, 2, 4}};
    for (size_t index = 0; index < 2 * COUNT_OF(GOALS); index++) {
        int runner = (int)(index % 2);
        Arena *arena = arena_create(&(ArenaPlan){.objects = {GOALS[index / 2], {"exit", 60, ARENA_FLOOR, 2, 4}}});
        drop_in(arena, 1);
        arena_run_until(arena, runner, HOLD_RIGHT, DEED_ENTER);
        assert_int_equal(credit_party(credit_of(arena)), runner == 0);
        arena_destroy(arena);
    }
}

TEST(a_newcomers_cut_between_attempts_does_not_void_the_time) {
    Arena *arena = party_of(1);
    strike_down(arena, 0);
    arena_wait(arena, 2);
    drop_in(arena, 1);
    slash(arena, 1);
    arena_wait(arena, 30);
    world_start_run(&arena->world);
    await_return(arena, 0);
    assert_win_credits(arena, 0x1);
}

TEST(one_who_takes_a_seat_gains_its_credit_neither_before_the_victory_nor_after) {
    for (int is_settled = 0; is_settled <= 1; is_settled++) {
        Arena *arena = party_of(3);
        arena->lag[2] = 40; /* The victory waits for this one. */
        arena_wait(arena, 60);
        partner(arena)->health = 0.5;
        slash(arena, 0);
        world_unseat(&arena->world, 1);
        arena_wait(arena, is_settled ? 60 : 1);
        world_seat(&arena->world, 1);
        arena_wait(arena, 60);
        /* After it, the credit is still the leaver's. */
        assert_int_equal(credit_of(arena).present, is_settled ? 0x7 : 0x5);
        arena_destroy(arena);
    }
}

TEST(one_who_is_back_before_the_next_attempts_first_blow_keeps_their_credit) {
    Arena *arena = party_of(2);
    slash(arena, 0);
    strike_down(arena, 0);
    strike_down(arena, 1);
    arena_wait(arena, 2);
    step_away(arena, 1);
    world_start_run(&arena->world);
    come_back(arena, 1);
    assert_win_credits(arena, 0x3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(those_who_stay_are_credited_whether_or_not_they_strike),
        cmocka_unit_test(one_who_drops_out_before_helping_is_left_off_and_the_board_is_the_smaller_partys),
        cmocka_unit_test(a_newcomer_who_only_moves_guards_and_is_hurt_changes_nothing),
        cmocka_unit_test(a_newcomers_strike_shot_parry_deflection_or_revive_voids_the_time_even_if_they_leave),
        cmocka_unit_test(one_who_helps_and_then_goes_leaves_no_time_for_the_smaller_party),
        cmocka_unit_test(one_who_sits_out_part_of_the_fight_or_joins_afresh_helps_as_a_newcomer),
        cmocka_unit_test(being_away_before_anyone_has_helped_costs_nothing),
        cmocka_unit_test(a_retry_keeps_the_credit_and_the_wait_before_it_is_no_absence),
        cmocka_unit_test(leaving_after_the_killing_blow_keeps_the_credit_and_the_next_run_starts_afresh),
        cmocka_unit_test(a_newcomer_who_is_first_to_the_exit_or_a_checkpoint_voids_the_time),
        cmocka_unit_test(a_newcomers_cut_between_attempts_does_not_void_the_time),
        cmocka_unit_test(one_who_takes_a_seat_gains_its_credit_neither_before_the_victory_nor_after),
        cmocka_unit_test(one_who_is_back_before_the_next_attempts_first_blow_keeps_their_credit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
