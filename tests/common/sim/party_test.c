/* Being downed and revived, joining and leaving. */
#include "common/sim/sparring.h"

#define IDLE_SECOND_PHASE ", {'health': 0.5, 'rest': 'enter', 'choices': []}"

static int health_on_joining(Arena *arena, int seat) {
    world_seat(&arena->world, seat);
    arena_run_until(arena, seat, 0, DEED_APPEAR);
    return arena_player(arena, seat)->health;
}

/* How many of a party's points of damage the boss can still take. */
static double effective_health(Arena *arena) {
    arena_wait(arena, 60);
    arena_player(arena, 0)->position.x = ARENA_START;
    double before = partner(arena)->health;
    int damage = slash(arena, 0).deed.amount;
    return SPAR_HEALTH * damage / (before - partner(arena)->health);
}

TEST(a_downed_player_stays_down_and_can_do_nothing) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0), .plan.players = 2});
    down_all_but_the_first(arena);
    const PlayerState *fallen = arena_player(arena, 1);
    int deeds = arena->log_count;
    arena_run(arena, 1, COMMAND_BITS & ~HOLD_LEFT, 200);
    assert_int_equal(arena->log_count, deeds);
    assert_true(fallen->move == MOVE_DOWNED && fallen->health == 0);
    assert_near(fallen->position.x, ARENA_START);
    assert_int_equal(arena->world.run.state, RUN_FIGHTING);
    arena_destroy(arena);
}

TEST(a_player_downed_in_the_air_lies_on_the_ground_below) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0)});
    press_at(arena, 0, next_strike(arena) - 8, PRESS_JUMP);
    arena_run_until(arena, 0, HOLD_JUMP, DEED_DOWNED);
    assert_false(arena_player(arena, 0)->grounded);
    assert_near(vec_of(arena_last_record(arena, RECORD_BODY)->body.at).y, ARENA_FLOOR);
    arena_destroy(arena);
}

TEST(a_revive_takes_90_ticks_of_guarding_and_longer_each_time) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0), .plan.players = 2});
    assert_true(arena->rules->revive.extra_ticks > 0);
    Record attack = arena_await_action(arena, "attack");
    for (int times = 0; times < 2; times++) {
        press_at(arena, 0, attack.from + WIND_UP + times * (attack.until - attack.from), PRESS_GUARD);
        arena_wait(arena, 30);
        Tick began = arena_cursor(arena, 0);
        Tick done = arena_run_until(arena, 0, HOLD_GUARD, DEED_REVIVE).tick;
        assert_int_equal(done - began, 90 + times * arena->rules->revive.extra_ticks);
        assert_int_equal(arena_run_until(arena, 1, 0, DEED_RISE).tick, done + 1 + ANNOUNCE_TICKS);
        assert_int_equal(arena_player(arena, 1)->health, arena->rules->revive.health);
    }
    assert_int_equal(arena->world.run.result.tallies[0].revives, 2);
    arena_destroy(arena);
}

TEST(a_revive_needs_both_a_guard_and_nearness) {
    for (int guards = 0; guards <= 1; guards++) {
        Arena *arena = spar((Sparring){.hits = LETHAL(0), .plan.players = 2});
        down_all_but_the_first(arena);
        if (guards) { arena_player(arena, 0)->position.x -= arena->rules->revive.reach + 0.1F; }
        arena_run(arena, 0, guards ? HOLD_GUARD : 0, 200);
        assert_int_equal(arena_player(arena, 1)->move, MOVE_DOWNED);
        arena_destroy(arena);
    }
}

TEST(a_pending_revive_counts_as_standing) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0) "," HIT(110, 110, "'damage': 10000"), .plan.players = 2});
    down_all_but_the_first(arena);
    arena_run_until(arena, 0, HOLD_GUARD, DEED_REVIVE);
    arena_run_until(arena, 0, 0, DEED_DOWNED);
    assert_int_equal(arena_player(arena, 1)->move, MOVE_DOWNED);
    arena_wait(arena, 60);
    assert_int_equal(arena->world.run.state, RUN_FIGHTING);
    assert_true(player_is_standing(arena_player(arena, 1)));
    arena_destroy(arena);
}

TEST(a_newcomer_takes_the_partys_lowest_health) {
    Arena *arena = spar((Sparring){.plan.players = 2});
    arena_player(arena, 0)->health = 70;
    arena_player(arena, 1)->health = 55;
    assert_int_equal(health_on_joining(arena, 2), 55);
    arena_destroy(arena);
}

TEST(rejoining_never_heals) {
    Arena *arena = spar((Sparring){.plan.players = 2});
    arena_player(arena, 1)->health = 7;
    world_unseat(&arena->world, 1);
    assert_int_equal(health_on_joining(arena, 3), 7);
    arena_destroy(arena);
}

TEST(two_downed_players_cannot_rise_by_rejoining_together) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0), .plan.players = 3});
    down_all_but_the_first(arena);
    world_unseat(&arena->world, 1);
    world_unseat(&arena->world, 2);
    assert_int_equal(health_on_joining(arena, 1), 0);
    assert_int_equal(health_on_joining(arena, 2), 0);
    arena_run_until(arena, 0, HOLD_GUARD, DEED_REVIVE);
    arena_destroy(arena);
}

TEST(an_absent_player_is_off_the_field_and_comes_back_the_same) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0)});
    Tick strike = next_strike(arena);
    arena_player(arena, 0)->health = 33;
    world_set_absent(&arena->world, 0, true);
    assert_int_equal(outcome_at(arena, 0, strike, 0), NO_OUTCOME);
    assert_int_equal(arena->world.run.state, RUN_FIGHTING);
    world_set_absent(&arena->world, 0, false);
    assert_near(arena_run_until(arena, 0, 0, DEED_APPEAR).deed.at.x, ARENA_START);
    assert_int_equal(arena_player(arena, 0)->health, 33);
    arena_destroy(arena);
}

TEST(boss_health_and_posture_are_100_190_280_and_370_percent) {
    static const double SCALES[PLAYERS_MAX] = {1, 1.9, 2.8, 3.7};
    for (int players = 1; players <= PLAYERS_MAX; players++) {
        Arena *arena = spar((Sparring){.hits = GOLD(0), .plan.players = players});
        press_at(arena, 0, next_strike(arena), PRESS_GUARD);
        assert_near(BLOW_POSTURE / partner(arena)->posture, SCALES[players - 1]);
        assert_near(effective_health(arena) / SPAR_HEALTH, SCALES[players - 1]);
        arena_destroy(arena);
    }
}

TEST(joining_and_leaving_rescale_the_boss_and_keep_its_fraction) {
    Arena *arena = spar((Sparring){0});
    partner(arena)->health = 0.6 * SPAR_HEALTH;
    partner(arena)->posture = 0.3 * SPAR_POSTURE;
    health_on_joining(arena, 1);
    assert_near(partner(arena)->health / SPAR_HEALTH, 0.6);
    assert_near(effective_health(arena) / SPAR_HEALTH, 1.9);
    world_unseat(&arena->world, 1);
    assert_near(effective_health(arena) / SPAR_HEALTH, 1);
    assert_near(partner(arena)->health / SPAR_HEALTH, 0.6);
    assert_near(partner(arena)->posture / SPAR_POSTURE, 0.3);
    arena_destroy(arena);
}

TEST(a_phase_change_raises_a_player_whose_fall_arrives_after_it) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0), .later_phase = IDLE_SECOND_PHASE, .plan.players = 2});
    partner(arena)->health = SPAR_HEALTH / 2.0 + 1;
    arena->lag[1] = 40;
    down_all_but_the_first(arena);
    slash(arena, 0);
    assert_int_equal(partner(arena)->phase, 1);
    arena_run_until(arena, 1, 0, DEED_DOWNED);
    arena_run_until(arena, 1, 0, DEED_RISE);
    arena_destroy(arena);
}

TEST(a_reviver_who_breaks_off_loses_only_as_long_as_they_were_away) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0), .plan.players = 2});
    down_all_but_the_first(arena);
    arena_wait(arena, 30);
    arena_run(arena, 0, HOLD_GUARD, 60);
    arena_wait(arena, 10);
    Tick resumed = arena_cursor(arena, 0);
    assert_int_equal(arena_run_until(arena, 0, HOLD_GUARD, DEED_REVIVE).tick - resumed, 30 + 10);
    arena_destroy(arena);
}

TEST(a_seats_next_player_does_not_obey_the_last_ones_orders) {
    Arena *arena = spar((Sparring){0});
    world_seat(&arena->world, 1);
    arena_wait(arena, 5);
    world_unseat(&arena->world, 1);
    arena_player(arena, 0)->health = 9;
    assert_int_equal(health_on_joining(arena, 1), 9);
    arena_destroy(arena);
}

TEST(a_second_client_cannot_get_a_downed_player_up_whichever_joins_or_leaves_first) {
    for (int leaves_first = 0; leaves_first <= 1; leaves_first++) {
        Arena *arena = spar((Sparring){.hits = LETHAL(0), .plan.players = 2});
        down_all_but_the_first(arena);
        if (leaves_first) { world_unseat(&arena->world, 1); }
        assert_int_equal(health_on_joining(arena, 2), 0);
        if (leaves_first) { assert_int_equal(health_on_joining(arena, 1), 0); }
        arena_destroy(arena);
    }
}

TEST(a_rally_counts_for_one_who_left_while_downed) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0), .later_phase = IDLE_SECOND_PHASE, .plan.players = 2});
    partner(arena)->health = SPAR_HEALTH / 2.0 + 1;
    down_all_but_the_first(arena);
    world_unseat(&arena->world, 1);
    slash(arena, 0);
    assert_int_equal(health_on_joining(arena, 1), arena->rules->revive.health);
    arena_destroy(arena);
}

TEST(rejoining_does_not_shorten_a_revive) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0), .plan.players = 2});
    arena->world.seats[1].revivals = 2;
    down_all_but_the_first(arena);
    int ticks = arena_last_record(arena, RECORD_BODY)->body.revive_ticks;
    world_unseat(&arena->world, 1);
    assert_int_equal(health_on_joining(arena, 2), 0);
    assert_int_equal(arena_last_record(arena, RECORD_BODY)->subject, 2);
    assert_int_equal(arena_last_record(arena, RECORD_BODY)->body.revive_ticks, ticks);
    arena_destroy(arena);
}

TEST(a_downed_player_whom_gravity_moves_is_revived_where_they_now_lie) {
    Arena *arena = arena_create(&(ArenaPlan){
        .players = 2,
        .objects = {{"solid", 0, 16, ARENA_WIDTH, 1}},
        .enemies = {
            {"flipper",
             ARENA_ENEMY("'health': 1", "'flip': {'stages': [{'ticks': 1200, 'pose': 'idle', 'flips_gravity': 200}]},",
                         "{'actions': ['flip']}"),
             ARENA_START + 10}}});
    strike_down(arena, 1);
    arena_run_until(arena, 1, 0, DEED_FLIP);
    arena_wait(arena, 90);
    assert_near(player_feet(arena_player(arena, 1), arena->rules).y, 16);
    arena_run(arena, 0, HOLD_GUARD, arena->rules->revive.ticks + ANNOUNCE_TICKS + 10);
    assert_true(player_is_standing(arena_player(arena, 1)));
    arena_destroy(arena);
}

TEST(a_reviver_who_turns_to_another_body_begins_again) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0), .plan.players = 3});
    arena_player(arena, 2)->position.x = ARENA_START - 10;
    down_all_but_the_first(arena);
    arena_wait(arena, 30);
    arena_run(arena, 0, HOLD_GUARD, 60);
    arena_player(arena, 0)->position.x = ARENA_START - 10;
    Tick turned = arena_cursor(arena, 0);
    assert_int_equal(arena_run_until(arena, 0, HOLD_GUARD, DEED_REVIVE).tick - turned, arena->rules->revive.ticks);
    arena_destroy(arena);
}

TEST(a_player_who_went_absent_while_downed_can_be_revived_on_their_return) {
    Arena *arena = arena_create(&(ArenaPlan){.players = 2});
    strike_down(arena, 1);
    world_set_absent(&arena->world, 1, true);
    arena_wait(arena, 60);
    world_set_absent(&arena->world, 1, false);
    arena_wait(arena, 60);
    assert_int_equal(arena_player(arena, 1)->move, MOVE_DOWNED);
    arena_run_until(arena, 0, HOLD_GUARD, DEED_REVIVE);
    arena_run_until(arena, 1, 0, DEED_RISE);
    arena_destroy(arena);
}

TEST(a_fall_is_put_down_to_the_action_that_caused_it) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0)});
    arena_run_until(arena, 0, 0, DEED_DOWNED);
    const Tally *tally = &arena->world.run.result.tallies[0];
    assert_int_equal(tally->downed_by, CAUSE_ACTION);
    assert_string_equal(arena->content->actions[tally->downed_by_index].name.text, "attack");
    arena_destroy(arena);
}

TEST(a_player_who_is_away_can_neither_act_nor_be_hurt) {
    Arena *arena = spar((Sparring){.hits = RED(0), .plan.players = 2});
    world_set_absent(&arena->world, 1, true);
    arena_wait(arena, ANNOUNCE_TICKS + 1);
    PlayerState away = *arena_player(arena, 1);
    arena_run(arena, 1, HOLD_RIGHT | PRESS_SLASH, 300);
    assert_int_equal(arena_count(arena, 0, DEED_HURT), 1);
    assert_memory_equal(arena_player(arena, 1), &away, sizeof away);
    arena_destroy(arena);
}

TEST(a_rally_heals_a_fallen_player_who_is_away_but_does_not_bring_them_back) {
    Arena *arena = spar((Sparring){.later_phase = ", {'health': 0.5, 'rest': 'enter'}", .plan.players = 2});
    strike_down(arena, 1);
    world_set_absent(&arena->world, 1, true);
    partner(arena)->health = SPAR_HEALTH / 2.0 + 1;
    slash(arena, 0);
    arena_wait(arena, 2 * ANNOUNCE_TICKS);
    assert_true(arena_player(arena, 1)->move == MOVE_ABSENT && arena_player(arena, 1)->health > 0);
    arena_destroy(arena);
}

TEST(a_newcomer_between_attempts_has_full_health) {
    Arena *arena = spar((Sparring){0});
    strike_down(arena, 0);
    arena_wait(arena, 2);
    world_seat(&arena->world, 1);
    assert_int_equal(seat_coming_health(&arena->world.seats[1]), arena->rules->health);
    arena_destroy(arena);
}

TEST(a_downed_player_who_drops_and_returns_can_be_revived_again) {
    Arena *arena = spar((Sparring){.plan.players = 2});
    strike_down(arena, 1);
    arena_wait(arena, 2);
    world_set_absent(&arena->world, 1, true);
    arena_wait(arena, 30);
    assert_false(record_holds(arena_last_record(arena, RECORD_BODY), arena->world.tick));
    world_set_absent(&arena->world, 1, false);
    arena_wait(arena, 30);
    assert_true(record_holds(arena_last_record(arena, RECORD_BODY), arena->world.tick));
    arena_destroy(arena);
}

TEST(a_second_hit_on_the_tick_of_a_fall_does_not_land) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0) "," LETHAL(0) "," RED(0), .plan.players = 2});
    down_all_but_the_first(arena);
    assert_true(arena_count(arena, 1, DEED_HURT) == 1 && arena_count(arena, 1, DEED_DOWNED) == 1);
    arena_destroy(arena);
}

TEST(a_player_whose_fall_arrives_after_they_dropped_leaves_no_body) {
    Arena *arena = spar((Sparring){.plan.players = 2});
    arena->lag[1] = 30;
    arena_wait(arena, 40);
    world_set_absent(&arena->world, 1, true);
    strike_down(arena, 1);
    assert_int_equal(arena_count_records(arena, RECORD_BODY), 0);
    arena_destroy(arena);
}

TEST(a_rally_takes_nothing_from_a_newcomer_when_nobody_has_left) {
    Arena *arena = spar((Sparring){.later_phase = ", {'health': 0.5, 'rest': 'enter'}"});
    partner(arena)->health = SPAR_HEALTH / 2.0 + 1;
    slash(arena, 0);
    assert_int_equal(partner(arena)->phase, 1);
    world_seat(&arena->world, 1);
    assert_int_equal(arena_run_until(arena, 1, 0, DEED_APPEAR).seat, 1);
    assert_int_equal(arena_player(arena, 1)->health, arena->rules->health);
    arena_destroy(arena);
}

TEST(a_fall_that_arrives_after_a_retry_has_begun_is_not_counted) {
    Arena *arena = spar((Sparring){0});
    strike_down(arena, 0);
    arena_wait(arena, 2);
    world_seat(&arena->world, 1);
    arena_wait(arena, 60);
    arena->lag[1] = 30;
    arena_wait(arena, 40);
    world_start_run(&arena->world);
    strike_down(arena, 1);
    assert_int_equal(arena->world.run.result.tallies[1].downs, 0);
    assert_int_equal(arena->world.seats[1].body, 0);
    arena_destroy(arena);
}

TEST(a_body_that_slides_into_a_pit_is_put_back_unhurt) {
    Arena *arena = spar((Sparring){.plan.players = 2});
    strike_down(arena, 1);
    arena_player(arena, 1)->position.y = -10;
    arena_wait(arena, 5);
    assert_near(arena_player(arena, 1)->position.y, ARENA_FLOOR);
    assert_int_equal(arena_count(arena, 1, DEED_HURT), 1);
    arena_destroy(arena);
}

TEST(a_player_downed_in_the_air_falls_from_where_they_were_hit) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0), .plan.players = 2});
    arena_wait_for(arena, 1, next_strike(arena));
    arena_player(arena, 1)->position.y = ARENA_FLOOR + 6;
    arena_player(arena, 1)->grounded = false;
    arena_run_until(arena, 1, 0, DEED_DOWNED);
    assert_true(arena_player(arena, 1)->position.y > ARENA_FLOOR + 5);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_downed_player_stays_down_and_can_do_nothing),
        cmocka_unit_test(a_player_downed_in_the_air_lies_on_the_ground_below),
        cmocka_unit_test(a_revive_takes_90_ticks_of_guarding_and_longer_each_time),
        cmocka_unit_test(a_revive_needs_both_a_guard_and_nearness),
        cmocka_unit_test(a_pending_revive_counts_as_standing),
        cmocka_unit_test(a_newcomer_takes_the_partys_lowest_health),
        cmocka_unit_test(rejoining_never_heals),
        cmocka_unit_test(two_downed_players_cannot_rise_by_rejoining_together),
        cmocka_unit_test(an_absent_player_is_off_the_field_and_comes_back_the_same),
        cmocka_unit_test(boss_health_and_posture_are_100_190_280_and_370_percent),
        cmocka_unit_test(joining_and_leaving_rescale_the_boss_and_keep_its_fraction),
        cmocka_unit_test(a_phase_change_raises_a_player_whose_fall_arrives_after_it),
        cmocka_unit_test(a_reviver_who_breaks_off_loses_only_as_long_as_they_were_away),
        cmocka_unit_test(a_seats_next_player_does_not_obey_the_last_ones_orders),
        cmocka_unit_test(a_second_client_cannot_get_a_downed_player_up_whichever_joins_or_leaves_first),
        cmocka_unit_test(a_rally_counts_for_one_who_left_while_downed),
        cmocka_unit_test(rejoining_does_not_shorten_a_revive),
        cmocka_unit_test(a_downed_player_whom_gravity_moves_is_revived_where_they_now_lie),
        cmocka_unit_test(a_reviver_who_turns_to_another_body_begins_again),
        cmocka_unit_test(a_player_who_went_absent_while_downed_can_be_revived_on_their_return),
        cmocka_unit_test(a_fall_is_put_down_to_the_action_that_caused_it),
        cmocka_unit_test(a_player_who_is_away_can_neither_act_nor_be_hurt),
        cmocka_unit_test(a_rally_heals_a_fallen_player_who_is_away_but_does_not_bring_them_back),
        cmocka_unit_test(a_newcomer_between_attempts_has_full_health),
        cmocka_unit_test(a_downed_player_who_drops_and_returns_can_be_revived_again),
        cmocka_unit_test(a_second_hit_on_the_tick_of_a_fall_does_not_land),
        cmocka_unit_test(a_player_whose_fall_arrives_after_they_dropped_leaves_no_body),
        cmocka_unit_test(a_rally_takes_nothing_from_a_newcomer_when_nobody_has_left),
        cmocka_unit_test(a_fall_that_arrives_after_a_retry_has_begun_is_not_counted),
        cmocka_unit_test(a_body_that_slides_into_a_pit_is_put_back_unhurt),
        cmocka_unit_test(a_player_downed_in_the_air_falls_from_where_they_were_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
