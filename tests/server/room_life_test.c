/* A room between and around its fights: choosing levels, kicking, chat and spectators. */
#include "support/fight.h"

static const char *level_of(const Client *client) {
    return client_frame(client) ? client_frame(client)->content->level.id.text : "";
}

static Fight *pair(void) {
    Fight *fight = fight_create((Drill){0});
    fight_add(fight, (LocalPlayer){.name = "Ada", .faults = lag_of(20)});
    fight_add(fight,
              (LocalPlayer){.name = "Bo", .faults = {300 * MICROS_PER_MILLI, 30 * MICROS_PER_MILLI, .loss = 0.05F}});
    return fight;
}

static void pass(Fight *fight, int seconds) { local_advance(fight->local, seconds * MICROS_PER_SECOND); }

TEST(the_leader_moves_the_room_to_another_level_and_it_starts_once_all_have_loaded) {
    Fight *fight = pair();
    fight_start(fight);
    Tick before = world_of(fight)->tick;
    client_choose_level(fight->pilots[0].client, (LevelChoice){{"forgemaster"}, DIFFICULTY_BRUTAL, true});
    pass(fight, 4);
    for (int seat = 0; seat < 2; seat++) {
        const Frame *frame = frame_of(&fight->pilots[seat]);
        assert_string_equal(level_of(fight->pilots[seat].client), "forgemaster");
        assert_int_equal(frame->run, RUN_FIGHTING);
        assert_int_equal(frame->own->difficulty, DIFFICULTY_BRUTAL);
        assert_true(frame->tick > before);
        assert_int_equal(client_stats(fight->pilots[seat].client)->reconnects, 0);
        assert_never_misled(&fight->pilots[seat]);
    }
    fight_destroy(fight);
}

TEST(a_leader_who_keeps_changing_their_mind_loses_nobody) {
    Fight *fight = pair();
    fight_start(fight);
    for (int change = 0; change < 30; change++) {
        LevelChoice choice = {change % 3 ? (Name){"forgemaster"} : (Name){"drill"}, DIFFICULTY_STORY, false};
        client_choose_level(fight->pilots[0].client, choice);
        local_advance(fight->local, (100 + 17 * change) * MICROS_PER_MILLI);
    }
    pass(fight, 3);
    assert_int_equal(client_status(fight->pilots[1].client)->state, CLIENT_PLAYING);
    assert_string_equal(level_of(fight->pilots[1].client), "forgemaster");
    assert_int_equal(frame_of(&fight->pilots[1])->run, RUN_WAITING);
    fight_destroy(fight);
}

TEST(only_the_leader_is_heeded_and_an_unknown_level_is_explained) {
    Fight *fight = pair();
    fight_start(fight);
    client_choose_level(fight->pilots[1].client, (LevelChoice){{"forgemaster"}});
    client_kick(fight->pilots[1].client, 0);
    client_choose_level(fight->pilots[0].client, (LevelChoice){{"nowhere"}});
    pass(fight, 2);
    assert_string_equal(level_of(fight->pilots[0].client), "drill");
    assert_int_equal(client_status(fight->pilots[0].client)->state, CLIENT_PLAYING);
    assert_string_equal(client_talk(fight->pilots[0].client)->lines[0].text,
                        disconnect_explain(DISCONNECT_NO_SUCH_LEVEL, 0).text);
    fight_destroy(fight);
}

TEST(a_kicked_player_is_told_so_and_cannot_come_back) {
    Fight *fight = pair();
    fight_start(fight);
    client_kick(fight->pilots[0].client, 1);
    pass(fight, 2);
    assert_int_equal(client_status(fight->pilots[1].client)->reason, DISCONNECT_KICKED);
    assert_false(frame_of(&fight->pilots[0])->avatars[1].seated);
    Client *again = local_add_player(fight->local, &(LocalPlayer){.name = "Bo"});
    Client *other = local_add_player(fight->local, &(LocalPlayer){.name = "Cy"});
    pass(fight, 2);
    assert_int_equal(client_status(again)->reason, DISCONNECT_KICKED);
    assert_int_equal(client_status(other)->state, CLIENT_PLAYING);
    fight_destroy(fight);
}

TEST(the_servers_levels_are_listed_in_campaign_order) {
    Fight *fight = pair();
    fight_start(fight);
    client_ask_for_levels(fight->pilots[1].client);
    pass(fight, 2);
    const RoomTalk *talk = client_talk(fight->pilots[1].client);
    assert_int_equal(talk->level_count, fight->catalog.level_count - fight->catalog.gauntlet.arenas.level_count);
    assert_string_equal(talk->levels[talk->level_count - 2].id.text, "drill");
    assert_string_equal(talk->levels[talk->level_count - 1].id.text, GAUNTLET_LEVEL);
    fight_destroy(fight);
}

TEST(chat_reaches_everyone_as_plain_text_and_a_flood_is_refused_aloud) {
    Fight *fight = pair();
    fight_start(fight);
    client_say(fight->pilots[0].client, "%s \033[2J \xe4\xbd\xa0\xe5\xa5\xbd\n");
    client_ping(fight->pilots[0].client);
    for (int line = 0; line < 10; line++) { client_say(fight->pilots[0].client, "again"); }
    pass(fight, 2);
    const RoomTalk *heard = client_talk(fight->pilots[1].client);
    assert_int_equal(heard->line_count, 5);
    assert_string_equal(heard->lines[0].name, "Ada");
    assert_string_equal(heard->lines[0].text, "%s ?[2J \xe4\xbd\xa0\xe5\xa5\xbd?");
    assert_int_equal(heard->lines[1].kind, CHAT_PINGED);
    assert_float_equal(heard->lines[1].at.x, frame_of(&fight->pilots[0])->own->position.x, 0.01F);
    assert_int_equal(client_talk(fight->pilots[0].client)->lines[5].kind, CHAT_NOTICE);
    fight_destroy(fight);
}

TEST(a_player_takes_a_new_name_in_the_lobby_but_not_in_a_run) {
    Fight *fight = pair();
    pass(fight, 2);
    client_rename(fight->pilots[0].client, "  ");
    client_rename(fight->pilots[0].client, "  %s Eve ");
    pass(fight, 2);
    const Client *other = fight->pilots[1].client;
    assert_string_equal(client_frame(other)->avatars[0].name, "%s Eve");
    assert_int_equal(client_talk(other)->line_count, 1);
    assert_int_equal(client_talk(other)->lines[0].kind, CHAT_NOTICE);
    assert_non_null(strstr(client_talk(other)->lines[0].text, "is now %s Eve"));

    fight_start(fight);
    client_rename(fight->pilots[0].client, "Mallory");
    pass(fight, 2);
    assert_string_equal(client_frame(other)->avatars[0].name, "%s Eve");
    fight_destroy(fight);
}

TEST(a_spectator_takes_no_seat_and_sees_each_parry_meet_its_blow) {
    Fight *fight = pair();
    fight->pilots[0].parries = fight->pilots[1].parries = true;
    Tick strike = fight_start(fight);
    Client *spectator = local_add_player(fight->local, &(LocalPlayer){.faults = lag_of(100), .spectates = true});
    FIGHT_UNTIL(fight, client_frame(spectator) && client_frame(spectator)->avatars[1].move == MOVE_FREE)
    assert_int_equal(frame_of(&fight->pilots[0])->spectators, 1);
    assert_false(world_of(fight)->seats[2].taken);

    uint64_t cursor = 0;
    for (int seat = 0; seat < 2; seat++) {
        const Frame *frame = client_frame(spectator);
        assert_true(frame->spectating && frame->seat == seat);
        const Cue *cue = NULL;
        FIGHT_UNTIL(fight, (cue = frame_next_cue(frame, &cursor)) && cue->kind == CUE_DEED && cue->seat == seat &&
                               cue->deed.kind == DEED_PARRY && frame->tick > strike - DRILL_WIND_UP / 2)
        assert_in_range(frame->tick, strike, strike + 8);
        strike += DRILL_ACTION_TICKS;
        client_follow_next(spectator, 1);
    }

    local_remove_player(fight->local, fight->pilots[0].client);
    local_remove_player(fight->local, fight->pilots[1].client);
    pass(fight, 2);
    assert_int_equal(client_status(spectator)->state, CLIENT_CLOSED);
    fight_destroy(fight);
}

TEST(the_busiest_fight_loses_neither_a_spectator_nor_a_player_who_lags) {
    Fight *fight = fight_create((Drill){.crowded = true});
    fight_add(fight, (LocalPlayer){.faults = lag_of(400)});
    fight_start(fight);
    Client *spectator = local_add_player(fight->local, &(LocalPlayer){.spectates = true});
    pass(fight, 20);
    assert_int_equal(client_stats(fight->pilots[0].client)->reconnects, 0);
    assert_true(world_of(fight)->timeline.count > TIMELINE_CAPACITY / 2);
    assert_int_equal(client_status(spectator)->state, CLIENT_PLAYING);
    assert_int_equal(client_status(fight->pilots[0].client)->state, CLIENT_PLAYING);
    EnemyPoses seen;
    const Frame *frame = client_frame(spectator);
    enemy_poses_at(frame->content, frame->timeline, frame->tick, &seen);
    assert_int_equal(seen.count, LEVEL_ENEMIES_MAX);
    fight_destroy(fight);
}

TEST(a_waiting_party_sees_each_others_round_trips) {
    Catalog catalog = test_catalog(NULL);
    Local *local = local_create(&(LocalConfig){.catalog = &catalog, .level = {"forgemaster"}});
    Client *near = local_add_player(local, &(LocalPlayer){0});
    local_add_player(local, &(LocalPlayer){.faults.round_trip = 200 * MICROS_PER_MILLI});
    local_advance(local, 6 * MICROS_PER_SECOND);
    assert_int_equal(client_frame(near)->run, RUN_WAITING);
    assert_in_range(client_frame(near)->avatars[0].ping_millis, 0, 35);
    assert_in_range(client_frame(near)->avatars[1].ping_millis, 165, 235);
    local_destroy(local);
    catalog_free(&catalog);
}

TEST(only_the_leader_starts_the_run) {
    Fight *fight = pair();
    pass(fight, 2);
    for (int seat = 1; seat >= 0; seat--) {
        client_start_run(fight->pilots[seat].client);
        pass(fight, 2);
        assert_int_equal(world_of(fight)->run.state, seat == 0 ? RUN_FIGHTING : RUN_WAITING);
    }
    fight_destroy(fight);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_leader_moves_the_room_to_another_level_and_it_starts_once_all_have_loaded),
        cmocka_unit_test(a_leader_who_keeps_changing_their_mind_loses_nobody),
        cmocka_unit_test(only_the_leader_is_heeded_and_an_unknown_level_is_explained),
        cmocka_unit_test(a_kicked_player_is_told_so_and_cannot_come_back),
        cmocka_unit_test(the_servers_levels_are_listed_in_campaign_order),
        cmocka_unit_test(chat_reaches_everyone_as_plain_text_and_a_flood_is_refused_aloud),
        cmocka_unit_test(a_player_takes_a_new_name_in_the_lobby_but_not_in_a_run),
        cmocka_unit_test(a_spectator_takes_no_seat_and_sees_each_parry_meet_its_blow),
        cmocka_unit_test(the_busiest_fight_loses_neither_a_spectator_nor_a_player_who_lags),
        cmocka_unit_test(a_waiting_party_sees_each_others_round_trips),
        cmocka_unit_test(only_the_leader_starts_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
