/* Each built-in boon does what its line says. Its test's name begins with its id. The Blade's first cut deals 8. */
#include "kit_sparring.h"

#include <stdlib.h>

enum { CUT = 8, SHOT_FLIGHT = 40 };

static Arena *arena;
static PlayerState *own, *mate;

static void begin_with(Sparring sparring, const char *boons) {
    if (arena) { arena_destroy(arena); }
    arena = equip(spar(sparring), 0, NULL, boons);
    own = arena_player(arena, 0);
    mate = arena_player(arena, 1);
}

static void solo(const char *boons) { begin_with((Sparring){.hits = GOLD(0)}, boons); }
static void pair(const char *boons) { begin_with((Sparring){.hits = GOLD(0), .plan.players = 2}, boons); }

/* Against a boss that never strikes. */
static void at_peace(const char *boons, int players) { begin_with((Sparring){.plan.players = players}, boons); }

static int shots_landed(void) {
    arena_wait(arena, SHOT_FLIGHT);
    return arena_count(arena, 0, DEED_SHOT_STRIKE);
}

static void parry_times(int times) {
    for (int count = 0; count < times; count++) {
        partner(arena)->posture = 0;
        mate->health = arena->rules->health;
        parry_next(arena, 0);
    }
}

static void parry_in_unison(void) {
    arena_wait_for(arena, 0, next_strike(arena));
    everyone(arena, PRESS_GUARD);
    await_aid(arena);
}

static void dash_through_a_blow(void) {
    press_at(arena, 0, next_strike(arena) - 2, PRESS_DASH_LEFT);
    arena_run_until(arena, 0, 0, DEED_DODGE);
}

static void finish(void) {
    stun_partner(arena);
    arena_run(arena, 0, PRESS_SLASH, 1);
    arena_run_until(arena, 0, 0, DEED_FINISHER);
}

static void assert_doubled_for(int seat, int seconds) {
    assert_in_range(arena_player(arena, seat)->power, seconds * TICKS_PER_SECOND - 4, seconds * TICKS_PER_SECOND);
    assert_int_equal(first_cut(arena, seat), 2 * CUT);
}

/* With one enemy in front and one behind. */
static void between_two(const char *boons) {
    begin_with((Sparring){.hits = GOLD(0),
                          .plan.enemies[1] = {"post", ARENA_ENEMY("'health': 1000", "", "{'actions': ['rest']}"),
                                              ARENA_START - 2}},
               boons);
}

static void assert_both_burst(void) {
    assert_int_equal(arena_count(arena, 0, DEED_SHOT_STRIKE), 2);
    assert_true(partner(arena)->health < SPAR_HEALTH && arena->world.enemies[1].health < 1000);
}

/* How long the first player guards before the second is revived, from that far away; -1 for never. */
static int ticks_to_revive(float distance) {
    strike_down(arena, 1);
    arena_wait(arena, 2);
    own->position.x = vec_of(arena_last_record(arena, RECORD_BODY)->body.at).x - distance;
    for (int ticks = 1; ticks < 200; ticks++) {
        arena_run(arena, 0, HOLD_GUARD, 1);
        if (arena_count(arena, 0, DEED_REVIVE)) { return ticks; }
    }
    return -1;
}

TEST(without_boons_no_verb_does_anything_more) {
    pair(NULL);
    parry_in_unison();
    dash_through_a_blow();
    assert_int_equal(first_cut(arena, 0), CUT);
    finish();
    assert_int_equal(shots_landed() + arena_count(arena, 0, DEED_PERK) + arena_count(arena, 0, DEED_AID), 0);
}

TEST(sparks_are_thrown_by_a_parry) {
    solo("sparks");
    parry_times(1);
    assert_int_equal(shots_landed(), 3);
}

TEST(thunderclap_hurts_on_both_sides_of_a_parry) {
    between_two("thunderclap");
    parry_times(1);
    assert_both_burst();
}

TEST(mending_heals_on_every_fifth_parry) {
    solo("mending");
    own->health = 50;
    parry_times(4);
    assert_int_equal(own->health, 50);
    parry_times(1);
    assert_in_range(own->health, 51, 55);
    own->health = 100;
    parry_times(5);
    assert_int_equal(own->health, 100);
}

TEST(whetstone_doubles_one_cut_after_a_parry) {
    solo("whetstone");
    parry_times(1);
    assert_int_equal(first_cut(arena, 0), 2 * CUT);
    assert_int_equal(first_cut(arena, 0), CUT);
}

TEST(tuning_fork_fills_a_fifth_more_posture) {
    solo("tuning_fork");
    parry_times(1);
    assert_near(partner(arena)->posture, 1.2 * BLOW_POSTURE);
}

TEST(mirror_sends_two_more_with_a_deflection) {
    begin_with((Sparring){.shots = SHOT(0), .x = ARENA_START + 4}, "mirror");
    press_at(arena, 0, next_strike(arena) + 12, PRESS_GUARD);
    assert_int_equal(shots_landed(), 3);
    assert_int_equal(arena_count(arena, 0, DEED_DEFLECT), 1);
}

TEST(patience_parries_a_press_that_was_too_early) {
    for (int has = 0; has <= 1; has++) {
        solo(has ? "patience" : NULL);
        Tick strike = next_strike(arena);
        press_at(arena, 0, strike - arena->rules->parry.windows[0], PRESS_GUARD);
        assert_int_equal(outcome_at(arena, 0, strike, 0), has ? DEED_PARRY : DEED_HURT);
    }
}

TEST(aegis_softens_one_hit_after_every_tenth_parry) {
    solo("aegis");
    parry_times(9);
    assert_int_equal(take_next(arena, 0), BLOW_DAMAGE);
    parry_times(1);
    assert_in_range(take_next(arena, 0), 1, BLOW_DAMAGE - 2);
    assert_int_equal(take_next(arena, 0), BLOW_DAMAGE);
}

TEST(afterblade_hangs_where_a_dash_began_until_an_enemy_runs_into_it) {
    at_peace("afterblade", 1);
    own->position.x = SPAR_X;
    arena_run(arena, 0, PRESS_DASH_LEFT, 1);
    assert_int_equal(shots_landed(), 0);
    own->position.x = ARENA_START;
    arena_run(arena, 0, PRESS_DASH_LEFT, 1);
    assert_int_equal(shots_landed(), 0);
    assert_near(own->shots[0].position.x, ARENA_START);
    own->shots[0].position.x = SPAR_X;
    assert_int_equal(shots_landed(), 1);
}

TEST(slipstream_earns_energy_once_for_a_dash_through_a_hit) {
    begin_with((Sparring){.hits = HIT(0, 4, RED_HARM)}, "slipstream");
    own->energy = 0;
    arena_run(arena, 0, PRESS_DASH_LEFT, 1);
    arena_wait(arena, 20);
    assert_int_equal(own->energy, 0);
    dash_through_a_blow();
    int earned = own->energy;
    arena_wait(arena, 10);
    assert_true(earned > 0 && own->energy == earned);
}

TEST(close_call_doubles_one_cut_after_a_dash_through_a_hit) {
    solo("close_call");
    dash_through_a_blow();
    assert_int_equal(first_cut(arena, 0), 2 * CUT);
    assert_int_equal(first_cut(arena, 0), CUT);
}

TEST(swallow_gives_a_second_dash_in_the_air_and_no_third) {
    for (int has = 0; has <= 1; has++) {
        at_peace(has ? "swallow" : NULL, 1);
        own->position.y = ARENA_HEIGHT - 3;
        own->grounded = own->coyote = 0;
        arena_run(arena, 0, PRESS_DASH_LEFT, 60);
        assert_false(own->grounded);
        assert_int_equal(arena_count(arena, 0, DEED_DASH), 1 + has);
    }
}

TEST(feather_gives_one_jump_in_the_air_for_each_landing) {
    for (int has = 0; has <= 1; has++) {
        at_peace(has ? "feather" : NULL, 1);
        for (int flight = 1; flight <= 2; flight++) {
            arena_run(arena, 0, PRESS_JUMP | HOLD_JUMP, 20);
            arena_run_until(arena, 0, 0, DEED_LAND);
            assert_int_equal(arena_count(arena, 0, DEED_JUMP), flight * (1 + has));
        }
    }
}

TEST(crescent_follows_only_the_last_cut_of_the_chain) {
    at_peace("crescent", 1);
    slash(arena, 0);
    slash(arena, 0);
    assert_int_equal(arena_count(arena, 0, DEED_PERK), 0);
    slash(arena, 0);
    assert_int_equal(shots_landed(), 1);
}

TEST(long_edge_reaches_three_tenths_farther) {
    for (int has = 0; has <= 1; has++) {
        at_peace(has ? "long_edge" : NULL, 1);
        Box blade = player_blade(arena->content, own, &arena->rules->slashes[0]).bounds;
        assert_near(blade.centre.x + blade.half.x, has ? 2.6 * 1.3 : 2.6);
        own->position.x = SPAR_X - 1 - 3.3F;
        arena_run(arena, 0, PRESS_SLASH, 1);
        arena_wait(arena, 20);
        assert_int_equal(arena_count(arena, 0, DEED_STRIKE), has);
    }
}

TEST(updraft_lifts_after_three_cuts_in_the_air_and_gives_back_the_dash) {
    at_peace("updraft", 1);
    own->position.y += 2;
    own->grounded = own->coyote = 0;
    own->air_dash_spent = 1;
    slash(arena, 0);
    assert_true(own->velocity.y > 0);
    assert_int_equal(own->air_dash_spent, 0);
    arena_run_until(arena, 0, PRESS_SLASH, DEED_LAND);
    assert_true(arena_count(arena, 0, DEED_STRIKE) > 3);
    assert_int_equal(arena_count(arena, 0, DEED_PERK), 3);
}

TEST(meteor_hurts_the_enemies_that_a_dive_did_not_strike) {
    between_two("meteor");
    own->position = vec(SPAR_X - 1, ARENA_FLOOR + 6);
    own->grounded = own->coyote = 0;
    arena_run(arena, 0, PRESS_SLASH | HOLD_DOWN, 1);
    arena_run_until(arena, 0, 0, DEED_STRIKE);
    assert_int_equal(arena_count(arena, 0, DEED_SHOT_STRIKE), 1);
    assert_true(arena->world.enemies[1].health < 1000);
}

TEST(backstab_adds_only_from_behind) {
    at_peace("backstab", 1);
    assert_int_equal(first_cut(arena, 0), CUT);
    arena_wait(arena, 10);
    own->position.x = SPAR_X + 2;
    own->facing = -1;
    assert_int_equal(slash(arena, 0).deed.amount, add_percent(CUT, 40));
}

TEST(falcon_charges_a_cut_only_after_a_parry_in_the_air) {
    solo("falcon");
    parry_times(1);
    assert_int_equal(first_cut(arena, 0), CUT);
    Tick strike = next_strike(arena);
    press_at(arena, 0, strike - 4, PRESS_JUMP | HOLD_JUMP);
    press_at(arena, 0, strike, PRESS_GUARD);
    assert_int_equal(first_cut(arena, 0), 4 * CUT);
}

TEST(feast_heals_with_a_finisher) {
    at_peace("feast", 1);
    own->health = 50;
    finish();
    assert_in_range(own->health, 51, 60);
}

TEST(encore_fills_energy_and_doubles_the_cut_after_a_finisher) {
    at_peace("encore", 1);
    own->energy = 0;
    finish();
    assert_int_equal(own->energy, arena->rules->energy);
    assert_int_equal(first_cut(arena, 0), 2 * CUT);
}

TEST(thrift_halves_the_skills_cost) {
    at_peace("thrift", 1);
    own->energy = arena->rules->skill.cost / 2;
    arena_run(arena, 0, PRESS_SHOOT, 1);
    assert_int_equal(arena_count(arena, 0, DEED_SHOOT), 1);
    assert_int_equal(own->energy, 0);
}

TEST(echo_adds_two_sparks_to_any_fighters_skill) {
    at_peace("echo", 1);
    arena_run(arena, 0, PRESS_SHOOT, 1);
    assert_int_equal(shots_landed(), 1 + 2);
    equip(arena, 0, "sentinel", "echo");
    own->energy = arena->rules->energy;
    arena_run(arena, 0, PRESS_SHOOT, 1);
    assert_int_equal(shots_landed(), 3 + 2);
}

TEST(thorns_hurt_on_both_sides_of_a_guard) {
    between_two("thorns");
    arena_run_until(arena, 0, HOLD_GUARD, DEED_GUARD);
    assert_both_burst();
}

TEST(last_stand_adds_only_below_a_third_of_health) {
    at_peace("last_stand", 1);
    own->health = 34;
    assert_int_equal(first_cut(arena, 0), CUT);
    own->health = 33;
    assert_int_equal(first_cut(arena, 0), add_percent(CUT, 40));
}

TEST(spite_doubles_one_cut_after_a_hurt) {
    solo("spite");
    take_next(arena, 0);
    assert_int_equal(first_cut(arena, 0), 2 * CUT);
    assert_int_equal(first_cut(arena, 0), CUT);
}

TEST(overflow_adds_only_at_full_energy) {
    at_peace("overflow", 1);
    own->energy = arena->rules->energy - 1;
    assert_int_equal(first_cut(arena, 0), CUT);
    own->energy++;
    assert_int_equal(first_cut(arena, 0), add_percent(CUT, 20));
}

TEST(prism_adds_half_to_shots_and_to_the_sparks_and_bursts_of_other_boons) {
    int dealt[2];
    for (int has = 0; has <= 1; has++) {
        solo(has ? "sparks,thunderclap,prism" : "sparks,thunderclap");
        arena_run(arena, 0, PRESS_SHOOT, 1);
        parry_times(1);
        assert_int_equal(shots_landed(), 5);
        dealt[has] = total(arena, 0, DEED_SHOT_STRIKE);
        assert_int_equal(first_cut(arena, 0), CUT);
    }
    assert_in_range(2 * dealt[1], 3 * dealt[0], 3 * dealt[0] + 5); /* Each of the five is rounded. */
}

TEST(chorus_heals_only_in_unison) {
    pair("chorus");
    own->health = 50;
    parry_times(1);
    await_aid(arena);
    assert_int_equal(own->health, 50);
    parry_in_unison();
    assert_in_range(own->health, 51, 55);
}

TEST(resonance_triples_one_cut_after_a_unison) {
    pair("resonance");
    parry_in_unison();
    assert_int_equal(first_cut(arena, 1), CUT);
    assert_int_equal(first_cut(arena, 0), 3 * CUT);
    assert_int_equal(first_cut(arena, 0), CUT);
}

TEST(harmony_throws_four_sparks_once_however_many_join_the_unison) {
    begin_with((Sparring){.hits = GOLD(0), .plan.players = 4}, "harmony");
    parry_in_unison();
    assert_int_equal(shots_landed(), 4);
}

TEST(tithe_gives_energy_to_teammates_alone) {
    pair("tithe");
    own->energy = mate->energy = 0;
    parry_times(1);
    await_aid(arena);
    assert_true(mate->energy > 0);
    assert_int_equal(own->energy, arena->rules->parry.energy);
}

TEST(war_cry_doubles_a_teammates_damage_after_a_finisher) {
    at_peace("war_cry", 2);
    finish();
    await_aid(arena);
    assert_int_equal(own->power, 0);
    assert_in_range(mate->power, 2 * TICKS_PER_SECOND - 4, 2 * TICKS_PER_SECOND);
    arena_run(arena, 1, PRESS_SHOOT, 1);
    assert_int_equal(arena_run_until(arena, 1, 0, DEED_SHOT_STRIKE).deed.amount, 2 * arena->rules->shot.damage);
}

TEST(medic_revives_in_half_the_time) {
    at_peace("medic", 2);
    assert_int_equal(ticks_to_revive(1), arena->rules->revive.ticks / 2);
}

TEST(long_arm_revives_from_three_times_as_far) {
    for (int beyond = 0; beyond <= 1; beyond++) {
        at_peace("long_arm", 2);
        float distance = arena->rules->revive.reach * (beyond ? 3.1F : 2.9F);
        assert_int_equal(ticks_to_revive(distance), beyond ? -1 : arena->rules->revive.ticks);
    }
}

TEST(guardian_halves_one_hit_on_the_reviver_and_the_revived) {
    pair("guardian");
    assert_true(ticks_to_revive(1) > 0);
    await_aid(arena);
    own->immunity = mate->immunity = 0;
    assert_int_equal(take_next(arena, 0), BLOW_DAMAGE / 2);
    assert_int_equal(arena_last(arena, 1, DEED_HURT).deed.amount, BLOW_DAMAGE / 2);
    assert_int_equal(take_next(arena, 0), BLOW_DAMAGE);
}

TEST(vengeance_doubles_damage_when_a_teammate_falls) {
    at_peace("vengeance", 2);
    strike_down(arena, 1);
    await_aid(arena);
    assert_doubled_for(0, 8);
}

TEST(pincer_throws_a_spark_from_the_open_side) {
    pair("pincer");
    Tick strike = next_strike(arena);
    own->immunity = 1000;
    own->position.x = SPAR_X + 2;
    own->facing = -1;
    slash(arena, 0);
    assert_int_equal(shots_landed(), 0);
    press_at(arena, 1, strike, PRESS_GUARD);
    slash(arena, 0);
    assert_int_equal(arena_count(arena, 0, DEED_FLANK), 1);
    assert_int_equal(shots_landed(), 1);
}

TEST(spotter_marks_for_teammates_on_every_fourth_parry) {
    pair("spotter");
    parry_times(3);
    assert_int_equal(first_cut(arena, 1), CUT);
    parry_times(1);
    await_aid(arena);
    assert_int_equal(first_cut(arena, 1), add_percent(CUT, 20));
    assert_int_equal(first_cut(arena, 0), CUT);
}

TEST(shelter_wards_teammates_after_every_sixth_parry) {
    pair("shelter");
    parry_times(6);
    assert_int_equal(arena_last(arena, 1, DEED_HURT).deed.amount, BLOW_DAMAGE);
    arena_wait(arena, 100);
    mate->position.x = own->position.x;
    assert_int_equal(take_next(arena, 0), BLOW_DAMAGE);
    assert_in_range(arena_last(arena, 1, DEED_HURT).deed.amount, 1, BLOW_DAMAGE - 2);
}

TEST(communion_heals_everyone_after_a_team_finisher) {
    at_peace("communion", 2);
    own->health = mate->health = 50;
    stun_partner(arena);
    everyone(arena, PRESS_SLASH);
    arena_run_until(arena, 0, 0, DEED_FINISHER);
    await_aid(arena);
    assert_true(own->health > 50 && mate->health == own->health);
}

TEST(parting_gift_heals_the_others_and_not_the_fallen) {
    at_peace("parting_gift", 2);
    mate->health = 50;
    strike_down(arena, 0);
    await_aid(arena);
    assert_true(mate->health > 50 && own->health == 0);
}

TEST(each_boon_has_a_test_and_a_third_need_teammates);

static const struct CMUnitTest TESTS[] = {
    cmocka_unit_test(without_boons_no_verb_does_anything_more),
    cmocka_unit_test(sparks_are_thrown_by_a_parry),
    cmocka_unit_test(thunderclap_hurts_on_both_sides_of_a_parry),
    cmocka_unit_test(mending_heals_on_every_fifth_parry),
    cmocka_unit_test(whetstone_doubles_one_cut_after_a_parry),
    cmocka_unit_test(tuning_fork_fills_a_fifth_more_posture),
    cmocka_unit_test(mirror_sends_two_more_with_a_deflection),
    cmocka_unit_test(patience_parries_a_press_that_was_too_early),
    cmocka_unit_test(aegis_softens_one_hit_after_every_tenth_parry),
    cmocka_unit_test(afterblade_hangs_where_a_dash_began_until_an_enemy_runs_into_it),
    cmocka_unit_test(slipstream_earns_energy_once_for_a_dash_through_a_hit),
    cmocka_unit_test(close_call_doubles_one_cut_after_a_dash_through_a_hit),
    cmocka_unit_test(swallow_gives_a_second_dash_in_the_air_and_no_third),
    cmocka_unit_test(feather_gives_one_jump_in_the_air_for_each_landing),
    cmocka_unit_test(crescent_follows_only_the_last_cut_of_the_chain),
    cmocka_unit_test(long_edge_reaches_three_tenths_farther),
    cmocka_unit_test(updraft_lifts_after_three_cuts_in_the_air_and_gives_back_the_dash),
    cmocka_unit_test(meteor_hurts_the_enemies_that_a_dive_did_not_strike),
    cmocka_unit_test(backstab_adds_only_from_behind),
    cmocka_unit_test(falcon_charges_a_cut_only_after_a_parry_in_the_air),
    cmocka_unit_test(feast_heals_with_a_finisher),
    cmocka_unit_test(encore_fills_energy_and_doubles_the_cut_after_a_finisher),
    cmocka_unit_test(thrift_halves_the_skills_cost),
    cmocka_unit_test(echo_adds_two_sparks_to_any_fighters_skill),
    cmocka_unit_test(thorns_hurt_on_both_sides_of_a_guard),
    cmocka_unit_test(last_stand_adds_only_below_a_third_of_health),
    cmocka_unit_test(spite_doubles_one_cut_after_a_hurt),
    cmocka_unit_test(overflow_adds_only_at_full_energy),
    cmocka_unit_test(prism_adds_half_to_shots_and_to_the_sparks_and_bursts_of_other_boons),
    cmocka_unit_test(chorus_heals_only_in_unison),
    cmocka_unit_test(resonance_triples_one_cut_after_a_unison),
    cmocka_unit_test(harmony_throws_four_sparks_once_however_many_join_the_unison),
    cmocka_unit_test(tithe_gives_energy_to_teammates_alone),
    cmocka_unit_test(war_cry_doubles_a_teammates_damage_after_a_finisher),
    cmocka_unit_test(medic_revives_in_half_the_time),
    cmocka_unit_test(long_arm_revives_from_three_times_as_far),
    cmocka_unit_test(guardian_halves_one_hit_on_the_reviver_and_the_revived),
    cmocka_unit_test(vengeance_doubles_damage_when_a_teammate_falls),
    cmocka_unit_test(pincer_throws_a_spark_from_the_open_side),
    cmocka_unit_test(spotter_marks_for_teammates_on_every_fourth_parry),
    cmocka_unit_test(shelter_wards_teammates_after_every_sixth_parry),
    cmocka_unit_test(communion_heals_everyone_after_a_team_finisher),
    cmocka_unit_test(parting_gift_heals_the_others_and_not_the_fallen),
    cmocka_unit_test(each_boon_has_a_test_and_a_third_need_teammates),
};

TEST(each_boon_has_a_test_and_a_third_need_teammates) {
    solo(NULL);
    const Kits *kits = arena->content->kits;
    int for_teams = 0;
    for (const Boon *boon = kits->boons; boon < kits->boons + kits->boon_count; boon++) {
        Path prefix = path_format("%s_", boon->label.id.text);
        size_t test = 0;
        while (test < COUNT_OF(TESTS) && strncmp(TESTS[test].name, prefix.text, strlen(prefix.text)) != 0) { test++; }
        if (test == COUNT_OF(TESTS)) { fail_msg("%s has no test", boon->label.id.text); }
        for_teams += boon->needs_teammates;
    }
    assert_true(kits->boon_count >= 36 && 3 * for_teams >= kits->boon_count);
}

int main(void) {
    int failed = cmocka_run_group_tests(TESTS, NULL, NULL);
    arena_destroy(arena);
    return failed;
}
