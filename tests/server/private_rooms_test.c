/* Who gets into a room: open and private ones, quick match, kicks and names. */
#include "core/random.h"
#include "core/text.h"
#include "protocol/room_messages.h"
#include "support/room_bench.h"

#include <string.h>

static const JoinRequest QUICK = {JOIN_QUICK};

static JoinRequest invited_by(const Visitor *member, const char *name) {
    JoinRequest join = {JOIN_BY_CODE, visitor_code(member)};
    text_copy(join.name, sizeof join.name, name);
    return join;
}

static void kick(RoomBench *bench, const Visitor *leader, const Visitor *member) {
    client_kick(leader->client, client_frame(member->client)->seat);
    room_bench_pass(bench, 1);
    assert_true(visitor_was_refused(member, DISCONNECT_KICKED));
}

TEST(only_the_leader_switches_a_room_between_private_and_open_and_everybody_sees_it) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 8});
    Visitor *leader = room_bench_join(bench, 1, (JoinRequest){JOIN_NEW_ROOM});
    Visitor *friend = room_bench_join(bench, 2, invited_by(leader, "Bo"));
    Visitor *spectator =
        room_bench_join(bench, 3, (JoinRequest){JOIN_BY_CODE, visitor_code(leader), .spectates = true});
    for (int round = 0; round < 3; round++) {
        bool open = round == 1;
        if (round > 0) { client_set_open(leader->client, open); }
        room_bench_pass(bench, 1);
        client_set_open(friend->client, !open);
        client_set_open(spectator->client, !open);
        Visitor *stranger = room_bench_join(bench, 4, QUICK);
        assert_true(visitor_plays(stranger));
        assert_int_equal(visitors_play_together(leader, stranger), open);
        assert_int_equal(visitor_status(friend)->is_open, open);
        assert_int_equal(visitor_status(spectator)->is_open, open);
        visitor_leave(stranger);
    }
    room_bench_destroy(bench);
}

TEST(quick_match_honours_the_level_and_difficulty_that_were_asked_for) {
    static const Name LEVELS[] = {{""}, {"drill"}, {"cinder"}};
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 32});
    Random random = random_stream(1, 1);
    for (int round = 0; round < 24; round++) {
        JoinRequest join = {JOIN_QUICK, .level = LEVELS[random_below(&random, COUNT_OF(LEVELS))],
                            .difficulty = (Difficulty)random_below(&random, DIFFICULTY_COUNT),
                            .needs_difficulty = random_chance(&random, 0.7F)};
        const Frame *frame = client_frame(room_bench_join(bench, 0, join)->client);
        assert_true(!join.needs_difficulty || frame->difficulty == join.difficulty);
        assert_true(!join.level.text[0] || strcmp(frame->content->level.id.text, join.level.text) == 0);
    }
    assert_in_range(server_counts(bench->server).rooms, 6, 12);
    room_bench_destroy(bench);
}

TEST(a_kicked_player_finds_no_way_back_while_friends_at_that_address_do) {
    static const char *const NAMES[] = {"Eve", DEFAULT_PLAYER_NAME};
    for (int variant = 0; variant < 4; variant++) {
        RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 8});
        Visitor *leader = room_bench_join(bench, 1, QUICK);
        JoinRequest first = invited_by(leader, NAMES[variant % 2]);
        first.is_bot = variant >= 2;
        Visitor *pest = room_bench_join(bench, 2, first);
        Visitor *watching = room_bench_join(bench, 2, (JoinRequest){JOIN_QUICK, .name = "Fly", .spectates = true});
        assert_true(visitors_play_together(leader, watching));
        kick(bench, leader, pest);
        assert_true(visitor_was_refused(watching, DISCONNECT_KICKED));

        JoinRequest again = invited_by(leader, "Mallory");
        again.token = visitor_status(pest)->token;
        assert_true(visitor_was_refused(room_bench_join(bench, 2, again), DISCONNECT_KICKED));
        again.spectates = true;
        assert_true(visitor_was_refused(room_bench_join(bench, 2, again), DISCONNECT_KICKED));
        assert_false(visitor_plays(room_bench_join(bench, 2, (JoinRequest){JOIN_QUICK, .spectates = true})));
        Visitor *elsewhere = room_bench_join(bench, 2, (JoinRequest){JOIN_QUICK, .name = "Trudy"});
        assert_true(visitor_plays(elsewhere) && !visitors_play_together(leader, elsewhere));

        assert_true(visitors_play_together(leader, room_bench_join(bench, 3, invited_by(leader, ""))));
        assert_true(visitors_play_together(leader, room_bench_join(bench, 4, QUICK)));
        room_bench_destroy(bench);
    }
}

TEST(a_kick_outlasts_many_more_a_restart_and_the_rooms_closing) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 2});
    Visitor *leader = room_bench_join(bench, 100, QUICK);
    for (int copy = 1; copy <= KICK_MARKS_MAX / 2; copy++) {
        kick(bench, leader, room_bench_join(bench, (uint8_t)copy, invited_by(leader, line_of("Pest %d", copy).text)));
    }
    JoinRequest again = invited_by(leader, "Mallory");
    assert_true(visitor_was_refused(room_bench_join(bench, 1, again), DISCONNECT_KICKED));
    room_bench_stop_server(bench, true);
    room_bench_start_server(bench);
    room_bench_pass(bench, 10);
    assert_true(visitor_was_refused(room_bench_join(bench, 1, again), DISCONNECT_KICKED));
    visitor_leave(leader);
    room_bench_pass(bench, 1);
    assert_true(visitor_was_refused(room_bench_join(bench, 1, again), DISCONNECT_KICKED));
    assert_true(visitor_plays(room_bench_join(bench, 100, again)));
    assert_true(visitor_was_refused(room_bench_join(bench, 1, again), DISCONNECT_KICKED));
    room_bench_destroy(bench);
}

TEST(a_name_or_a_line_that_shows_nothing_is_not_taken) {
    static const char *const BLANKS[] = {"", "   ", "\xC2\xA0", "\xE2\x80\x8B \xE3\x80\x80", "\xE3\x85\xA4"};
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 1});
    Visitor *leader = room_bench_join(bench, 1, (JoinRequest){JOIN_QUICK, .name = "  Ada L\xC2\xA0"});
    assert_string_equal(client_frame(leader->client)->avatars[0].name, "Ada L");
    for (size_t index = 0; index < COUNT_OF(BLANKS); index++) {
        Visitor *blank = room_bench_join(bench, 2, invited_by(leader, BLANKS[index]));
        assert_string_equal(client_frame(leader->client)->avatars[1].name, DEFAULT_PLAYER_NAME);
        /* Past the client's own check. */
        ChatLine line = {CHAT_SAID};
        text_copy(line.text, sizeof line.text, BLANKS[index]);
        Message message;
        wire_chat(message_begin(&message, TAG_CHAT), &line);
        message_send(&message, blank->link, 0, CHANNEL_CONTROL);
        client_say(blank->client, "hello");
        room_bench_pass(bench, 1);
        assert_int_equal(client_talk(leader->client)->line_count, index + 1);
        visitor_leave(blank);
    }
    room_bench_destroy(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_leader_switches_a_room_between_private_and_open_and_everybody_sees_it),
        cmocka_unit_test(quick_match_honours_the_level_and_difficulty_that_were_asked_for),
        cmocka_unit_test(a_kicked_player_finds_no_way_back_while_friends_at_that_address_do),
        cmocka_unit_test(a_kick_outlasts_many_more_a_restart_and_the_rooms_closing),
        cmocka_unit_test(a_name_or_a_line_that_shows_nothing_is_not_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
