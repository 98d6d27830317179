/* Clocks, links and machines that misbehave. */
#include "support/fight.h"

enum { BLOWS = 20 };

static void parry_every_blow_and_hear_it_once(Fight *fight) {
    for (int seat = 0; seat < fight->count; seat++) { fight->pilots[seat].parries = true; }
    fight_run_to(fight, fight_start(fight) + BLOWS * DRILL_ACTION_TICKS - DRILL_WIND_UP - 1);
    for (const Pilot *pilot = fight->pilots; pilot < fight->pilots + fight->count; pilot++) {
        assert_never_misled(pilot);
        assert_int_equal(world_of(fight)->run.result.tallies[frame_of(pilot)->seat].parries, BLOWS);
        assert_int_equal(pilot->cues[CUE_ACTION], BLOWS);
        assert_int_equal(pilot->cues[CUE_HIT], BLOWS);
        for (int seat = 0; seat < fight->count; seat++) { assert_int_equal(pilot->deeds[seat][DEED_PARRY], BLOWS); }
    }
    fight_destroy(fight);
}

TEST(a_client_clock_1_percent_fast_or_slow_changes_nothing) {
    Fight *fight = fight_create((Drill){0});
    fight_add(fight, (LocalPlayer){.faults = lag_of(400), .clock_error = 0.01F});
    fight_add(fight, (LocalPlayer){.faults = lag_of(400), .clock_error = -0.01F});
    parry_every_blow_and_hear_it_once(fight);
}

TEST(reordered_duplicated_and_lost_packets_change_nothing) {
    Faults faults = {200 * MICROS_PER_MILLI, 45 * MICROS_PER_MILLI, .loss = 0.05F, .duplicates = 0.5F};
    Fight *fight = fight_create((Drill){0});
    fight_add(fight, (LocalPlayer){.faults = faults});
    fight_add(fight, (LocalPlayer){.faults = faults});
    parry_every_blow_and_hear_it_once(fight);
}

TEST(counters_that_wrap_change_nothing) {
    Fight *fight = fight_create((Drill){0});
    fight_add(fight, (LocalPlayer){.faults = lag_of(10), .loads_art = true});
    fight_add(fight, (LocalPlayer){.faults = lag_of(350), .loads_art = true});
    /* Nobody has been told the world yet, so it can be aged by two years. */
    World *world = (World *)world_of(fight);
    world->tick = (INT64_C(1) << 32) - 1000;
    world->last_id = UINT32_MAX - 10;
    world->journal.count = (INT64_C(1) << 32) - 15;
    client_art_loaded(fight->pilots[0].client);
    client_art_loaded(fight->pilots[1].client);
    parry_every_blow_and_hear_it_once(fight);
}

static void assert_parries_the_next_blow(Fight *fight, const Pilot *pilot) {
    FIGHT_UNTIL(fight, world_boss(world_of(fight))->free_at == world_of(fight)->tick + DRILL_ACTION_TICKS)
    int64_t mispredicted = client_stats(pilot->client)->ticks_mispredicted;
    const Tally *tally = &world_of(fight)->run.result.tallies[0];
    Tally before = *tally;
    fight_run(fight, DRILL_ACTION_TICKS);
    assert_int_equal(tally->parries, before.parries + 1);
    assert_int_equal(tally->damage_taken, before.damage_taken);
    assert_int_equal(client_stats(pilot->client)->ticks_mispredicted, mispredicted);
    assert_int_equal(frame_of(pilot)->own->health, world_of(fight)->seats[0].state.health);
    assert_sees_the_enemies(fight, pilot);
}

TEST(a_client_frozen_for_seconds_takes_the_blow_and_recovers) {
    static const int SECONDS[] = {2, 5, 20};
    for (size_t index = 0; index < COUNT_OF(SECONDS); index++) {
        Fight *fight = fight_create((Drill){.damage = 10});
        Pilot *pilot = fight_add(fight, (LocalPlayer){.faults = lag_of(200)});
        pilot->parries = true;
        fight_run_to(fight, fight_start(fight) - 30);
        local_freeze(fight->local, pilot->client, SECONDS[index] * MICROS_PER_SECOND);
        fight_run(fight, (SECONDS[index] + 4) * TICKS_PER_SECOND);
        assert_int_equal(world_of(fight)->run.result.tallies[0].damage_taken, 10);
        assert_parries_the_next_blow(fight, pilot);
        assert_true(client_stats(pilot->client)->ticks_compared > DRILL_ACTION_TICKS);
        assert_int_equal(client_stats(pilot->client)->ticks_diverged, 0);
        bool is_given_up = SECONDS[index] * MICROS_PER_SECOND > LINK_SILENCE_MAX;
        assert_int_equal(client_stats(pilot->client)->reconnects, is_given_up);
        /* The screen never showed that blow, and the counts must own up to it. */
        if (!is_given_up) { assert_int_equal(client_stats(pilot->client)->outcomes_mismatched, 1); }
        fight_destroy(fight);
    }
}

TEST(a_dropped_client_says_so_and_regains_its_seat) {
    Fight *fight = fight_create((Drill){.damage = 10});
    Pilot *pilot = fight_add(fight, (LocalPlayer){.faults = lag_of(100)});
    const Pilot *mate = fight_add(fight, (LocalPlayer){0});
    fight_run_to(fight, fight_start(fight) + 30);
    pilot->parries = true;
    local_set_faults(fight->local, pilot->client, (Faults){.loss = 1});
    fight_run(fight, 30);
    assert_true(frame_of(pilot)->link.frozen);
    FIGHT_UNTIL(fight, !frame_of(mate)->avatars[0].connected)
    assert_int_equal(client_status(pilot->client)->state, CLIENT_REJOINING);

    local_set_faults(fight->local, pilot->client, lag_of(100));
    FIGHT_UNTIL(fight, client_status(pilot->client)->state == CLIENT_PLAYING)
    FIGHT_UNTIL(fight, player_is_standing(frame_of(pilot)->own))
    assert_int_equal(client_stats(pilot->client)->reconnects, 1);
    assert_int_equal(frame_of(pilot)->seat, 0);
    assert_int_equal(frame_of(pilot)->own->health, frame_of(pilot)->content->player.health - 10);
    fight_run(fight, 60);
    assert_parries_the_next_blow(fight, pilot);
    fight_destroy(fight);
}

TEST(the_clock_follows_a_change_of_route_within_two_seconds) {
    Fight *fight = fight_create((Drill){0});
    const Pilot *pilot = fight_add(fight, (LocalPlayer){0});
    fight_start(fight);
    static const int ROUTES[] = {560, 0};
    for (size_t index = 0; index < COUNT_OF(ROUTES); index++) {
        local_set_faults(fight->local, pilot->client, lag_of(ROUTES[index]));
        fight_run(fight, 2 * TICKS_PER_SECOND);
        Tick one_way = ticks_in(ROUTES[index] * MICROS_PER_MILLI / 2);
        assert_in_range(world_of(fight)->tick - frame_of(pilot)->tick, one_way + 2, one_way + 8);
        fight_run(fight, 3 * TICKS_PER_SECOND);
        assert_in_range(frame_of(pilot)->link.round_trip_millis, ROUTES[index], ROUTES[index] + 40);
        assert_int_equal(frame_of(pilot)->link.poor, ROUTES[index] > 500);
    }
    fight_destroy(fight);
}

/* A blackout of 1.5 s that begins `lead` ticks before the first blow. */
static Fight *black_out_before_the_blow(Tick lead) {
    Fight *fight = fight_create((Drill){0});
    Pilot *pilot = fight_add(fight, (LocalPlayer){0});
    pilot->parries = true;
    fight_run_to(fight, fight_start(fight) - lead);
    local_set_faults(fight->local, pilot->client, (Faults){.loss = 1});
    fight_run(fight, 90);
    local_set_faults(fight->local, pilot->client, lag_of(0));
    fight_run(fight, 130);
    return fight;
}

TEST(a_parry_lost_in_a_blackout_counts_as_overruled_and_is_not_told_twice) {
    Fight *fight = black_out_before_the_blow(2);
    const ClientStats *stats = client_stats(fight->pilots[0].client);
    assert_int_equal(stats->defences_shown, 1);
    assert_int_equal(stats->defences_overruled, 1);
    assert_int_equal(stats->parries_tried, 1);
    assert_int_equal(stats->parries_won, 0);
    assert_int_equal(fight->pilots[0].deeds[0][DEED_PARRY], 1);
    assert_int_equal(fight->pilots[0].cues[CUE_HIT], 1);
    fight_destroy(fight);
}

TEST(a_wind_up_whose_middle_is_jumped_over_counts_as_cut) {
    Fight *fight = black_out_before_the_blow(110);
    assert_int_equal(client_stats(fight->pilots[0].client)->windups_cut, 1);
    fight_destroy(fight);
}

TEST(a_wind_up_that_is_announced_late_counts_as_cut) {
    Fight *fight = fight_create((Drill){0});
    const Pilot *pilot = fight_add(fight, (LocalPlayer){0});
    fight_run_to(fight, fight_start(fight) + DRILL_ACTION_TICKS - DRILL_WIND_UP - 2);
    local_set_faults(fight->local, pilot->client, (Faults){.loss = 1});
    fight_run(fight, 14);
    local_set_faults(fight->local, pilot->client, lag_of(0));
    fight_run(fight, 30);
    assert_int_equal(client_stats(pilot->client)->windups_shown, 2);
    assert_int_equal(client_stats(pilot->client)->windups_cut, 1);
    fight_destroy(fight);
}

TEST(a_dodge_in_the_last_moment_of_a_run_is_counted) {
    Fight *fight = fight_create((Drill){.health = 1});
    Pilot *pilot = fight_add(fight, (LocalPlayer){.faults = lag_of(100)});
    Tick blow = fight_start(fight);
    pilot->held = PRESS_DASH_RIGHT;
    pilot->held_from = blow - 2;
    FIGHT_UNTIL(fight, pilot->deeds[0][DEED_DODGE] > 0)
    FIGHT_UNTIL(fight, frame_of(pilot)->run == RUN_VICTORY)
    fight_run(fight, TICKS_PER_SECOND);
    assert_int_equal(client_stats(pilot->client)->defences_shown, 1);
    fight_destroy(fight);
}

static Command guard_from(void *context, const Frame *frame, Micros due) {
    (void)frame;
    return due >= *(const Micros *)context ? HOLD_GUARD : 0;
}

TEST(a_press_shows_within_one_tick_plus_one_frame_at_any_latency) {
    const Micros frame_span = MICROS_PER_SECOND / 144;
    const Micros longest_tick = micros_of(1) * 100 / 95; /* While the clock corrects its drift. */
    for (int millis = 0; millis <= 400; millis += 100) {
        Micros pressed_at = INT64_MAX;
        Fight *fight = fight_create((Drill){0});
        Faults faults = {millis * MICROS_PER_MILLI, 20 * MICROS_PER_MILLI, .loss = 0.05F};
        const Pilot *pilot = fight_add(fight, (LocalPlayer){.controls = {guard_from, &pressed_at}, .faults = faults});
        fight_run(fight, 3 * TICKS_PER_SECOND);
        for (int press = 0; press < 100; press++) {
            assert_int_equal(frame_of(pilot)->avatars[0].move, MOVE_FREE);
            pressed_at = local_now(fight->local) + 1 + press * frame_span / 100;
            while (frame_of(pilot)->avatars[0].move != MOVE_GUARD) {
                local_advance(fight->local, frame_span);
                assert_true(local_now(fight->local) - pressed_at <= longest_tick + frame_span);
            }
            pressed_at = INT64_MAX;
            local_advance(fight->local, 7 * frame_span + press * 97);
        }
        fight_destroy(fight);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_clock_1_percent_fast_or_slow_changes_nothing),
        cmocka_unit_test(reordered_duplicated_and_lost_packets_change_nothing),
        cmocka_unit_test(counters_that_wrap_change_nothing),
        cmocka_unit_test(a_client_frozen_for_seconds_takes_the_blow_and_recovers),
        cmocka_unit_test(a_dropped_client_says_so_and_regains_its_seat),
        cmocka_unit_test(the_clock_follows_a_change_of_route_within_two_seconds),
        cmocka_unit_test(a_parry_lost_in_a_blackout_counts_as_overruled_and_is_not_told_twice),
        cmocka_unit_test(a_wind_up_whose_middle_is_jumped_over_counts_as_cut),
        cmocka_unit_test(a_wind_up_that_is_announced_late_counts_as_cut),
        cmocka_unit_test(a_dodge_in_the_last_moment_of_a_run_is_counted),
        cmocka_unit_test(a_press_shows_within_one_tick_plus_one_frame_at_any_latency),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
