/* The same invite gathers the same party, after a restart or once its room has closed. */
#include "core/random.h"
#include "server/room_codes.h"
#include "support/room_bench.h"
#include "support/venue.h"

#include <signal.h>
#include <string.h>

enum { PARTY = 3, PEST = 9 };

typedef struct {
    RoomBench *bench;
    Visitor *members[PARTY];
    JoinRequest invite;
} Party;

/* They have moved on from where they began, and kicked somebody. */
static Party gather_on(RoomBench *bench, bool open) {
    Party party = {bench};
    Visitor *leader = party.members[0] =
        room_bench_join(party.bench, 1, (JoinRequest){JOIN_QUICK, .level = {"drill"}, .password = "sesame"});
    party.invite = (JoinRequest){JOIN_BY_CODE, visitor_code(leader), .password = "sesame"};
    for (int seat = 1; seat < PARTY; seat++) {
        party.members[seat] = room_bench_join(party.bench, (uint8_t)(1 + seat), party.invite);
    }
    room_bench_join(party.bench, PEST, party.invite);
    client_kick(leader->client, PARTY);
    client_set_open(leader->client, open);
    client_choose_level(leader->client, (LevelChoice){{"cinder"}, DIFFICULTY_BRUTAL, false});
    room_bench_pass(party.bench, 1);
    return party;
}

static Party gather(ServerConfig config, bool open) { return gather_on(room_bench_create(config), open); }

static void assert_room_is_as_it_was(const Party *party, bool open) {
    RoomView room = room_bench_view(party->bench, party->invite.code);
    assert_string_equal(room.code.text, party->invite.code.text);
    assert_string_equal(room.content->level.id.text, "cinder");
    assert_int_equal(room.difficulty, DIFFICULTY_BRUTAL);
    assert_int_equal(room.open, open);
    assert_true(visitor_was_refused(room_bench_join(party->bench, PEST, party->invite), DISCONNECT_KICKED));
}

static void assert_party_is_back(const Party *party, bool open) {
    for (int seat = 0; seat < PARTY; seat++) {
        const Client *client = party->members[seat]->client;
        assert_true(visitors_play_together(party->members[0], party->members[seat]));
        assert_true(has_heard(client, "The server has restarted"));
        assert_int_equal(client_may_start(client), seat == 0);
        assert_int_equal(client_stats(client)->seats_lost, 1);
    }
    assert_room_is_as_it_was(party, open);
}

TEST(a_party_comes_back_by_itself_in_any_order_after_a_stop_or_a_crash) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        Random random = random_stream(seed, 1);
        bool crashes = seed & 1;
        bool open = seed & 2;
        Party party = gather((ServerConfig){.rooms_max = 2}, open);
        RoomBench *bench = party.bench;
        Visitor *spectator =
            room_bench_join(bench, 7, (JoinRequest){JOIN_BY_CODE, party.invite.code, .spectates = true});
        room_bench_stop_server(bench, crashes);
        room_bench_pass(bench, 7 + (int)random_below(&random, 90));
        assert_int_equal(visitor_status(party.members[1])->state, CLIENT_REJOINING);
        assert_contains(visitor_status(party.members[1])->why.text, crashes ? "connection was lost" : "restarting");
        room_bench_start_server(bench);
        for (int seat = 0; seat < PARTY; seat++) {
            party.members[seat]->stalled_until = bench->now + random_below(&random, 4000) * MICROS_PER_MILLI;
        }
        room_bench_pass(bench, 20);
        assert_party_is_back(&party, open);
        assert_true(visitors_play_together(party.members[0], spectator));
        assert_true(visitors_play_together(party.members[0], room_bench_join(bench, 8, party.invite)));
        room_bench_destroy(bench);
    }
}

TEST(a_friend_or_a_kicked_player_who_gets_there_first_does_not_decide_the_room) {
    for (int is_pest = 0; is_pest <= 1; is_pest++) {
        Party party = gather((ServerConfig){.rooms_max = 2}, true);
        room_bench_stop_server(party.bench, false);
        room_bench_start_server(party.bench);
        Visitor *early = room_bench_join(party.bench, is_pest ? PEST : 8, party.invite);
        assert_true(visitor_plays(early) && !visitor_status(early)->is_open);
        room_bench_pass(party.bench, 10);
        assert_party_is_back(&party, true);
        assert_true(is_pest ? visitor_was_refused(early, DISCONNECT_KICKED) : visitor_plays(early));
        room_bench_destroy(party.bench);
    }
}

TEST(quick_match_leaves_a_returning_party_its_seats_for_a_while) {
    Party party = gather((ServerConfig){.rooms_max = 8}, true);
    room_bench_stop_server(party.bench, false);
    room_bench_start_server(party.bench);
    party.members[1]->stalled_until = party.bench->now + 9 * MICROS_PER_SECOND;
    room_bench_pass(party.bench, 4);
    for (int stranger = 0; stranger < 2; stranger++) { room_bench_join(party.bench, 0, (JoinRequest){JOIN_QUICK}); }
    room_bench_pass(party.bench, 20);
    assert_party_is_back(&party, true);
    assert_true(visitors_play_together(party.members[0], room_bench_join(party.bench, 0, (JoinRequest){JOIN_QUICK})));
    room_bench_destroy(party.bench);
}

TEST(a_party_outwaits_a_long_drain_and_gives_up_on_a_server_that_stays_down) {
    Party party = gather((ServerConfig){.rooms_max = 2}, false);
    server_drain(party.bench->server, party.bench->now);
    room_bench_pass(party.bench, 200);
    room_bench_stop_server(party.bench, false);
    room_bench_start_server(party.bench);
    room_bench_pass(party.bench, 10);
    assert_party_is_back(&party, false);
    room_bench_stop_server(party.bench, false);
    room_bench_pass(party.bench, 130);
    assert_true(visitor_was_refused(party.members[0], DISCONNECT_SERVER_STOPPING));
    room_bench_destroy(party.bench);
}

TEST(a_party_comes_back_over_udp_to_a_server_with_a_password) {
    Party party = gather_on(room_bench_create_udp((ServerConfig){.rooms_max = 2, .password = "sesame"}), false);
    room_bench_stop_server(party.bench, false);
    room_bench_pass(party.bench, 20);
    room_bench_start_server(party.bench);
    room_bench_pass(party.bench, 10);
    assert_party_is_back(&party, false);
    room_bench_destroy(party.bench);
}

TEST(a_room_that_lapsed_opens_again_as_it_was) {
    for (int open = 0; open <= 1; open++) {
        Party party = gather((ServerConfig){.rooms_max = 2}, open);
        for (int seat = 0; seat < PARTY; seat++) { visitor_vanish(party.members[seat]); }
        room_bench_pass(party.bench, 140);
        assert_null(server_world(party.bench->server, party.invite.code));
        assert_true(has_heard(room_bench_join(party.bench, 2, party.invite)->client, "closed while it was empty"));
        assert_room_is_as_it_was(&party, open);
        room_bench_destroy(party.bench);
    }
}

TEST(a_game_hosted_again_keeps_its_invite_and_only_the_host_opens_it) {
    Party party = gather((ServerConfig){.rooms_max = 1, .strangers_need_code = true}, false);
    visitor_leave(party.members[0]);
    room_bench_stop_server(party.bench, false);
    room_bench_start_server(party.bench);
    room_bench_pass(party.bench, 4);
    assert_int_equal(server_counts(party.bench->server).rooms, 0);
    Visitor *host = room_bench_join(party.bench, 1, (JoinRequest){JOIN_QUICK, party.invite.code});
    room_bench_pass(party.bench, 5);
    assert_true(visitors_play_together(host, party.members[1]) && visitors_play_together(host, party.members[2]));
    assert_true(client_may_start(host->client));
    assert_room_is_as_it_was(&party, false);
    room_bench_destroy(party.bench);
}

TEST(nobody_picks_a_code_and_every_way_of_trying_one_is_a_guess) {
    for (JoinMode mode = 0; mode < JOIN_MODE_COUNT; mode++) {
        RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 2});
        Visitor *maker = room_bench_join(bench, 1, (JoinRequest){JOIN_NEW_ROOM});
        JoinRequest right = {mode, visitor_code(maker)};
        visitor_leave(maker);
        JoinRequest wrong = {mode, {"ABCDEFGHJK"}, .returns = true};
        for (int guess = 0; guess < 20; guess++) {
            Visitor *guesser = room_bench_dial(bench, (ClientConfig){.join = wrong});
            room_bench_run(bench, 10);
            assert_null(server_world(bench->server, wrong.code));
            assert_int_equal(visitor_was_refused(guesser, DISCONNECT_NO_SUCH_ROOM), mode == JOIN_BY_CODE);
            visitor_leave(guesser);
        }
        assert_true(visitor_was_refused(room_bench_join(bench, 1, right), DISCONNECT_TOO_MANY));
        room_bench_destroy(bench);
    }
}

TEST(a_server_knows_its_own_codes_and_next_to_no_mistyped_or_foreign_ones) {
    enum { CODES = 2000 };
    ServerKey key = server_key_from_secret((uint8_t[32]){1});
    ServerKey other_key = server_key_from_secret((uint8_t[32]){2});
    RoomCodes codes = room_codes_create(&key);
    RoomCodes restarted = room_codes_create(&key);
    RoomCodes other = room_codes_create(&other_key);
    codes.first_serial = UINT32_MAX - CODES / 2;
    Random random = random_stream(1, 1);
    RoomCode last = {0};
    for (int round = 0; round < CODES; round++) {
        RoomCode code = room_codes_next(&codes);
        assert_int_equal(strlen(code.text), ROOM_CODE_LENGTH);
        assert_null(strpbrk(code.text, "01ILO"));
        assert_memory_not_equal(code.text, last.text, ROOM_CODE_LENGTH / 2);
        assert_int_equal(room_codes_source(&codes, code), CODE_OF_THIS_RUN);
        assert_int_equal(room_codes_source(&restarted, code), CODE_OF_AN_EARLIER_RUN);
        assert_int_equal(room_codes_source(&other, code), CODE_FOREIGN);
        last = code;
        char *slip = &code.text[random_below(&random, ROOM_CODE_LENGTH)];
        *slip = (char)('A' + (*slip - '0' + (int)random_below(&random, 26)) % 26);
        assert_true(strcmp(code.text, last.text) == 0 || room_codes_source(&codes, code) == CODE_FOREIGN);
    }
}

TEST(the_real_server_knows_an_invite_after_it_was_killed) {
    Venue *venue = venue_open(NULL, NULL);
    RoomCode code = client_status(venue_join(venue, "Ada", SKILL_IDLE, ""))->code;
    kill(venue->server.pid, SIGKILL);
    VENUE_UNTIL(venue, process_has_ended(&venue->server))
    venue_reopen(venue, NULL, NULL);
    const Client *friend = venue_join(venue, "Bo", SKILL_IDLE, code.text);
    assert_string_equal(client_status(friend)->code.text, code.text);
    assert_true(has_heard(friend, "The server has restarted"));
    venue_close(venue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_party_comes_back_by_itself_in_any_order_after_a_stop_or_a_crash),
        cmocka_unit_test(a_friend_or_a_kicked_player_who_gets_there_first_does_not_decide_the_room),
        cmocka_unit_test(quick_match_leaves_a_returning_party_its_seats_for_a_while),
        cmocka_unit_test(a_party_outwaits_a_long_drain_and_gives_up_on_a_server_that_stays_down),
        cmocka_unit_test(a_party_comes_back_over_udp_to_a_server_with_a_password),
        cmocka_unit_test(a_room_that_lapsed_opens_again_as_it_was),
        cmocka_unit_test(a_game_hosted_again_keeps_its_invite_and_only_the_host_opens_it),
        cmocka_unit_test(nobody_picks_a_code_and_every_way_of_trying_one_is_a_guess),
        cmocka_unit_test(a_server_knows_its_own_codes_and_next_to_no_mistyped_or_foreign_ones),
        cmocka_unit_test(the_real_server_knows_an_invite_after_it_was_killed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
