/* A player who is down, far from a teammate who does nothing. */
#include "server/idle_timeout.h"
#include "support/fight.h"

/* The leader stays at the start of a stage, and the other hops on until downed. */
static Fight *strand(void) {
    Fight *fight = fight_create((Drill){0});
    fight_add(fight, (LocalPlayer){.faults = lag_of(100)});
    Pilot *walker = fight_add(fight, (LocalPlayer){.faults = lag_of(200)});
    fight_run(fight, TICKS_PER_SECOND);
    client_choose_level(fight->pilots[0].client, (LevelChoice){{"stage-2"}, DIFFICULTY_BRUTAL, true});
    local_advance(fight->local, 3 * MICROS_PER_SECOND);
    walker->held = HOLD_RIGHT | HOLD_JUMP;
    for (int hops = 0; !world_of(fight)->seats[1].body; hops++) {
        assert_true(hops < 200);
        walker->press = PRESS_JUMP;
        fight_run(fight, 40);
    }
    return fight;
}

TEST(an_idle_leader_cannot_keep_a_downed_player_waiting) {
    Fight *fight = strand();
    const Pilot *waiter = &fight->pilots[1];
    fight->pilots[0].held = HOLD_GUARD;
    fight_run(fight, IDLE_TIMEOUT_TICKS - TICKS_PER_SECOND);
    assert_int_equal(world_of(fight)->run.state, RUN_FIGHTING);
    fight_run(fight, 3 * TICKS_PER_SECOND);
    assert_int_equal(frame_of(waiter)->run, RUN_DEFEAT);
    assert_contains(client_talk(waiter->client)->lines[0].text, "this attempt is over");

    client_start_run(waiter->client);
    fight_run(fight, 2 * TICKS_PER_SECOND);
    for (int seat = 0; seat < 2; seat++) {
        assert_int_equal(frame_of(&fight->pilots[seat])->run, RUN_FIGHTING);
        assert_true(player_is_standing(frame_of(&fight->pilots[seat])->own));
    }
    fight_destroy(fight);
}

TEST(a_teammate_who_is_still_trying_has_all_the_time_they_need) {
    Fight *fight = strand();
    for (int press = 0; press < 3; press++) {
        fight_run(fight, IDLE_TIMEOUT_TICKS * 2 / 3);
        fight->pilots[0].press = PRESS_JUMP;
    }
    assert_int_equal(world_of(fight)->run.state, RUN_FIGHTING);
    assert_int_equal(frame_of(&fight->pilots[0])->leader, 0);
    fight_destroy(fight);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_idle_leader_cannot_keep_a_downed_player_waiting),
        cmocka_unit_test(a_teammate_who_is_still_trying_has_all_the_time_they_need),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
