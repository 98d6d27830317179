/* A leader who does nothing on the victory or defeat screen. */
#include "server/lead.h"
#include "support/fight.h"

static Fight *finish(RunState result, int people) {
    Fight *fight = fight_create(result == RUN_VICTORY ? (Drill){.health = 1} : (Drill){.damage = 10000});
    for (int seat = 0; seat < people; seat++) { fight_add(fight, (LocalPlayer){.faults = lag_of(100)}); }
    fight_start(fight);
    for (int shots = 0; world_of(fight)->run.state != result; shots++) {
        assert_true(shots < 100);
        fight->pilots[0].press = result == RUN_VICTORY ? PRESS_SHOOT : 0;
        fight_run(fight, 20);
    }
    return fight;
}

static int leader_of(const Fight *fight) { return frame_of(&fight->pilots[0])->leader; }

static bool starts(Fight *fight, int seat) {
    client_start_run(fight->pilots[seat].client);
    fight_run(fight, TICKS_PER_SECOND);
    return world_of(fight)->run.state == RUN_FIGHTING;
}

TEST(an_idle_leader_lends_the_lead_and_has_it_back_at_their_first_move) {
    static const RunState RESULTS[] = {RUN_VICTORY, RUN_DEFEAT};
    for (size_t result = 0; result < COUNT_OF(RESULTS); result++) {
        Fight *fight = finish(RESULTS[result], 2);
        fight_run(fight, LEAD_IDLE_TICKS - 2 * TICKS_PER_SECOND);
        assert_false(starts(fight, 1));
        fight_run(fight, 2 * TICKS_PER_SECOND);
        assert_contains(client_talk(fight->pilots[1].client)->lines[0].text, "leads for now");
        assert_true(starts(fight, 1));
        assert_int_equal(leader_of(fight), 1);
        fight->pilots[0].press = PRESS_JUMP;
        fight_run(fight, TICKS_PER_SECOND);
        assert_int_equal(leader_of(fight), 0);
        fight_destroy(fight);
    }
}

TEST(the_lead_goes_on_past_a_second_idler_and_chat_brings_it_back_to_the_first) {
    Fight *fight = finish(RUN_DEFEAT, 3);
    fight_run(fight, 2 * LEAD_IDLE_TICKS + TICKS_PER_SECOND);
    client_say(fight->pilots[1].client, "here");
    fight_run(fight, TICKS_PER_SECOND);
    assert_int_equal(leader_of(fight), 2);
    client_say(fight->pilots[0].client, "back");
    fight_run(fight, TICKS_PER_SECOND);
    assert_true(starts(fight, 0));
    fight_destroy(fight);
}

TEST(a_leader_who_chats_or_has_only_bots_for_company_keeps_the_lead) {
    for (int people = 1; people <= 2; people++) {
        Fight *fight = finish(RUN_DEFEAT, people);
        local_add_player(fight->local, &(LocalPlayer){0});
        for (int wait = 0; wait < 2; wait++) {
            if (people == 2) { client_say(fight->pilots[0].client, "one moment"); }
            fight_run(fight, LEAD_IDLE_TICKS * 2 / 3);
        }
        assert_int_equal(leader_of(fight), 0);
        assert_int_equal(client_talk(fight->pilots[0].client)->line_count, people == 2 ? 2 : 0);
        fight_destroy(fight);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_idle_leader_lends_the_lead_and_has_it_back_at_their_first_move),
        cmocka_unit_test(the_lead_goes_on_past_a_second_idler_and_chat_brings_it_back_to_the_first),
        cmocka_unit_test(a_leader_who_chats_or_has_only_bots_for_company_keeps_the_lead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
