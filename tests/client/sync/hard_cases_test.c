/* Moments when players at different latencies act on one thing. */
#include "support/fight.h"

static Fight *near_and_far(Drill drill) {
    Fight *fight = fight_create(drill);
    fight_add(fight, (LocalPlayer){.faults = lag_of(10)});
    fight_add(fight, (LocalPlayer){.faults = lag_of(350)});
    return fight;
}

/* Leaves time for the last verdicts. */
static void end_with_nobody_misled(Fight *fight) {
    fight_run(fight, 3 * TICKS_PER_SECOND);
    for (int seat = 0; seat < fight->count; seat++) { assert_never_misled(&fight->pilots[seat]); }
    fight_destroy(fight);
}

static const Tally *tally_of(const Fight *fight, int seat) { return &world_of(fight)->run.result.tallies[seat]; }

TEST(two_players_parrying_one_blow_both_succeed_and_stun_once) {
    /* First it takes both parries to stun; then the nearer one stuns before the farther has seen the blow. */
    for (int posture = 100; posture <= 200; posture += 100) {
        Fight *fight = near_and_far((Drill){.posture = posture});
        fight->pilots[0].parries = fight->pilots[1].parries = true;
        fight_run_to(fight, fight_start(fight) + 90);
        for (int seat = 0; seat < 2; seat++) {
            assert_int_equal(tally_of(fight, seat)->parries, 1);
            assert_int_equal(tally_of(fight, seat)->damage_taken, 0);
            assert_int_equal(fight->pilots[seat].cues[CUE_STUN], 1);
        }
        assert_true(world_boss(world_of(fight))->posture == 0);
        end_with_nobody_misled(fight);
    }
}

TEST(a_deflection_is_seen_by_teammates_and_spares_those_behind) {
    Fight *fight = near_and_far((Drill){.shoots = true});
    Pilot *behind = &fight->pilots[1];
    fight->pilots[0].parries = true;
    behind->held = HOLD_LEFT;
    fight_start(fight);
    FIGHT_UNTIL(fight, behind->deeds[0][DEED_DEFLECT] > 0)
    const OwnShot *returned = &frame_of(behind)->avatars[0].shots[0];
    assert_true(returned->deflected && returned->ticks_left > 0 && returned->velocity.x > 0);
    fight_run(fight, 90);
    assert_int_equal(behind->deeds[0][DEED_DEFLECT], 2);
    assert_int_equal(behind->deeds[0][DEED_SHOT_STRIKE], 2);
    assert_int_equal(tally_of(fight, 0)->damage_dealt, 2 * world_of(fight)->content->player.deflection.damage);
    assert_int_equal(tally_of(fight, 1)->damage_taken, 0);
    end_with_nobody_misled(fight);
}

TEST(a_shot_in_flight_when_its_target_dies_kills_nothing_twice) {
    int struck = 0;
    int shots = 0;
    for (int delay = 0; delay < 40; delay += 3, shots++) {
        Fight *fight = near_and_far((Drill){.health = 1});
        fight_start(fight);
        fight->pilots[0].press = PRESS_SHOOT;
        fight_run(fight, delay);
        fight->pilots[1].press = PRESS_SHOOT;
        fight_run(fight, 90);
        assert_int_equal(world_of(fight)->run.state, RUN_VICTORY);
        assert_int_equal(fight->pilots[0].cues[CUE_DEATH], 1);
        assert_int_equal(fight->pilots[1].cues[CUE_DEATH], 1);
        struck += fight->pilots[1].deeds[1][DEED_SHOT_STRIKE];
        end_with_nobody_misled(fight);
    }
    assert_in_range(struck, 1, shots - 1);
}

TEST(an_enemy_shot_flies_on_when_the_player_in_its_way_is_downed) {
    Fight *fight = near_and_far((Drill){.shoots = true, .damage = 1000});
    fight->pilots[1].held = HOLD_LEFT;
    fight->pilots[1].parries = true;
    fight_run_to(fight, fight_start(fight) + 130);
    assert_int_equal(tally_of(fight, 0)->downs, 1);
    assert_int_equal(tally_of(fight, 1)->parries, 2);
    end_with_nobody_misled(fight);
}

/* The far player's revive would finish `margin` ticks before the blow that downs them. */
static void race_revive_against_defeat(int margin, RunState expected) {
    Fight *fight = near_and_far((Drill){.damage = 1000});
    Pilot *reviver = &fight->pilots[1];
    reviver->parries = true;
    Tick blow = fight_start(fight) + DRILL_ACTION_TICKS;
    fight_run_to(fight, blow - DRILL_WIND_UP);
    reviver->parries = false;
    reviver->held = HOLD_GUARD;
    reviver->held_from = blow - margin - world_of(fight)->content->player.revive.ticks + 1;
    fight_run_to(fight, blow + 90);
    assert_int_equal(tally_of(fight, 1)->downs, 1);
    assert_int_equal(world_of(fight)->run.state, expected);
    assert_int_equal(frame_of(reviver)->run, expected);
    assert_int_equal(player_is_standing(frame_of(&fight->pilots[0])->own), expected == RUN_FIGHTING);
    end_with_nobody_misled(fight);
}

TEST(a_revive_racing_defeat_is_decided_by_the_tick_that_was_seen) {
    race_revive_against_defeat(1, RUN_FIGHTING);
    race_revive_against_defeat(0, RUN_DEFEAT);
}

/* The second player waits at the loading screen. */
static Fight *with_a_latecomer(Drill drill) {
    Fight *fight = fight_create(drill);
    fight_add(fight, (LocalPlayer){0})->parries = true;
    fight_add(fight, (LocalPlayer){.faults = lag_of(350), .loads_art = true})->parries = true;
    fight_start(fight);
    return fight;
}

/* Its first frame must show the record that the boss is in now. */
static void let_the_latecomer_in(Fight *fight) {
    Pilot *late = &fight->pilots[1];
    RecordId under_way = world_boss(world_of(fight))->latest.id;
    client_art_loaded(late->client);
    FIGHT_UNTIL(fight, frame_of(late))
    const Record *seen = timeline_find(frame_of(late)->timeline, under_way);
    assert_true(seen && record_holds(seen, frame_of(late)->tick));
    FIGHT_UNTIL(fight, frame_of(late)->boss.enemy)
    assert_int_equal(frame_of(late)->boss.phase, world_boss(world_of(fight))->phase);
    for (int tick = 0; tick < 2 * DRILL_ACTION_TICKS; tick++) {
        assert_sees_the_enemies(fight, late);
        fight_run(fight, 1);
    }
    assert_true(tally_of(fight, 1)->parries > 0);
    assert_int_equal(tally_of(fight, 1)->damage_taken, 0);
    end_with_nobody_misled(fight);
}

TEST(a_latecomer_sees_a_wind_up_that_is_under_way) { let_the_latecomer_in(with_a_latecomer((Drill){0})); }

TEST(a_latecomer_sees_a_stun_that_is_under_way) {
    Fight *fight = with_a_latecomer((Drill){.posture = 100});
    FIGHT_UNTIL(fight, world_boss(world_of(fight))->latest.kind == RECORD_STUN)
    let_the_latecomer_in(fight);
}

TEST(a_latecomer_sees_a_phase_change_that_is_under_way) {
    Fight *fight = with_a_latecomer((Drill){.health = 2, .second_phase = true});
    fight->pilots[0].press = PRESS_SHOOT;
    FIGHT_UNTIL(fight, world_boss(world_of(fight))->phase == 1)
    let_the_latecomer_in(fight);
}

TEST(at_10_and_350_ms_in_one_room_neither_is_worse_off) {
    enum { BLOWS = 12 };
    Fight *fight = near_and_far((Drill){0});
    fight->pilots[0].parries = fight->pilots[1].parries = true;
    fight_run_to(fight, fight_start(fight) + BLOWS * DRILL_ACTION_TICKS - 100);
    for (int seat = 0; seat < 2; seat++) {
        assert_int_equal(client_stats(fight->pilots[seat].client)->parries_tried, BLOWS);
        assert_int_equal(client_stats(fight->pilots[seat].client)->parries_won, BLOWS);
    }
    /* Nor is the near player's screen held back. */
    assert_in_range(world_of(fight)->tick - frame_of(&fight->pilots[0])->tick, 1, 6);
    end_with_nobody_misled(fight);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_players_parrying_one_blow_both_succeed_and_stun_once),
        cmocka_unit_test(a_deflection_is_seen_by_teammates_and_spares_those_behind),
        cmocka_unit_test(a_shot_in_flight_when_its_target_dies_kills_nothing_twice),
        cmocka_unit_test(an_enemy_shot_flies_on_when_the_player_in_its_way_is_downed),
        cmocka_unit_test(a_revive_racing_defeat_is_decided_by_the_tick_that_was_seen),
        cmocka_unit_test(a_latecomer_sees_a_wind_up_that_is_under_way),
        cmocka_unit_test(a_latecomer_sees_a_stun_that_is_under_way),
        cmocka_unit_test(a_latecomer_sees_a_phase_change_that_is_under_way),
        cmocka_unit_test(at_10_and_350_ms_in_one_room_neither_is_worse_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
