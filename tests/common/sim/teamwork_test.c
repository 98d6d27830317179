/* The team play that is always on: unisons, openings, team finishers, halves and shared revives. */
#include "common/sim/forcing.h"
#include "sim/team.h"

#define FREE_BLOW(tick) HIT(tick, tick, "'damage': 0, 'parryable': true, 'posture': 10")

/* clang-format off */
static const char ACTIONS[] =
    ACTION("blow", "", PAUSE(30) "," STAGE(200, "'hits': [" FREE_BLOW(0) "]"))
    ACTION("two_blows", "", PAUSE(30) "," STAGE(200, "'hits': [" FREE_BLOW(0) "," FREE_BLOW(30) "]"))
    ACTION("shoot", "", PAUSE(30) "," STAGE(200, "'shots': [" SHOT(0) "]"))
    ACTION("hurt", "", PAUSE(30) "," STAGE(10, "'hits': [" RED(0) "]"));
/* clang-format on */

static Arena *party_of(int players) {
    return coach((Coaching){players, "'party_damage': [1, 1.5, 2, 2],", ACTIONS, .second_phase = "'halves': true,"});
}

static void parry_a_blow(Arena *arena, int seats) { parry_at(arena, force(arena, "blow").from + 30, seats); }
static void stun(Arena *arena) { set(arena, (WorldInput){INPUT_SET_POSTURE, .share = 1}); }
static int feats_of(Arena *arena, int seat) { return arena->world.run.result.tallies[seat].feats; }

static void earn_feats(Arena *arena, int count) {
    for (int feat = 0; feat < count; feat++) {
        partner(arena)->posture = 0;
        parry_a_blow(arena, 3);
    }
}

TEST(a_blow_hurts_more_in_a_larger_party) {
    Arena *arena = party_of(2);
    until(arena, force(arena, "hurt").until);
    assert_int_equal(arena_last(arena, 0, DEED_HURT).deed.amount, 30);
    arena_destroy(arena);
}

TEST(each_parry_of_a_unison_fills_extra_posture_and_the_unison_is_one_feat) {
    for (int parriers = 1; parriers <= 3; parriers++) {
        Arena *arena = party_of(3);
        parry_a_blow(arena, (1 << parriers) - 1);
        double each = parriers > 1 ? 10 * (1 + (double)arena->rules->team.unison_posture) : 10;
        assert_near(partner(arena)->posture, parriers * each / 2.8);
        assert_int_equal(feats_of(arena, 0), parriers > 1);
        arena_destroy(arena);
    }
}

TEST(parries_that_are_heard_of_only_after_a_stun_fill_nothing_for_the_next) {
    Arena *arena = coach((Coaching){2, .actions = ACTIONS});
    arena->lag[0] = arena->lag[1] = 50;
    Record blow = force(arena, "blow");
    until(arena, blow.from + 40);
    stun(arena);
    partner(arena)->free_at = arena->world.tick; /* As if the stun had been short. */
    parry_at(arena, blow.from + 30 + 50, 3);
    assert_true(arena_count(arena, 0, DEED_PARRY) == 1 && arena_count(arena, 1, DEED_PARRY) == 1);
    assert_near(partner(arena)->posture, 0);
    assert_int_equal(arena_count_records(arena, RECORD_OPENING), 0);
    arena_destroy(arena);
}

TEST(nothing_opens_for_a_lone_player_or_by_a_deflection) {
    Arena *arena = party_of(1);
    parry_a_blow(arena, 1);
    assert_true(arena_count(arena, 0, DEED_PARRY) == 1 && arena_count_records(arena, RECORD_OPENING) == 0);
    arena_destroy(arena);

    arena = party_of(2);
    parry_at(arena, force(arena, "shoot").from + 33, 1);
    pass(arena, 10);
    assert_true(arena_count(arena, 0, DEED_DEFLECT) == 1 && arena_count_records(arena, RECORD_OPENING) == 0);
    arena_destroy(arena);
}

TEST(a_side_has_one_opening_which_the_next_blows_parry_renews) {
    Arena *arena = party_of(3);
    Tick from = force(arena, "two_blows").from;
    parry_at(arena, from + 30, 3);
    assert_int_equal(arena_count_records(arena, RECORD_OPENING), 1);
    parry_at(arena, from + 60, 1);
    assert_int_equal(count_holding(arena, RECORD_OPENING), 1);
    assert_int_equal(arena_last_record(arena, RECORD_OPENING)->until, from + 61 + arena->rules->team.opening_ticks);
    arena_destroy(arena);
}

TEST(a_shot_from_the_open_side_is_no_flank) {
    Arena *arena = party_of(2);
    put(arena, 1, HOME + 4);
    parry_a_blow(arena, 1);
    pass(arena, 20);
    press(arena, 2, HOLD_LEFT | PRESS_SHOOT);
    pass(arena, 15);
    assert_true(arena_count(arena, 1, DEED_SHOT_STRIKE) == 1 && count_holding(arena, RECORD_OPENING) == 1);
    assert_int_equal(arena_count(arena, 1, DEED_FLANK), 0);
    arena_destroy(arena);
}

TEST(finishers_that_land_together_take_a_share_of_the_boss_and_a_lone_one_is_no_feat) {
    for (int seats = 1; seats <= 3; seats += 2) {
        Arena *arena = party_of(2);
        stun(arena);
        pass(arena, 2);
        press(arena, seats, PRESS_SLASH);
        pass(arena, 60);
        const PlayerRules *rules = arena->rules;
        double cuts =
            seats == 1 ? rules->finisher.swing.damage : 2 * rules->finisher.swing.damage + rules->finisher.team_damage;
        double share = seats == 1 ? 0 : (double)rules->team.finisher_share[1];
        assert_float_equal(partner(arena)->health, COACH_HEALTH * (1 - share) - cuts / 1.9, 0.1);
        assert_int_equal(feats_of(arena, 0), seats == 3);
        arena_destroy(arena);
    }
}

TEST(the_party_is_in_halves_only_in_such_a_phase_and_while_two_stand) {
    Arena *arena = party_of(2);
    assert_int_equal(count_holding(arena, RECORD_HALVES), 0);
    set(arena, (WorldInput){INPUT_SET_PHASE, .value = 1});
    pass(arena, 2);
    assert_int_equal(half_at(&arena->world.timeline, HALF_SECOND, arena->world.tick), 2);
    strike_down(arena, 1);
    pass(arena, 2);
    assert_int_equal(half_at(&arena->world.timeline, HALF_SECOND, arena->world.tick), SEATS_ALL);
    arena_destroy(arena);
}

TEST(feats_earn_back_a_spent_revive_but_none_is_saved_up) {
    Arena *arena = party_of(2);
    const TeamRules *rules = &arena->rules->team;
    const Team *team = &arena->world.run.team;
    earn_feats(arena, rules->feats_per_revive);
    assert_true(team->revives == rules->revives && team->feats == 0);
    arena->world.run.team.revives = 0;
    earn_feats(arena, rules->feats_per_revive - 1);
    assert_true(team->revives == 0 && arena_last_record(arena, RECORD_FEAT)->feat.kind == FEAT_UNISON);
    earn_feats(arena, 1);
    assert_true(team->revives == 1 && arena_last_record(arena, RECORD_FEAT)->feat.kind == FEAT_REVIVE_EARNED);
    assert_int_equal(arena_last_record(arena, RECORD_REVIVES)->revives.left, 1);
    arena_destroy(arena);
}

TEST(an_earned_revive_stops_the_countdown_and_lets_the_fallen_be_revived) {
    Arena *arena = party_of(3);
    arena->world.run.team.revives = 0;
    arena->world.run.team.feats = arena->rules->team.feats_per_revive - 1;
    strike_down(arena, 2);
    pass(arena, 2);
    assert_true(arena_last_record(arena, RECORD_BODY)->body.barred && count_holding(arena, RECORD_COUNTDOWN) == 1);
    earn_feats(arena, 1);
    pass(arena, 2);
    assert_int_equal(count_holding(arena, RECORD_COUNTDOWN), 0);
    put(arena, 0, arena_player(arena, 2)->position.x);
    arena_run_until(arena, 0, HOLD_GUARD, DEED_REVIVE);
    arena_destroy(arena);
}

TEST(reviving_an_idle_player_spends_no_revive) {
    Arena *arena = party_of(2);
    arena_run(arena, 0, HOLD_DOWN, arena->rules->team.idle_ticks);
    strike_down(arena, 1);
    put(arena, 0, arena_player(arena, 1)->position.x);
    arena_run_until(arena, 0, HOLD_GUARD, DEED_REVIVE);
    assert_int_equal(arena->world.run.team.revives, arena->rules->team.revives);
    arena_destroy(arena);
}

TEST(a_flank_that_is_heard_of_only_after_a_stun_fills_nothing_for_the_next) {
    Arena *arena = party_of(2);
    put(arena, 1, HOME + 2);
    parry_a_blow(arena, 1);
    arena->lag[1] = 40;
    pass(arena, 50);
    stun(arena);
    partner(arena)->free_at = arena->world.tick; /* As if the stun had been short. */
    press(arena, 2, HOLD_LEFT | PRESS_SLASH);
    pass(arena, 20);
    assert_int_equal(arena_count(arena, 1, DEED_FLANK), 1);
    assert_near(partner(arena)->posture, 0);
    arena_destroy(arena);
}

TEST(a_team_finisher_is_a_feat_only_for_those_who_are_in_it) {
    Arena *arena = party_of(3);
    for (int round = 1; round <= 2; round++) {
        stun(arena);
        pass(arena, 2);
        press(arena, round == 1 ? 3 : 6, PRESS_SLASH);
        pass(arena, 150);
        assert_int_equal(feats_of(arena, 0), 1);
        assert_int_equal(feats_of(arena, 1), round);
        assert_int_equal(feats_of(arena, 2), round - 1);
    }
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blow_hurts_more_in_a_larger_party),
        cmocka_unit_test(each_parry_of_a_unison_fills_extra_posture_and_the_unison_is_one_feat),
        cmocka_unit_test(parries_that_are_heard_of_only_after_a_stun_fill_nothing_for_the_next),
        cmocka_unit_test(nothing_opens_for_a_lone_player_or_by_a_deflection),
        cmocka_unit_test(a_side_has_one_opening_which_the_next_blows_parry_renews),
        cmocka_unit_test(a_shot_from_the_open_side_is_no_flank),
        cmocka_unit_test(finishers_that_land_together_take_a_share_of_the_boss_and_a_lone_one_is_no_feat),
        cmocka_unit_test(the_party_is_in_halves_only_in_such_a_phase_and_while_two_stand),
        cmocka_unit_test(feats_earn_back_a_spent_revive_but_none_is_saved_up),
        cmocka_unit_test(an_earned_revive_stops_the_countdown_and_lets_the_fallen_be_revived),
        cmocka_unit_test(reviving_an_idle_player_spends_no_revive),
        cmocka_unit_test(a_flank_that_is_heard_of_only_after_a_stun_fills_nothing_for_the_next),
        cmocka_unit_test(a_team_finisher_is_a_feat_only_for_those_who_are_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
