/* What one address may do: guesses, rooms, chat and bans. */
#include "core/text.h"
#include "link/memory_network.h"
#include "server/lobby.h"
#include "support/drill.h"

#define STRANGER origin_of(IP_V4(203, 0, 113, 1))
#define NEIGHBOUR origin_of(IP_V4(203, 0, 113, 2))
#define GATEWAY origin_of(IP_V4(10, 0, 0, 1))

enum { GUESSES = 20 };

static Catalog catalog;
static MemoryNetwork *network;
static Lobby lobby;
static Micros now;
static int rooms_closed;

static void count_closed(void *context, RoomCode code) {
    (void)context;
    (void)code;
    rooms_closed++;
}

static int open_lobby(void **state) {
    (void)state;
    ServerKey key = server_key_generate();
    network = memory_network_create(1);
    ServerConfig config = {.catalog = &catalog,
                           .rooms_max = 8,
                           .password = "sesame",
                           .per_address = {4, true},
                           .rooms.closed = count_closed};
    lobby_init(&lobby, &config, link_listen_memory(network, 1, &key));
    now = rooms_closed = 0;
    return 0;
}

static int close_lobby(void **state) {
    (void)state;
    lobby_free(&lobby);
    link_destroy(lobby.link);
    memory_network_destroy(network);
    return 0;
}

static Place ask(Origin host, JoinRequest join) {
    join.knows_password = !join.password[0];
    Place place = lobby_place(&lobby, host, &join, now);
    if (place.room) { room_admit(place.room, place.seat, 0, host, &join); }
    return place;
}

static Place make_room(Origin host) { return ask(host, (JoinRequest){JOIN_NEW_ROOM}); }

TEST(wrong_passwords_run_out_even_from_a_private_address_and_then_tell_nothing) {
    for (int guess = 0; guess < GUESSES; guess++) {
        assert_int_equal(ask(GATEWAY, (JoinRequest){.password = "no"}).refusal, DISCONNECT_WRONG_PASSWORD);
    }
    assert_int_equal(ask(GATEWAY, (JoinRequest){.password = "no"}).refusal, DISCONNECT_TOO_MANY);
    assert_int_equal(make_room(GATEWAY).refusal, DISCONNECT_TOO_MANY);
    assert_non_null(make_room(NEIGHBOUR).room);
    now += 6 * MICROS_PER_SECOND;
    assert_non_null(make_room(GATEWAY).room);
}

TEST(wrong_codes_run_out_but_a_seat_is_still_regained) {
    Room *room = make_room(STRANGER).room;
    for (int guess = 0; guess < GUESSES; guess++) {
        assert_int_equal(ask(STRANGER, (JoinRequest){JOIN_BY_CODE, {"AAAAAAAAAA"}}).refusal, DISCONNECT_NO_SUCH_ROOM);
    }
    assert_int_equal(ask(STRANGER, (JoinRequest){JOIN_BY_CODE, room->code}).refusal, DISCONNECT_TOO_MANY);
    assert_ptr_equal(ask(STRANGER, (JoinRequest){JOIN_BY_CODE, room->code, room->members[0].token}).room, room);
}

TEST(a_players_own_room_takes_neighbours_freely_and_strangers_only_by_code) {
    lobby.config.strangers_need_code = true;
    assert_non_null(ask(GATEWAY, (JoinRequest){JOIN_QUICK}).room);
    const Room *room = lobby.rooms[0];
    assert_ptr_equal(ask(origin_of(IP_V4(10, 0, 0, 2)), (JoinRequest){JOIN_QUICK}).room, room);
    assert_int_equal(ask(STRANGER, (JoinRequest){JOIN_QUICK}).refusal, DISCONNECT_NO_SUCH_ROOM);
    assert_int_equal(make_room(STRANGER).refusal, DISCONNECT_NO_SUCH_ROOM);
    assert_ptr_equal(ask(STRANGER, (JoinRequest){JOIN_BY_CODE, room->code}).room, room);
}

TEST(a_crowd_of_other_addresses_does_not_wipe_a_guessers_debt) {
    for (int guess = 0; guess < GUESSES; guess++) { guard_note_wrong_guess(&lobby.guard, STRANGER, now); }
    for (int host = 1; host < 3 * ALLOWANCES_REMEMBERED; host++) {
        guard_note_wrong_guess(&lobby.guard, origin_of(IP_V4(198, 18, (uint8_t)(host >> 8), (uint8_t)host)), now);
    }
    assert_false(guard_allows_guess(&lobby.guard, STRANGER, now));
}

TEST(a_public_address_makes_only_its_share_of_rooms) {
    Room *first = make_room(STRANGER).room;
    assert_non_null(make_room(STRANGER).room);
    assert_int_equal(make_room(STRANGER).refusal, DISCONNECT_TOO_MANY);
    room_drop(first, 0, now);
    assert_int_equal(make_room(STRANGER).refusal, DISCONNECT_TOO_MANY);
    room_release(first, 0);
    assert_non_null(make_room(STRANGER).room);
    for (int room = 0; room < 5; room++) { assert_non_null(make_room(GATEWAY).room); }
    assert_int_equal(make_room(GATEWAY).refusal, DISCONNECT_SERVER_FULL);
}

TEST(chat_is_shared_by_a_public_address) {
    int lines = 0;
    for (; now < 10 * MICROS_PER_SECOND; now += MICROS_PER_MILLI) {
        lines += guard_take_chat(&lobby.guard, STRANGER, now);
        assert_true(guard_take_chat(&lobby.guard, GATEWAY, now));
    }
    assert_in_range(lines, 59, 60);
}

TEST(a_reserved_code_holds_a_room_for_its_first_guest_or_lapses) {
    lobby_reserve(&lobby, (RoomCode){"AAAAAAAAAA"}, now);
    lobby_reserve(&lobby, (RoomCode){"BBBBBBBBBB"}, now);
    for (int room = 0; room < 6; room++) { assert_non_null(make_room(GATEWAY).room); }
    assert_int_equal(make_room(GATEWAY).refusal, DISCONNECT_SERVER_FULL);
    Room *room = ask(STRANGER, (JoinRequest){JOIN_BY_CODE, {"AAAAAAAAAA"}}).room;
    assert_string_equal(room->code.text, "AAAAAAAAAA");
    assert_ptr_equal(ask(NEIGHBOUR, (JoinRequest){JOIN_BY_CODE, {"AAAAAAAAAA"}}).room, room);
    lobby_tidy(&lobby, now += 121 * MICROS_PER_SECOND);
    assert_int_equal(rooms_closed, 1);
    assert_int_equal(ask(STRANGER, (JoinRequest){JOIN_BY_CODE, {"BBBBBBBBBB"}}).refusal, DISCONNECT_NO_SUCH_ROOM);
}

#define IN_LOBBY(name) cmocka_unit_test_setup_teardown(name, open_lobby, close_lobby)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_LOBBY(wrong_passwords_run_out_even_from_a_private_address_and_then_tell_nothing),
        IN_LOBBY(wrong_codes_run_out_but_a_seat_is_still_regained),
        IN_LOBBY(a_players_own_room_takes_neighbours_freely_and_strangers_only_by_code),
        IN_LOBBY(a_crowd_of_other_addresses_does_not_wipe_a_guessers_debt),
        IN_LOBBY(a_public_address_makes_only_its_share_of_rooms),
        IN_LOBBY(chat_is_shared_by_a_public_address),
        IN_LOBBY(a_reserved_code_holds_a_room_for_its_first_guest_or_lapses),
    };
    catalog = test_catalog(NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    catalog_free(&catalog);
    return failures;
}
