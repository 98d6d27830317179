/* The list of open rooms, and joining by it. */
#include "core/text.h"
#include "protocol/messages.h"
#include "support/room_bench.h"

#include <string.h>

static const JoinRequest BROWSE = {JOIN_QUICK, .browses = true};

static const RoomList *list_of(RoomBench *bench, const Visitor *browser, int page) {
    client_ask_for_rooms(browser->client, page);
    room_bench_pass(bench, 1);
    assert_true(client_talk(browser->client)->has_room_list);
    return &client_talk(browser->client)->room_list;
}

static Visitor *open_room(RoomBench *bench, uint8_t copy, const char *name) {
    JoinRequest join = {JOIN_NEW_ROOM, .level = {"cinder"}, .difficulty = DIFFICULTY_BRUTAL};
    text_copy(join.name, sizeof join.name, name);
    Visitor *leader = room_bench_join(bench, copy, join);
    client_set_open(leader->client, true);
    room_bench_pass(bench, 1);
    return leader;
}

TEST(the_list_has_the_name_the_message_and_each_open_room_as_it_goes_but_no_private_one) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 8, .name = "Anvil", .about.motd = "Be kind"});
    room_bench_join(bench, 1, (JoinRequest){JOIN_NEW_ROOM, .name = "Hidden"});
    Visitor *leader = open_room(bench, 2, "Ada"), *browser = room_bench_join(bench, 3, BROWSE);
    const RoomList *list = list_of(bench, browser, 0);
    assert_string_equal(list->server_name, "Anvil");
    assert_string_equal(client_talk(browser->client)->about.motd, "Be kind");
    assert_int_equal(list->room_count, 1);
    const ListedRoom *room = list->rooms;
    assert_string_equal(room->title, catalog_find(&bench->catalog, "cinder")->level.title);
    assert_int_equal(room->difficulty, DIFFICULTY_BRUTAL);
    assert_int_equal(room->seats_taken, 1);
    assert_string_equal(room->leader, "Ada");
    assert_string_equal(room->progress, "In the lobby");
    assert_int_equal(server_counts(bench->server).players, 2);

    client_start_run(leader->client);
    room_bench_pass(bench, 2);
    assert_contains(list_of(bench, browser, 0)->rooms[0].progress, "Boss at 100%, 0:0");
    client_set_open(leader->client, false);
    assert_int_equal(list_of(bench, browser, 0)->room_count, 0);
    room_bench_destroy(bench);
}

TEST(a_listed_room_is_joined_or_watched_until_it_is_full_or_private) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 8});
    open_room(bench, 1, "First");
    Visitor *leader = open_room(bench, 2, "Second");
    JoinRequest join = {JOIN_QUICK, .listed_room = list_of(bench, room_bench_join(bench, 3, BROWSE), 0)->rooms[1].id};
    for (int seat = 1; seat < PLAYERS_MAX; seat++) {
        assert_true(visitors_play_together(leader, room_bench_join(bench, (uint8_t)(10 + seat), join)));
    }
    assert_true(visitor_was_refused(room_bench_join(bench, 20, join), DISCONNECT_ROOM_FULL));
    join.spectates = true;
    Visitor *watcher = room_bench_join(bench, 21, join);
    assert_true(visitors_play_together(leader, watcher) && client_frame(watcher->client)->spectating);

    client_set_open(leader->client, false);
    room_bench_pass(bench, 1);
    Visitor *late = room_bench_join(bench, 22, join);
    assert_true(visitor_was_refused(late, DISCONNECT_NO_SUCH_ROOM));
    assert_string_equal(visitor_status(late)->why.text, "That room is no longer open.");
    room_bench_destroy(bench);
}

TEST(pages_hold_each_room_once_with_the_full_ones_last) {
    enum { ROOMS = 2 * ROOMS_PER_PAGE + 1 };
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = ROOMS});
    for (int room = 0; room < ROOMS; room++) { open_room(bench, (uint8_t)(1 + room), line_of("R%d", room).text); }
    for (int seat = 1; seat < PLAYERS_MAX; seat++) { room_bench_join(bench, (uint8_t)(50 + seat), (JoinRequest){0}); }
    Visitor *browser = room_bench_join(bench, 60, BROWSE);
    for (int place = 0; place < ROOMS; place++) {
        const RoomList *list = list_of(bench, browser, place / ROOMS_PER_PAGE);
        assert_string_equal(list->rooms[place % ROOMS_PER_PAGE].leader, line_of("R%d", (place + 1) % ROOMS).text);
    }
    const RoomList *last = list_of(bench, browser, ROOM_PAGES_MAX - 1);
    assert_true(last->page == 2 && last->count == 1 && last->room_count == ROOMS);
    room_bench_destroy(bench);
}

TEST(the_longest_page_fits_a_message) {
    RoomList list;
    memset(&list, 0x7F, sizeof list);
    list.count = ROOMS_PER_PAGE;
    list.server_name[sizeof list.server_name - 1] = '\0';
    for (ListedRoom *room = list.rooms; room < list.rooms + ROOMS_PER_PAGE; room++) {
        room->title[sizeof room->title - 1] = room->leader[sizeof room->leader - 1] = '\0';
        room->progress[sizeof room->progress - 1] = '\0';
    }
    Message message;
    wire_room_list(message_begin(&message, TAG_ROOM_LIST), &list);
    assert_true(wire_finish(&message.wire));
}

TEST(the_list_takes_the_password) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 2, .password = "sesame"});
    Visitor *stranger = room_bench_join(bench, 1, BROWSE);
    assert_true(visitor_was_refused(stranger, DISCONNECT_WRONG_PASSWORD));
    assert_false(client_talk(stranger->client)->has_room_list);
    list_of(bench, room_bench_join(bench, 2, (JoinRequest){JOIN_QUICK, .browses = true, .password = "sesame"}), 0);
    room_bench_destroy(bench);
}

TEST(a_players_own_server_lists_nothing_and_seats_a_neighbour_at_once) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 1, .strangers_need_code = true});
    Visitor *host = room_bench_join(bench, 1, (JoinRequest){JOIN_QUICK}), *guest = room_bench_join(bench, 2, BROWSE);
    assert_true(visitors_play_together(host, guest));
    assert_false(client_talk(guest->client)->has_room_list);
    room_bench_destroy(bench);
}

TEST(those_who_only_look_keep_nobody_from_a_seat_and_no_server_from_stopping) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 1});
    for (int look = 0; look < server_peers_for(1); look++) {
        room_bench_dial(bench, (ClientConfig){.join = BROWSE});
        room_bench_run(bench, 2);
    }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        assert_true(visitor_plays(room_bench_join(bench, (uint8_t)(1 + seat), (JoinRequest){JOIN_QUICK})));
    }
    assert_true(server_counts(bench->server).connections > PLAYERS_MAX);
    server_drain(bench->server, bench->now);
    room_bench_pass(bench, 1);
    assert_true(server_counts(bench->server).connections <= PLAYERS_MAX);
    room_bench_destroy(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_list_has_the_name_the_message_and_each_open_room_as_it_goes_but_no_private_one),
        cmocka_unit_test(a_listed_room_is_joined_or_watched_until_it_is_full_or_private),
        cmocka_unit_test(pages_hold_each_room_once_with_the_full_ones_last),
        cmocka_unit_test(the_longest_page_fits_a_message),
        cmocka_unit_test(the_list_takes_the_password),
        cmocka_unit_test(a_players_own_server_lists_nothing_and_seats_a_neighbour_at_once),
        cmocka_unit_test(those_who_only_look_keep_nobody_from_a_seat_and_no_server_from_stopping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
