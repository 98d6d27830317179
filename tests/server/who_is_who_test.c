/* Identities, names, bans and mutes in real rooms, on the simulated clock. */
#include "core/random.h"
#include "core/text.h"
#include "protocol/join_messages.h"
#include "server/names.h"
#include "server/state.h"
#include "support/room_bench.h"
#include "support/throwaway_proof.h"
#include "support/venue.h"

#include <stdlib.h>

static RoomBench *bench;

static int open_bench(void **state) {
    (void)state;
    bench = room_bench_create((ServerConfig){.rooms_max = 4});
    return 0;
}

static int close_bench(void **state) {
    (void)state;
    room_bench_destroy(bench);
    return 0;
}

#define ON_BENCH(name) cmocka_unit_test_setup_teardown(name, open_bench, close_bench)

/* Into the first visitor's room. */
static Visitor *join_as(uint8_t copy, const char *name, bool spectates) {
    JoinRequest join = {JOIN_NEW_ROOM, .level = {"drill"}, .spectates = spectates};
    if (bench->count > 0) {
        join.mode = JOIN_BY_CODE;
        join.code = visitor_code(bench->visitors);
    }
    text_copy(join.name, sizeof join.name, name);
    return room_bench_join(bench, copy, join);
}

static Visitor *join(uint8_t copy, const char *name) { return join_as(copy, name, false); }

static MemberView member_at(int index) {
    MemberView *members;
    assert_true(server_list_members(bench->server, &members) > index);
    MemberView member = members[index];
    free(members);
    return member;
}

static void impose(Sanction sanction) {
    Sanctions sanctions = {allocate(1, sizeof sanction), 1};
    sanctions.items[0] = sanction;
    server_set_sanctions(bench->server, sanctions, bench->now);
    room_bench_pass(bench, 1);
}

TEST(namesakes_get_numbers_however_they_disguise_the_name) {
    static const char *const NAMES[] = {"Sam Hill", "sam hill",  "Sam\xE2\x80\x8B  Hill", "Ｓam Hill", "Ѕаm Нill",
                                        "Sam HiII", "Sam Hill 2"};
    for (size_t index = 0; index < COUNT_OF(NAMES); index++) {
        assert_true(visitor_plays(join_as((uint8_t)(index + 1), NAMES[index], index >= PLAYERS_MAX)));
        MemberView member = member_at((int)index);
        assert_true(index == 0 || strcmp(strrchr(member.name, ' '), line_of(" %zu", index + 1).text) == 0);
    }
    assert_string_equal(client_frame(bench->visitors[0].client)->avatars[1].name, "sam hill 2");
    assert_false(names_look_alike("Zoe", "Zoë") || names_look_alike("Ada", "Adam") || names_look_alike("友", "達"));
}

TEST(no_order_of_joining_leaving_and_renaming_shows_a_name_twice) {
    static const char *const NAMES[] = {
        "", "Player 2", "Ada", "Ada 2", "Ada 12", "ééééééééééééééééééééééé", "éééééééééééééééééééééé"};
    Random random = random_stream(1, 0);
    join(1, "Ada");
    for (int step = 0; step < 80; step++) {
        const char *name = NAMES[random_below(&random, COUNT_OF(NAMES))];
        Visitor *visitor =
            &bench->visitors[bench->count - 1 - (int)random_below(&random, (uint32_t)MIN(bench->count, 6))];
        uint32_t action = random_below(&random, 4);
        if (action < 2) { join_as(0, name, action); }
        if (action == 2 && visitor->client) { client_rename(visitor->client, name); }
        if (action == 3 && visitor != bench->visitors) { visitor_leave(visitor); }
        room_bench_run(bench, 5);
        MemberView *members;
        for (int count = server_list_members(bench->server, &members); count-- > 0;) {
            for (int other = 0; other < count; other++) {
                assert_string_not_equal(members[count].name, members[other].name);
            }
        }
        free(members);
    }
}

TEST(a_proof_from_another_connection_is_refused) {
    IdentityProof proof = {0};
    for (int round = 0; round < 2; round++) {
        Link *link = link_create_memory(bench->network, (Faults){0});
        link_dial(link, bench->address, bench->now);
        LinkEvent event = {0};
        for (bool answered = false; !answered; room_bench_run(bench, 1)) {
            while (!answered && link_poll(link, bench->now, &event)) {
                answered = event.kind != LINK_OPENED;
                if (answered) { break; }
                if (round == 0) { proof = throwaway_proof(&event); }
                Message message;
                wire_join(message_begin(&message, TAG_JOIN), &(JoinRequest){JOIN_NEW_ROOM, .proof = proof});
                message_send(&message, link, 0, CHANNEL_CONTROL);
            }
            link_flush(link, bench->now);
        }
        assert_int_equal(event.kind, round == 0 ? LINK_MESSAGE : LINK_CLOSED);
        link_destroy(link);
    }
    assert_int_equal(server_counts(bench->server).refusals[DISCONNECT_BAD_MESSAGE], 1);
}

TEST(a_dropped_seat_is_regained_by_identity_under_any_name_and_not_by_a_housemate) {
    join(1, "Ada");
    Visitor *bo = join(2, "Bo");
    SeatToken token = visitor_status(bo)->token;
    visitor_vanish(bo);
    room_bench_pass(bench, 20);
    assert_int_equal(client_frame(join(3, "Bo")->client)->seat, 2);
    assert_memory_equal(&visitor_status(join(2, "Robert"))->token, &token, sizeof token);
    assert_int_equal(client_frame(join(2, "Bo's other window")->client)->seat, 3);
}

TEST(a_ban_says_why_follows_a_new_name_spares_a_housemate_and_runs_out) {
    Visitor *ada = join(1, "Ada"), *pest = join(2, "Pest");
    impose((Sanction){SANCTION_BAN, member_at(1).identity, .reason = "Spam %s",
                      .ends_at = bench->now + 30 * MICROS_PER_SECOND});
    assert_true(visitor_was_refused(pest, DISCONNECT_BANNED) && visitor_plays(ada));
    assert_string_equal(visitor_status(pest)->why.text, "You are banned from this server for 1 more minute: Spam %s");
    assert_contains(visitor_status(join_as(2, "Angel", true))->why.text, "Spam %s");
    assert_true(visitor_plays(join(3, "Cy")));
    room_bench_pass(bench, 30);
    assert_true(visitor_plays(join(2, "Pest")));
}

TEST(a_muted_player_is_told_so_and_cannot_speak_ping_or_rename) {
    Visitor *ada = join(1, "Ada"), *pest = join(2, "Pest");
    impose((Sanction){SANCTION_MUTE, member_at(1).identity, .ends_at = FOR_EVER});
    visitor_leave(pest);
    pest = join(2, "Angel");
    client_say(pest->client, "spam");
    client_ping(pest->client);
    client_rename(pest->client, "Spam");
    room_bench_pass(bench, 1);
    assert_int_equal(client_talk(ada->client)->line_count, 0);
    assert_true(has_heard(pest->client, "You are muted on this server."));

    server_set_sanctions(bench->server, (Sanctions){0}, bench->now);
    client_say(pest->client, "sorry");
    room_bench_pass(bench, 1);
    const ChatLine *line = &client_talk(ada->client)->lines[0];
    assert_true(identity_equal(line->from, member_at(1).identity) && !line->is_own);
}

TEST(for_a_day_a_new_key_at_a_banned_players_address_is_in_doubt) {
    static const Identity PEST = {"pest"}, NEWCOMER = {"newcomer"};
    Identity housemate = {"housemate"};
    for (int is_private = 0; is_private <= 1; is_private++) {
        Origin home = origin_of(IP_V4(is_private ? 10 : 203, 0, 113, 7)), away = origin_of(IP_V4(203, 0, 113, 8));
        Sanction ban = {SANCTION_BAN, PEST, {home.network, 128}, "Pest", "", FOR_EVER, 100, &housemate, 1};
        Sanctions all = {&ban, 1};
        assert_non_null(sanctions_judge(&all, PEST, away, "Angel", 200).ban);
        assert_non_null(sanctions_judge(&all, NEWCOMER, home, "PEST", 0).ban);
        Standing renamed = sanctions_judge(&all, NEWCOMER, home, "Angel", 0);
        assert_true(!renamed.ban && standing_bars_open_rooms(renamed) == !is_private);
        const Standing spared[] = {sanctions_judge(&all, housemate, home, "Pest", 0),
                                   sanctions_judge(&all, NEWCOMER, away, "Pest", 0),
                                   sanctions_judge(&all, NEWCOMER, home, "Pest", 100)};
        for (size_t index = 0; index < COUNT_OF(spared); index++) {
            assert_true(!spared[index].ban && !spared[index].doubt);
        }
        strcpy(ban.name, DEFAULT_PLAYER_NAME);
        assert_null(sanctions_judge(&all, NEWCOMER, home, DEFAULT_PLAYER_NAME, 0).ban);
    }
}

/* For five seconds. */
static Origin home_in_doubt(void) {
    Origin home = origin_of(IP_V4(203, 0, 113, 7));
    impose((Sanction){SANCTION_BAN,
                      {"pest"},
                      {home.network, 128},
                      "Pest",
                      .ends_at = FOR_EVER,
                      .doubt_ends_at = bench->now + 5 * MICROS_PER_SECOND});
    return home;
}

TEST(a_room_that_was_open_comes_back_private_for_a_player_in_doubt) {
    for (int is_cleared = 0; is_cleared <= 1; is_cleared++) {
        Visitor *stranger = room_bench_join(bench, 1, (JoinRequest){JOIN_QUICK, .level = {"drill"}});
        JoinRequest invite = {JOIN_BY_CODE, visitor_code(stranger), .name = "Angel", .identity = {"angel"}};
        visitor_leave(stranger);
        Origin home = home_in_doubt();
        room_bench_pass(bench, is_cleared ? 6 : 1);
        const Room *room = lobby_place(&bench->server->lobby, home, &invite, bench->now).room;
        assert_string_equal(room->code.text, invite.code.text);
        assert_int_equal(room->open, is_cleared);
    }
}

TEST(a_player_in_doubt_cannot_open_their_room_to_strangers) {
    Visitor *angel = join(1, "Angel");
    Room *room = bench->server->lobby.rooms[0];
    room->members[0].origin = home_in_doubt();
    for (int is_cleared = 0; is_cleared <= 1; is_cleared++) {
        client_set_open(angel->client, true);
        room_bench_pass(bench, 6);
        assert_int_equal(room->open, is_cleared);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BENCH(namesakes_get_numbers_however_they_disguise_the_name),
        ON_BENCH(no_order_of_joining_leaving_and_renaming_shows_a_name_twice),
        ON_BENCH(a_proof_from_another_connection_is_refused),
        ON_BENCH(a_dropped_seat_is_regained_by_identity_under_any_name_and_not_by_a_housemate),
        ON_BENCH(a_ban_says_why_follows_a_new_name_spares_a_housemate_and_runs_out),
        ON_BENCH(a_muted_player_is_told_so_and_cannot_speak_ping_or_rename),
        ON_BENCH(for_a_day_a_new_key_at_a_banned_players_address_is_in_doubt),
        ON_BENCH(a_room_that_was_open_comes_back_private_for_a_player_in_doubt),
        ON_BENCH(a_player_in_doubt_cannot_open_their_room_to_strangers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
