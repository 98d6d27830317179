/* What a player does to an enemy: cuts, shots, deflections, posture and finishers. */
#include "common/sim/sparring.h"

#define DUMMY ARENA_ENEMY("'health': 1000", "", "")

static void stun(Arena *arena) {
    press_at(arena, 0, next_strike(arena), PRESS_GUARD);
    arena_wait(arena, 12);
    assert_int_equal(partner(arena)->latest.kind, RECORD_STUN);
}

TEST(three_slashes_chain_and_each_lands_once_on_its_tick) {
    Arena *arena = spar((Sparring){.x = SPAR_X + 0.5F});
    int dealt = 0;
    for (int cut = 0; cut <= arena->rules->slash_count; cut++) {
        const Swing *swing = &arena->rules->slashes[cut % arena->rules->slash_count];
        Tick began = arena_run_until(arena, 0, PRESS_SLASH, DEED_SWING).tick;
        assert_int_equal(arena_player(arena, 0)->move, MOVE_SLASH_1 + cut % arena->rules->slash_count);
        arena_wait(arena, swing->ticks - 1);
        assert_int_equal(arena_last(arena, 0, DEED_STRIKE).tick, began + swing->first);
        dealt += swing->damage;
        assert_near(partner(arena)->health, SPAR_HEALTH - dealt);
    }
    arena_destroy(arena);
}

TEST(a_pause_starts_the_chain_again) {
    for (int late = 0; late <= 1; late++) {
        Arena *arena = spar((Sparring){0});
        Tick over = arena_run_until(arena, 0, PRESS_SLASH, DEED_SWING).tick + arena->rules->slashes[0].ticks;
        press_at(arena, 0, over + arena->rules->chain_ticks - 1 + late, PRESS_SLASH);
        assert_int_equal(arena_player(arena, 0)->move, late ? MOVE_SLASH_1 : MOVE_SLASH_2);
        arena_destroy(arena);
    }
}

TEST(a_press_during_a_slash_waits_for_the_next_link) {
    Arena *arena = spar((Sparring){0});
    slash(arena, 0);
    assert_int_equal(slash(arena, 0).deed.amount, arena->rules->slashes[1].damage);
    assert_int_equal(arena_player(arena, 0)->move, MOVE_SLASH_2);
    arena_wait(arena, 60);
    assert_int_equal(arena_count(arena, 0, DEED_SWING), 2);
    arena_destroy(arena);
}

TEST(a_slash_misses_what_is_behind) {
    Arena *arena = spar((Sparring){0});
    arena_run(arena, 0, PRESS_SLASH | HOLD_LEFT, 1);
    arena_wait(arena, 30);
    assert_int_equal(arena_count(arena, 0, DEED_SWING), 1);
    assert_int_equal(arena_count(arena, 0, DEED_STRIKE), 0);
    arena_destroy(arena);
}

TEST(a_parry_can_cut_a_slash_short) {
    Arena *arena = spar((Sparring){.hits = GOLD(0)});
    Tick strike = next_strike(arena);
    press_at(arena, 0, strike - 2, PRESS_SLASH);
    press_at(arena, 0, strike, PRESS_GUARD);
    assert_int_equal(outcome_at(arena, 0, strike, 0), DEED_PARRY);
    arena_destroy(arena);
}

TEST(a_slash_in_the_air_cuts_forward) {
    Arena *arena = spar((Sparring){0});
    arena_run(arena, 0, PRESS_JUMP | HOLD_JUMP, 1);
    assert_int_equal(slash(arena, 0).deed.amount, arena->rules->air_slashes[0].damage);
    assert_int_equal(arena_player(arena, 0)->move, MOVE_AIR_SLASH);
    arena_destroy(arena);
}

TEST(a_dive_bounces_off_an_enemy_and_ends_on_the_ground) {
    Arena *arena = spar((Sparring){0});
    PlayerState *player = arena_player(arena, 0);
    player->position = vec(SPAR_X, ARENA_FLOOR + 8);
    arena_wait(arena, 1);
    arena_run(arena, 0, HOLD_DOWN | PRESS_SLASH, 1);
    assert_int_equal(arena_run_until(arena, 0, 0, DEED_STRIKE).deed.amount, arena->rules->dive.swing.damage);
    float height = player->position.y;
    assert_near(player->velocity.y, arena->rules->dive.bounce);
    arena_wait(arena, 5);
    assert_true(player->position.y > height);

    player->position.x = 10;
    arena_run(arena, 0, HOLD_DOWN | PRESS_SLASH, 1);
    arena_run_until(arena, 0, 0, DEED_LAND);
    arena_wait(arena, 1);
    assert_true(player->move == MOVE_FREE && player->grounded);
    arena_destroy(arena);
}

TEST(a_dash_cuts_each_enemy_that_it_crosses_once) {
    Arena *arena = arena_create(&(ArenaPlan){.enemies = {{"dummy", DUMMY, 22}, {"dummy", .x = 24}}});
    arena_run(arena, 0, PRESS_DASH_RIGHT, 12);
    for (int target = 0; target < 2; target++) {
        assert_near(arena->world.enemies[target].health, 1000 - arena->rules->dash.damage);
    }
    assert_int_equal(arena_player(arena, 0)->energy, arena->rules->starting_energy);
    arena_destroy(arena);
}

TEST(enemies_have_no_immunity) {
    Arena *arena = arena_create(&(ArenaPlan){.enemies = {{"dummy", DUMMY, SPAR_X}}, .players = 2});
    arena_player(arena, 1)->position.x = ARENA_START;
    everyone(arena, PRESS_SLASH);
    arena_wait(arena, 30);
    assert_near(partner(arena)->health, 1000 - 2 * arena->rules->slashes[0].damage);
    arena_destroy(arena);
}

TEST(shots_cost_energy_keep_their_pace_and_stop_when_it_is_spent) {
    Arena *arena = spar((Sparring){.x = 30});
    PlayerState *player = arena_player(arena, 0);
    player->energy = 3 * arena->rules->skill.cost - 1;
    Tick first = arena_run_until(arena, 0, PRESS_SHOOT, DEED_SHOOT).tick;
    arena_run(arena, 0, PRESS_SHOOT, 120);
    assert_int_equal(arena_count(arena, 0, DEED_SHOOT), 2);
    assert_int_equal(arena_last(arena, 0, DEED_SHOOT).tick - first, arena->rules->skill.cooldown);
    assert_int_equal(player->energy, arena->rules->skill.cost - 1);
    assert_near(partner(arena)->health, SPAR_HEALTH - 2 * arena->rules->shot.damage);
    arena_destroy(arena);
}

TEST(a_shot_aims_at_the_nearest_enemy_in_front) {
    Arena *arena = arena_create(&(ArenaPlan){.enemies = {{"dummy", DUMMY, 36}, {"dummy", .x = 17}},
                                             .objects = {{"enemy", 26, ARENA_FLOOR + 7, .name = "dummy"}}});
    arena_run(arena, 0, PRESS_SHOOT, 1);
    Deed hit = arena_run_until(arena, 0, 0, DEED_SHOT_STRIKE).deed;
    assert_true(hit.at.y >= ARENA_FLOOR + 7);
    assert_int_equal(hit.amount, arena->rules->shot.damage);
    arena_destroy(arena);
}

TEST(shooting_does_not_disturb_a_run_or_a_jump) {
    Arena *arena = arena_create(&(ArenaPlan){.players = 2});
    arena_player(arena, 1)->position.x = ARENA_START;
    for (int tick = 0; tick < 40; tick++) {
        Command move = HOLD_RIGHT | HOLD_JUMP | (tick == 20 ? PRESS_JUMP : 0);
        arena_step(arena, (Command[PLAYERS_MAX]){move | (tick % 20 == 10 ? PRESS_SHOOT : 0), move});
    }
    assert_int_equal(arena_count(arena, 0, DEED_SHOOT), 2);
    assert_near(vec_length(vec_sub(arena_player(arena, 0)->position, arena_player(arena, 1)->position)), 0);
    arena_destroy(arena);
}

TEST(a_wall_stops_everyones_shots) {
    Arena *arena =
        spar((Sparring){.shots = SHOT(0), .x = 30, .plan.objects = {{.type = "solid", 25, ARENA_FLOOR, 0.2F, 9}}});
    arena_run(arena, 0, PRESS_SHOOT, 400);
    assert_true(arena_count(arena, 0, DEED_SHOOT) > 0);
    assert_near(partner(arena)->health, SPAR_HEALTH);
    assert_int_equal(arena_count(arena, 0, DEED_HURT), 0);
    arena_destroy(arena);
}

TEST(a_parry_deflects_a_shot_at_its_owner_and_away_from_teammates) {
    Arena *arena = spar((Sparring){.shots = SHOT(0), .x = 30, .plan.players = 2});
    arena_player(arena, 1)->position.x = ARENA_START - 4;
    Tick arrival = next_strike(arena) + 46; /* 9.2 units at 0.2 a tick. */
    press_at(arena, 0, arrival - 5, PRESS_GUARD);
    assert_int_equal(arena_run_until(arena, 0, 0, DEED_SHOT_STRIKE).deed.amount, arena->rules->deflection.damage);
    assert_int_equal(arena_count(arena, 0, DEED_DEFLECT), 1);
    assert_int_equal(arena_player(arena, 0)->energy, arena->rules->starting_energy + arena->rules->parry.energy);
    assert_true(partner(arena)->posture > 0);
    arena_wait(arena, 60);
    assert_int_equal(arena_count(arena, 0, DEED_HURT) + arena_count(arena, 1, DEED_HURT), 0);
    arena_destroy(arena);
}

TEST(parries_fill_posture_and_full_posture_is_a_stun) {
    Arena *arena = spar((Sparring){.hits = HIT(0, 0, "'damage': 1, 'parryable': true, 'posture': 50")});
    press_at(arena, 0, next_strike(arena), PRESS_GUARD);
    assert_near(partner(arena)->posture, 50);
    assert_null(arena_last_record(arena, RECORD_STUN));
    Tick strike = next_strike(arena);
    press_at(arena, 0, strike, PRESS_GUARD);
    assert_int_equal(arena_last_record(arena, RECORD_STUN)->from, strike + 1);
    assert_near(partner(arena)->posture, 0);
    assert_int_equal(arena_await_action(arena, "attack").from, strike + 1 + SPAR_STUN);
    arena_destroy(arena);
}

TEST(posture_drains_when_left_alone) {
    Arena *arena = spar((Sparring){.hits = GOLD(0), .traits = "'drain_delay': 40, 'drain': 30,"});
    press_at(arena, 0, next_strike(arena), PRESS_GUARD);
    arena_wait(arena, 41);
    assert_near(partner(arena)->posture, BLOW_POSTURE);
    arena_wait(arena, 10);
    assert_near(partner(arena)->posture, BLOW_POSTURE - 5);
    arena_wait(arena, 40);
    assert_near(partner(arena)->posture, 0);
    arena_destroy(arena);
}

TEST(everyone_who_parries_a_blow_succeeds_and_adds_posture) {
    Arena *arena = spar((Sparring){.hits = GOLD(0), .plan.players = PLAYERS_MAX});
    arena_wait_for(arena, 0, next_strike(arena));
    everyone(arena, PRESS_GUARD);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { assert_int_equal(arena_count(arena, seat, DEED_PARRY), 1); }
    assert_near(partner(arena)->posture, 4 * BLOW_POSTURE * (1 + arena->rules->team.unison_posture) / 3.7);
    arena_destroy(arena);
}

TEST(one_action_yields_one_stun_however_late_its_parries_come) {
    Arena *arena = spar((Sparring){.hits = STUNNING(0), .plan.players = 2});
    arena->lag[1] = 30;
    Tick strike = next_strike(arena);
    press_at(arena, 0, strike, PRESS_GUARD);
    press_at(arena, 1, strike, PRESS_GUARD);
    assert_int_equal(outcome_at(arena, 1, strike, 0), DEED_PARRY);
    assert_int_equal(arena_count_records(arena, RECORD_STUN), 1);
    assert_near(partner(arena)->posture, 0);
    arena_destroy(arena);
}

TEST(a_slash_on_a_stunned_enemy_is_a_finisher_once_a_stun) {
    Arena *arena = spar((Sparring){.hits = STUNNING(0)});
    for (int stuns = 1; stuns <= 2; stuns++) {
        stun(arena);
        arena_run(arena, 0, PRESS_SLASH, SPAR_STUN - 30);
        assert_int_equal(arena_count(arena, 0, DEED_FINISHER), stuns);
        assert_int_equal(arena_last(arena, 0, DEED_FINISHER).deed.amount, arena->rules->finisher.swing.damage);
        assert_true(arena_last(arena, 0, DEED_STRIKE).tick > arena_last(arena, 0, DEED_FINISHER).tick);
    }
    arena_destroy(arena);
}

TEST(a_finisher_begun_on_the_last_tick_of_a_stun_still_lands) {
    for (int late = 0; late <= 1; late++) {
        Arena *arena = spar((Sparring){.hits = STUNNING(0)});
        arena->lag[0] = 20;
        stun(arena);
        press_at(arena, 0, partner(arena)->latest.until - 1 + late, PRESS_SLASH);
        arena_wait(arena, 60);
        const Swing *swing = late ? &arena->rules->slashes[0] : &arena->rules->finisher.swing;
        assert_near(partner(arena)->health, SPAR_HEALTH - swing->damage);
        arena_destroy(arena);
    }
}

TEST(finishers_within_30_ticks_earn_a_bonus_whichever_arrives_first) {
    for (int lag = 0; lag <= 40; lag += 40) {
        for (int apart = 30; apart <= 31; apart++) {
            Arena *arena = spar((Sparring){.hits = STUNNING(0), .plan.players = 2});
            stun(arena);
            arena->lag[1] = lag;
            Tick first = arena->world.tick + 45;
            for (int tick = 0; tick < 160; tick++) {
                arena_step(arena, (Command[PLAYERS_MAX]){arena_cursor(arena, 0) == first + apart ? PRESS_SLASH : 0,
                                                         arena_cursor(arena, 1) == first ? PRESS_SLASH : 0});
            }
            int damage = 2 * arena->rules->finisher.swing.damage + (apart <= 30) * arena->rules->finisher.team_damage;
            assert_near(partner(arena)->health, SPAR_HEALTH - damage / 1.9 -
                                                    (apart <= 30) * arena->rules->team.finisher_share[1] * SPAR_HEALTH);
            arena_destroy(arena);
        }
    }
}

TEST(a_finisher_cannot_be_interrupted) {
    Arena *arena = spar((Sparring){.hits = STUNNING(10), .shots = SHOT(0), .x = 30});
    press_at(arena, 0, next_strike(arena) + 10, PRESS_GUARD);
    arena_wait(arena, 12);
    arena_player(arena, 0)->position.x = 28;
    arena_run(arena, 0, PRESS_SLASH, 1);
    arena_player(arena, 0)->position.x = 24; /* In the path of the shot that was fired before the stun. */
    arena_run_until(arena, 0, PRESS_DASH | PRESS_JUMP, DEED_FINISHER);
    assert_true(arena_count(arena, 0, DEED_DODGE) > 0);
    assert_int_equal(arena_player(arena, 0)->health, arena->rules->health);
    arena_destroy(arena);
}

TEST(a_slash_allows_no_turn_and_no_shot_and_no_jump_until_its_blade_is_through) {
    Arena *arena = arena_create(&(ArenaPlan){0});
    Tick began = arena_run_until(arena, 0, PRESS_SLASH, DEED_SWING).tick;
    arena_run(arena, 0, HOLD_LEFT | PRESS_SHOOT, 2);
    assert_true(arena_player(arena, 0)->facing == 1);
    assert_int_equal(arena_count(arena, 0, DEED_SHOOT), 0);
    assert_int_equal(arena_run_until(arena, 0, PRESS_JUMP, DEED_JUMP).tick, began + arena->rules->slashes[0].last + 1);
    arena_destroy(arena);
}

TEST(a_deflection_ends_that_shot_and_no_other) {
    Arena *arena = spar((Sparring){.shots = SHOT(0) "," SHOT(60), .x = 30});
    press_at(arena, 0, next_strike(arena) + 41, PRESS_GUARD);
    Tick deflected = arena_run_until(arena, 0, 0, DEED_DEFLECT).tick;
    assert_int_equal(outcome_at(arena, 0, deflected + 60, 0), DEED_HURT);
    arena_destroy(arena);
}

TEST(cutting_a_slash_short_with_a_guard_brings_the_next_no_sooner) {
    Arena *arena = spar((Sparring){0});
    const Swing *swing = &arena->rules->slashes[0];
    Tick first = slash(arena, 0).tick;
    arena_run(arena, 0, PRESS_GUARD, 1);
    assert_int_equal(arena_run_until(arena, 0, PRESS_SLASH, DEED_SWING).tick, first + swing->rest);
    assert_true(swing->rest > 2);
    arena_destroy(arena);
}

TEST(a_press_early_in_a_slashs_wind_up_is_not_kept) {
    Arena *arena = spar((Sparring){0});
    arena_run(arena, 0, PRESS_SLASH, 1);
    arena_player(arena, 0)->slash_buffer = 2; /* A press that is about to run out. */
    arena_wait(arena, 60);
    assert_int_equal(arena_count(arena, 0, DEED_STRIKE), 1);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_slashes_chain_and_each_lands_once_on_its_tick),
        cmocka_unit_test(a_pause_starts_the_chain_again),
        cmocka_unit_test(a_press_during_a_slash_waits_for_the_next_link),
        cmocka_unit_test(a_slash_misses_what_is_behind),
        cmocka_unit_test(a_parry_can_cut_a_slash_short),
        cmocka_unit_test(a_slash_in_the_air_cuts_forward),
        cmocka_unit_test(a_dive_bounces_off_an_enemy_and_ends_on_the_ground),
        cmocka_unit_test(a_dash_cuts_each_enemy_that_it_crosses_once),
        cmocka_unit_test(enemies_have_no_immunity),
        cmocka_unit_test(shots_cost_energy_keep_their_pace_and_stop_when_it_is_spent),
        cmocka_unit_test(a_shot_aims_at_the_nearest_enemy_in_front),
        cmocka_unit_test(shooting_does_not_disturb_a_run_or_a_jump),
        cmocka_unit_test(a_wall_stops_everyones_shots),
        cmocka_unit_test(a_parry_deflects_a_shot_at_its_owner_and_away_from_teammates),
        cmocka_unit_test(parries_fill_posture_and_full_posture_is_a_stun),
        cmocka_unit_test(posture_drains_when_left_alone),
        cmocka_unit_test(everyone_who_parries_a_blow_succeeds_and_adds_posture),
        cmocka_unit_test(one_action_yields_one_stun_however_late_its_parries_come),
        cmocka_unit_test(a_slash_on_a_stunned_enemy_is_a_finisher_once_a_stun),
        cmocka_unit_test(a_finisher_begun_on_the_last_tick_of_a_stun_still_lands),
        cmocka_unit_test(finishers_within_30_ticks_earn_a_bonus_whichever_arrives_first),
        cmocka_unit_test(a_finisher_cannot_be_interrupted),
        cmocka_unit_test(a_slash_allows_no_turn_and_no_shot_and_no_jump_until_its_blade_is_through),
        cmocka_unit_test(a_deflection_ends_that_shot_and_no_other),
        cmocka_unit_test(cutting_a_slash_short_with_a_guard_brings_the_next_no_sooner),
        cmocka_unit_test(a_press_early_in_a_slashs_wind_up_is_not_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
