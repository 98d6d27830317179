/* A leader who does nothing in the lobby, or on the victory or defeat screen. */
#include "server/leader.h"
#include "support/fight.h"
#include "support/room_bench.h"

static Fight *finish(RunState result, int people) {
    Fight *fight = fight_create(result == RUN_VICTORY ? (Drill){.health = 1} : (Drill){.damage = 10000});
    for (int seat = 0; seat < people; seat++) { fight_add(fight, (LocalPlayer){.faults = lag_of(100)}); }
    if (result != RUN_WAITING) { fight_start(fight); }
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

static const RunState PAUSES[] = {RUN_WAITING, RUN_VICTORY, RUN_DEFEAT};

TEST(anyone_can_start_while_the_leader_is_away_and_until_their_first_move) {
    for (size_t pause = 0; pause < COUNT_OF(PAUSES); pause++) {
        Fight *fight = finish(PAUSES[pause], 3);
        const Client *other = fight->pilots[2].client;
        fight_run(fight, LEADER_AWAY_TICKS - 2 * TICKS_PER_SECOND);
        assert_false(client_may_start(other) || starts(fight, 2));
        fight_run(fight, 3 * TICKS_PER_SECOND);
        assert_contains(client_talk(other)->lines[0].text, "anyone can start");
        assert_true(client_may_start(other) && starts(fight, 2));
        fight->pilots[0].press = PRESS_JUMP;
        fight_run(fight, TICKS_PER_SECOND);
        assert_false(client_may_start(other));
        fight_destroy(fight);
    }
}

TEST(a_leader_who_talks_with_friends_for_minutes_can_still_start) {
    for (size_t pause = 0; pause < COUNT_OF(PAUSES); pause++) {
        Fight *fight = finish(PAUSES[pause], 3);
        fight_run(fight, 5 * LEADER_AWAY_TICKS / 2);
        assert_int_equal(leader_of(fight), 0);
        assert_int_equal(client_talk(fight->pilots[0].client)->line_count, 1);
        assert_true(starts(fight, 0));
        fight_destroy(fight);
    }
}

TEST(the_others_may_choose_a_level_but_not_take_the_room_and_chat_ends_it) {
    Fight *fight = finish(RUN_DEFEAT, 2);
    Client *other = fight->pilots[1].client;
    fight_run(fight, LEADER_AWAY_TICKS + TICKS_PER_SECOND);
    client_kick(other, 0);
    client_set_open(other, false);
    client_choose_level(other, (LevelChoice){{"drill"}, DIFFICULTY_BRUTAL, false});
    fight_run(fight, TICKS_PER_SECOND);
    assert_int_equal(world_of(fight)->difficulty, DIFFICULTY_BRUTAL);
    assert_true(client_status(other)->is_open);
    client_say(fight->pilots[0].client, "back");
    fight_run(fight, TICKS_PER_SECOND);
    assert_false(starts(fight, 1));
    assert_true(starts(fight, 0));
    fight_destroy(fight);
}

TEST(an_unattended_game_that_quick_match_puts_with_an_idle_leader_gets_its_fight) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 1});
    const World *world =
        server_world(bench->server, visitor_code(room_bench_join(bench, 1, (JoinRequest){JOIN_QUICK})));
    room_bench_join(bench, 2, (JoinRequest){JOIN_QUICK, .is_bot = true, .party = 1});
    room_bench_run(bench, LEADER_AWAY_TICKS - 2 * TICKS_PER_SECOND);
    assert_int_equal(world->run.state, RUN_WAITING);
    room_bench_pass(bench, 3);
    assert_int_equal(world->run.state, RUN_FIGHTING);
    room_bench_destroy(bench);
}

TEST(a_leader_who_chats_or_has_only_bots_for_company_is_not_away) {
    for (int people = 1; people <= 2; people++) {
        Fight *fight = finish(RUN_DEFEAT, people);
        local_add_player(fight->local, &(LocalPlayer){0});
        for (int wait = 0; wait < 2; wait++) {
            if (people == 2) { client_say(fight->pilots[0].client, "one moment"); }
            fight_run(fight, LEADER_AWAY_TICKS * 2 / 3);
        }
        assert_int_equal(leader_of(fight), 0);
        assert_int_equal(client_talk(fight->pilots[0].client)->line_count, people == 2 ? 2 : 0);
        fight_destroy(fight);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anyone_can_start_while_the_leader_is_away_and_until_their_first_move),
        cmocka_unit_test(a_leader_who_talks_with_friends_for_minutes_can_still_start),
        cmocka_unit_test(the_others_may_choose_a_level_but_not_take_the_room_and_chat_ends_it),
        cmocka_unit_test(an_unattended_game_that_quick_match_puts_with_an_idle_leader_gets_its_fight),
        cmocka_unit_test(a_leader_who_chats_or_has_only_bots_for_company_is_not_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
