/* How a run is won, lost, timed and tried again. */
#include "common/sim/sparring.h"

static void await_state(Arena *arena, RunState state) {
    for (int tick = 0; arena->world.run.state != state; tick++) {
        assert_true(tick < 1000);
        arena_wait(arena, 1);
    }
}

TEST(the_killing_hit_wins_stops_the_timer_and_raises_the_downed) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0), .plan.players = 2});
    Tick spawned = arena_last(arena, 0, DEED_APPEAR).tick;
    down_all_but_the_first(arena);
    partner(arena)->health = 1;
    Tick killed = slash(arena, 0).tick;
    arena_wait(arena, 1);
    assert_int_equal(arena->world.run.state, RUN_VICTORY);
    assert_null(world_boss(&arena->world));
    arena_run_until(arena, 1, 0, DEED_RISE);
    assert_int_equal(arena->world.run.result.millis, lround((double)(killed - spawned) * 1000 / 60));
    assert_int_equal(arena->world.run.result.tallies[0].parries, 1);
    assert_int_equal(arena->world.run.result.tallies[1].downs, 1);
    arena_destroy(arena);
}

TEST(the_killing_hit_is_found_by_command_ticks_not_by_arrival) {
    for (int needed = 1; needed <= 2; needed++) {
        Arena *arena = spar((Sparring){.plan.players = 2});
        partner(arena)->health = needed * arena->rules->slashes[0].damage / 1.9;
        arena->lag[1] = 40;
        arena_wait(arena, 60);
        Tick arrived_first = slash(arena, 0).tick;
        arena_wait(arena, 5);
        assert_int_equal(arena->world.run.state, RUN_FIGHTING);
        Tick arrived_last = slash(arena, 1).tick;
        assert_true(arrived_last < arrived_first);
        await_state(arena, RUN_VICTORY);
        Tick killed = needed == 1 ? arrived_last : arrived_first;
        assert_int_equal(arena->world.run.result.millis, millis_of(killed - arena_last(arena, 0, DEED_APPEAR).tick));
        arena_destroy(arena);
    }
}

TEST(once_the_killing_hit_is_in_the_run_cannot_be_lost) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0), .plan.players = 2});
    arena->lag[0] = arena->lag[1] = 30;
    partner(arena)->health = 1;
    arena_wait_for(arena, 0, next_strike(arena) - 15);
    arena->lag[1] = PAST_TICKS;
    slash(arena, 0);
    arena_wait(arena, 30 + 2 * PAST_TICKS);
    assert_int_equal(arena_count(arena, 0, DEED_DOWNED) + arena_count(arena, 1, DEED_DOWNED), 2);
    assert_int_equal(arena->world.run.state, RUN_VICTORY);
    assert_true(player_is_standing(arena_player(arena, 0)) && player_is_standing(arena_player(arena, 1)));
    arena_destroy(arena);
}

TEST(defeat_comes_when_the_last_player_has_seen_their_fall) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0), .plan.players = 2});
    arena->lag[1] = 30;
    Tick fell = arena_run_until(arena, 1, 0, DEED_DOWNED).tick;
    assert_int_equal(arena->world.run.state, RUN_FIGHTING);
    arena_wait(arena, 1);
    assert_int_equal(arena->world.run.state, RUN_DEFEAT);
    assert_int_equal(arena->world.run.result.millis, millis_of(fell - arena_last(arena, 0, DEED_APPEAR).tick));
    arena_destroy(arena);
}

TEST(defeat_waits_for_a_shot_that_a_lagging_player_has_in_flight) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0) "," LETHAL(45), .x = 60, .plan.players = 2});
    arena_player(arena, 1)->position.x = 59 - 30 * arena->rules->shot.speed;
    partner(arena)->health = 1;
    arena->lag[1] = 40;
    Tick strike = next_strike(arena);
    press_at(arena, 0, strike, PRESS_GUARD);
    press_at(arena, 1, strike - 5, PRESS_SHOOT);
    arena_run_until(arena, 0, 0, DEED_DOWNED);
    assert_int_equal(arena_player(arena, 1)->move, MOVE_DOWNED);
    await_state(arena, RUN_VICTORY);
    arena_destroy(arena);
}

TEST(when_the_last_one_standing_goes_the_timer_keeps_the_time_that_they_fought) {
    for (int for_good = 0; for_good <= 1; for_good++) {
        Arena *arena = spar((Sparring){.hits = LETHAL(0), .plan.players = 2});
        down_all_but_the_first(arena);
        arena_wait(arena, 200);
        Tick fought = arena_cursor(arena, 0) - arena_last(arena, 0, DEED_APPEAR).tick;
        if (for_good) {
            world_unseat(&arena->world, 0);
        } else {
            world_set_absent(&arena->world, 0, true);
        }
        await_state(arena, RUN_DEFEAT);
        assert_int_equal(arena->world.run.result.millis, millis_of(fought));
        arena_destroy(arena);
    }
}

TEST(an_absent_player_counts_as_down_and_stays_away_through_a_retry) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0), .plan.players = 2});
    world_set_absent(&arena->world, 1, true);
    await_state(arena, RUN_DEFEAT);
    world_start_run(&arena->world);
    arena_wait(arena, 60);
    assert_int_equal(arena_player(arena, 0)->move, MOVE_FREE);
    assert_int_equal(arena_player(arena, 1)->move, MOVE_ABSENT);
    arena_destroy(arena);
}

TEST(a_retry_resets_the_fight_in_under_2_seconds) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0) "," HIT(1, 119, RED_HARM)});
    const PlayerState *player = arena_player(arena, 0);
    slash(arena, 0);
    await_state(arena, RUN_DEFEAT);
    world_start_run(&arena->world);
    arena_wait(arena, 2 * TICKS_PER_SECOND - 1);
    assert_int_equal(arena->world.run.state, RUN_FIGHTING);
    assert_int_equal(player->move, MOVE_FREE);
    assert_int_equal(player->health, arena->rules->health);
    assert_near(player->position.x, ARENA_START);
    assert_near(world_boss(&arena->world)->health, SPAR_HEALTH);
    assert_int_equal(arena_count_records(arena, RECORD_ENEMY), 1);
    assert_int_equal(arena_count_records(arena, RECORD_BODY), 0);
    arena_destroy(arena);
}

TEST(a_retry_does_nothing_during_a_fight) {
    Arena *arena = spar((Sparring){0});
    uint64_t before = world_hash(&arena->world);
    world_start_run(&arena->world);
    assert_int_equal(world_hash(&arena->world), before);
    arena_destroy(arena);
}

TEST(the_timer_includes_retries_but_not_the_wait_between_them_or_an_earlier_win) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0)});
    Tick spawned = arena_last(arena, 0, DEED_APPEAR).tick;
    Tick carried = arena_run_until(arena, 0, 0, DEED_DOWNED).tick - spawned;
    for (int win = 0; win < 2; win++) {
        arena_wait(arena, 300);
        world_start_run(&arena->world);
        spawned = arena_run_until(arena, 0, 0, DEED_APPEAR).tick;
        arena_wait(arena, 30);
        partner(arena)->health = 1;
        Tick killed = slash(arena, 0).tick;
        await_state(arena, RUN_VICTORY);
        assert_int_equal(arena->world.run.result.millis, millis_of(carried + killed - spawned));
        carried = 0;
    }
    arena_destroy(arena);
}

TEST(a_boss_need_not_be_the_last_to_die_but_a_lesser_enemy_must) {
    for (int is_boss = 0; is_boss <= 1; is_boss++) {
        const char *near =
            is_boss ? ARENA_ENEMY("'health': 1, 'boss': true", "", "") : ARENA_ENEMY("'health': 1", "", "");
        Arena *arena = arena_create(
            &(ArenaPlan){.enemies = {{"near", near, SPAR_X}, {"far", ARENA_ENEMY("'health': 1", "", ""), 60}}});
        slash(arena, 0);
        arena_wait(arena, 2);
        assert_int_equal(arena->world.run.state, is_boss ? RUN_VICTORY : RUN_FIGHTING);
        arena_destroy(arena);
    }
}

TEST(the_killing_hit_is_found_among_late_blows_in_any_order_and_blows_on_others) {
    static const int LAGS[][PLAYERS_MAX] = {{0, 15, 30, 45}, {45, 30, 15, 0}, {15, 45, 0, 30}, {30, 0, 45, 15}};
    for (size_t index = 0; index < 3 * COUNT_OF(LAGS); index++) {
        int needed = (int)(index % 3) + 1;
        Arena *arena = spar((Sparring){
            .plan = {.players = PLAYERS_MAX, .enemies[1] = {"post", ARENA_ENEMY("'health': 500", "", ""), 50}}});
        arena_player(arena, 3)->position.x = 48;
        partner(arena)->health = needed * arena->rules->slashes[0].damage / 3.7;
        memcpy(arena->lag, LAGS[index / 3], sizeof arena->lag);
        arena_wait(arena, 60);
        /* By command ticks, the one who cuts the post is second, and the others follow their seats. */
        Tick first = arena->world.tick + 10;
        const Tick pressed[] = {first, first + 4, first + 6, first + 2};
        for (int tick = 0; tick < 100; tick++) {
            Command commands[PLAYERS_MAX];
            for (int seat = 0; seat < PLAYERS_MAX; seat++) {
                commands[seat] = arena_cursor(arena, seat) + 1 == pressed[seat] ? PRESS_SLASH : 0;
            }
            arena_step(arena, commands);
        }
        assert_int_equal(arena->world.run.state, RUN_VICTORY);
        assert_int_equal(arena->world.run.ended, arena_last(arena, needed - 1, DEED_STRIKE).tick);
        arena_destroy(arena);
    }
}

TEST(a_killing_hit_that_arrives_last_counts_the_later_blow_that_it_needed) {
    Arena *arena = spar((Sparring){.plan.players = 3});
    partner(arena)->health = 2 * arena->rules->slashes[0].damage / 2.8;
    arena->lag[1] = 30;
    arena->lag[2] = 55;
    arena_wait(arena, 60);
    Tick latest = slash(arena, 0).tick;
    Tick middle = slash(arena, 1).tick;
    arena_wait(arena, 10);
    /* The first two have killed by now, and this one came between them. */
    Tick between = slash(arena, 2).tick;
    await_state(arena, RUN_VICTORY);
    assert_true(between < latest && middle < latest);
    assert_int_equal(arena->world.run.ended, MAX(between, middle));
    arena_destroy(arena);
}

TEST(a_shot_that_lands_after_a_defeat_changes_nothing) {
    Arena *arena = spar((Sparring){.x = ARENA_START + 12});
    partner(arena)->health = 1;
    arena_run(arena, 0, PRESS_SHOOT, 1);
    strike_down(arena, 0);
    arena_run_until(arena, 0, 0, DEED_SHOT_STRIKE);
    arena_wait(arena, 2);
    assert_int_equal(arena->world.run.state, RUN_DEFEAT);
    assert_int_equal(arena->world.run.result.tallies[0].damage_dealt, 0);
    assert_near(partner(arena)->health, 1);
    arena_destroy(arena);
}

TEST(a_fall_after_the_victory_is_no_defeat) {
    Arena *arena = spar((Sparring){0});
    partner(arena)->health = 1;
    slash(arena, 0);
    await_state(arena, RUN_VICTORY);
    int32_t millis = arena->world.run.result.millis;
    world_set_absent(&arena->world, 0, true);
    world_seat(&arena->world, 1);
    arena->world.seats[1].rising_health = 0;
    arena_wait(arena, 60);
    assert_true(arena->world.run.state == RUN_VICTORY && arena->world.run.result.millis == millis);
    arena_destroy(arena);
}

TEST(a_fallen_player_who_goes_later_does_not_add_to_the_time) {
    Arena *arena = spar((Sparring){.plan.players = 3});
    strike_down(arena, 1);
    strike_down(arena, 2);
    arena->lag[0] = 40;
    arena_wait(arena, 60);
    world_unseat(&arena->world, 2);
    strike_down(arena, 0);
    await_state(arena, RUN_DEFEAT);
    assert_int_equal(arena->world.run.ended, arena_last(arena, 0, DEED_DOWNED).tick);
    arena_destroy(arena);
}

TEST(a_late_killing_hit_on_a_lesser_enemy_counts_in_full_however_large_the_party) {
    Arena *arena =
        arena_create(&(ArenaPlan){.players = 2, .enemies = {{"imp", ARENA_ENEMY("'health': 500", "", ""), SPAR_X}}});
    partner(arena)->health = arena->rules->slashes[0].damage;
    arena_player(arena, 1)->position.x = ARENA_START;
    arena->lag[1] = 40;
    arena_wait(arena, 60);
    slash(arena, 0);
    Tick earlier = slash(arena, 1).tick;
    await_state(arena, RUN_VICTORY);
    assert_int_equal(arena->world.run.ended, earlier);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_killing_hit_wins_stops_the_timer_and_raises_the_downed),
        cmocka_unit_test(the_killing_hit_is_found_by_command_ticks_not_by_arrival),
        cmocka_unit_test(once_the_killing_hit_is_in_the_run_cannot_be_lost),
        cmocka_unit_test(defeat_comes_when_the_last_player_has_seen_their_fall),
        cmocka_unit_test(defeat_waits_for_a_shot_that_a_lagging_player_has_in_flight),
        cmocka_unit_test(when_the_last_one_standing_goes_the_timer_keeps_the_time_that_they_fought),
        cmocka_unit_test(an_absent_player_counts_as_down_and_stays_away_through_a_retry),
        cmocka_unit_test(a_retry_resets_the_fight_in_under_2_seconds),
        cmocka_unit_test(a_retry_does_nothing_during_a_fight),
        cmocka_unit_test(the_timer_includes_retries_but_not_the_wait_between_them_or_an_earlier_win),
        cmocka_unit_test(a_boss_need_not_be_the_last_to_die_but_a_lesser_enemy_must),
        cmocka_unit_test(the_killing_hit_is_found_among_late_blows_in_any_order_and_blows_on_others),
        cmocka_unit_test(a_killing_hit_that_arrives_last_counts_the_later_blow_that_it_needed),
        cmocka_unit_test(a_shot_that_lands_after_a_defeat_changes_nothing),
        cmocka_unit_test(a_fall_after_the_victory_is_no_defeat),
        cmocka_unit_test(a_fallen_player_who_goes_later_does_not_add_to_the_time),
        cmocka_unit_test(a_late_killing_hit_on_a_lesser_enemy_counts_in_full_however_large_the_party),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
