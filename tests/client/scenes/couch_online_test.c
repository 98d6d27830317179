/* Several players at one screen, in a room with others. */
#include "couch.h"

#include "server/server_admin.h"

static const char *own_code(void) { return session_status(own_session())->code.text; }
static int seated(void) { return own_frame() ? frame_party_size(own_frame()) : 0; }

static void await_seats(int count) {
    UNTIL(seated() == count);
    for (int place = 1; place < on_couch(); place++) {
        UNTIL(frame_at(place) && frame_is_own(own_frame(), frame_at(place)->seat));
    }
}

static Invite room_of(const Client *client) {
    Invite invite = invite_of(server_address.text);
    invite.code = client_status(client)->code;
    return invite;
}

static Client *add_friend(int index, JoinRequest join) {
    ClientConfig config = {
        .join = join, .server = {IP_V4_LOOPBACK, invite_of(server_address.text).port}, .catalog = game->catalog};
    friends[index] = client_create(&config, link_create_udp(&(Error){0}), game->now);
    UNTIL(client_frame(friends[index]) || client_status(friends[index])->state == CLIENT_CLOSED);
    return friends[index];
}

static Client *fill_room(int people) {
    start_server_as(server_key_generate(), 4, 0, NULL);
    for (int index = 0; index < people; index++) { add_friend(index, (JoinRequest){.name = "Friend"}); }
    return friends[0];
}

static void fight_online(int size) {
    gather(size);
    plan_to_play_online();
    game->setup.level = (Name){"tutorial"};
    play();
    await_all_ready();
}

TEST(quick_match_finds_a_room_with_seats_for_the_whole_couch) {
    const Client *friend = fill_room(2);
    gather(3);
    join_by(invite_of(server_address.text));
    await_seats(3);
    assert_string_not_equal(own_code(), client_status(friend)->code.text);
    go(next_is(NEXT_TITLE));
    hold_start(2);
    join_by(invite_of(server_address.text));
    await_seats(4);
    assert_string_equal(own_code(), client_status(friend)->code.text);
}

TEST(each_on_a_couch_has_an_identity_of_their_own_which_lasts) {
    start_server_as(server_key_generate(), 4, 0, NULL);
    gather(3);
    MemberView *visits[2];
    for (int visit = 0; visit < 2; visit++) {
        join_by(invite_of(server_address.text));
        await_seats(3);
        assert_int_equal(server_list_members(server, &visits[visit]), 3);
        go(next_is(NEXT_TITLE));
        wait_ticks(TICKS_PER_SECOND);
    }
    for (const MemberView *first = visits[0]; first < visits[0] + 3; first++) {
        for (const MemberView *again = visits[1]; again < visits[1] + 3; again++) {
            assert_int_equal(identity_equal(first->identity, again->identity), strcmp(first->name, again->name) == 0);
        }
    }
    free(visits[0]);
    free(visits[1]);
}

TEST(a_couch_that_does_not_fit_is_told_so_and_takes_no_seat) {
    const Client *friend = fill_room(3);
    gather(2);
    join_by(room_of(friend));
    await(&FAILURE_SCREEN);
    assert_string_equal(failure_text(), "That room does not have seats for all 2 of you.");
    assert_int_equal(on_couch(), 2);
    assert_int_equal(frame_party_size(client_frame(friend)), 3);
}

TEST(seats_are_held_for_those_on_their_way_but_not_for_ever) {
    RoomCode code = client_status(fill_room(1))->code;
    add_friend(1, (JoinRequest){.mode = JOIN_BY_CODE, .code = code, .couch = 7, .companions = 2});
    JoinRequest stranger = {.mode = JOIN_BY_CODE, .code = code};
    assert_int_equal(client_status(add_friend(2, stranger))->reason, DISCONNECT_ROOM_FULL);
    client_destroy(friends[2]);
    assert_non_null(client_frame(
        add_friend(2, (JoinRequest){.mode = JOIN_BY_CODE, .code = code, .couch = 7, .is_companion = true})));
    wait_ticks(11 * TICKS_PER_SECOND);
    assert_non_null(client_frame(add_friend(3, stranger)));
}

TEST(joining_a_full_room_takes_a_bots_seat_or_says_why_not) {
    const Client *friend = fill_room(2);
    add_friend(2, (JoinRequest){.is_bot = true});
    gather(1);
    join_by(room_of(friend));
    await(&LOBBY_SCREEN);
    gather(2);
    await_seats(4);
    UNTIL(client_status(friends[2])->reason == DISCONNECT_KICKED);
    plug(2);
    hold_start(2);
    UNTIL(on_couch() == 2);
    assert_non_null(strstr(game->notice.text.text, "Player 3 has no seat"));
    assert_true(is_at(&LOBBY_SCREEN));
}

TEST(online_all_show_one_tick_and_jump_together) {
    fight_online(4);
    wait_ticks(30);
    set_key(SDL_SCANCODE_SPACE, true);
    for (int pad = 1; pad < PLAYERS_MAX; pad++) { set_button(pad, SDL_CONTROLLER_BUTTON_A, true); }
    float floor = avatar_at(0)->position.y, highest = floor;
    for (int tick = 0; tick < 60; tick++) {
        pass();
        highest = MAX(highest, avatar_at(0)->position.y);
        for (int place = 1; place < PLAYERS_MAX; place++) {
            assert_int_equal(frame_at(place)->tick, own_frame()->tick);
            assert_true(fabsf(avatar_at(place)->position.y - avatar_at(0)->position.y) < 1e-3F);
        }
    }
    assert_true(highest > floor + 2);
}

TEST(each_chats_and_pings_in_their_own_name_while_the_others_fight_on) {
    fight_online(2);
    tap(1, SDL_CONTROLLER_BUTTON_RIGHTSTICK);
    UNTIL(lines_heard() == 1);
    assert_string_equal(latest_line(at_place(0)->client)->name, "Player 2");

    press(SDL_SCANCODE_T);
    assert_true(is_at(&CHAT_SCREEN));
    type("k");
    set_key(SDL_SCANCODE_K, true);
    set_button(1, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true);
    wait_ticks(20);
    assert_int_equal(avatar_at(0)->move, MOVE_FREE);
    assert_int_equal(avatar_at(1)->move, MOVE_GUARD);
    tap(1, SDL_CONTROLLER_BUTTON_A);
    assert_true(is_at(&CHAT_SCREEN));
    press(SDL_SCANCODE_RETURN);
    UNTIL(lines_heard() == 2);
    assert_int_equal(latest_line(at_place(0)->client)->seat, frame_at(0)->seat);
}

TEST(in_the_lobby_each_renames_themselves_and_none_can_be_kicked_from_their_own_screen) {
    start_server(NULL);
    gather(2);
    join_by(invite_of(server_address.text));
    await_seats(2);
    await(&LOBBY_SCREEN);
    assert_int_equal(item_labelled("Kick"), NO_ITEM);
    tap(1, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    top()->menu.focus = item_labelled("Rename");
    tap(1, SDL_CONTROLLER_BUTTON_A);
    type("!");
    press(SDL_SCANCODE_RETURN);
    UNTIL(strcmp(avatar_at(1)->name, "Player 2!") == 0);
    assert_string_equal(avatar_at(0)->name, game->profile->name);
}

TEST(a_kicked_companion_stays_out_and_a_kicked_first_player_takes_the_couch_along) {
    Client *leader = fill_room(1);
    gather(3);
    join_by(room_of(leader));
    await_seats(4);
    client_kick(leader, frame_at(2)->seat);
    UNTIL(on_couch() == 2);
    hold_start(2);
    UNTIL(on_couch() == 2);
    await_seats(3);
    client_kick(leader, frame_at(0)->seat);
    await(&FAILURE_SCREEN);
    UNTIL(frame_party_size(client_frame(leader)) == 1);
}

TEST(the_lead_passes_to_a_couchs_first_player_who_cannot_kick_their_own) {
    const Client *leader = fill_room(2);
    gather(1);
    join_by(room_of(leader));
    await(&LOBBY_SCREEN);
    client_destroy(friends[1]);
    friends[1] = NULL;
    gather(2);
    await_seats(3);
    assert_true(frame_at(1)->seat < frame_at(0)->seat);
    dismiss_friends();
    await_seats(2);
    assert_true(session_may_start(own_session()));
    client_kick(session_client(own_session()), frame_at(1)->seat);
    wait_ticks(30);
    assert_int_equal(seated(), 2);
}

TEST(after_an_outage_and_after_a_restart_the_whole_couch_is_back) {
    ServerKey key = server_key_generate();
    start_server_as(key, 1, 0, "secret");
    text_copy(game->keyring.password, sizeof game->keyring.password, "secret");
    gather(3);
    Invite invite = invite_of(server_address.text);
    join_by(invite);
    await_seats(3);
    for (int restarts = 0; restarts < 2; restarts++) {
        Server *running = server;
        if (restarts) { stop_server(); }
        server = NULL;
        UNTIL(session_status(own_session())->state == CLIENT_REJOINING);
        server = running;
        if (restarts) { start_server_as(key, 1, invite.port, "secret"); }
        for (int place = 0; place < 3; place++) {
            UNTIL(client_status(at_place(place)->client)->state == CLIENT_PLAYING);
        }
        await_seats(3);
        wait_ticks(30);
        assert_true(session_may_start(own_session()));
        assert_int_equal(frame_at(2)->tick, own_frame()->tick);
        assert_false(own_frame()->link.frozen);
    }
}

TEST(after_a_crash_the_seats_of_the_old_couch_are_freed_when_its_first_player_returns) {
    const Client *friend = fill_room(1);
    gather(3);
    Invite invite = room_of(friend);
    join_by(invite);
    await_seats(4);
    SeatToken token = session_status(own_session())->token;
    Launch *crashed = game;
    launch("Ann", game->now);
    UNTIL(!client_frame(friend)->avatars[1].connected && !client_frame(friend)->avatars[3].connected);
    add_friend(1, (JoinRequest){.mode = JOIN_BY_CODE, .code = invite.code, .token = token, .couch = 9});
    for (int tick = 0; frame_party_size(client_frame(friend)) > 2; tick++, pass()) {
        assert_true(tick < 5 * TICKS_PER_SECOND);
    }
    end_launch(crashed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_COUCH(quick_match_finds_a_room_with_seats_for_the_whole_couch),
        ON_COUCH(each_on_a_couch_has_an_identity_of_their_own_which_lasts),
        ON_COUCH(a_couch_that_does_not_fit_is_told_so_and_takes_no_seat),
        ON_COUCH(seats_are_held_for_those_on_their_way_but_not_for_ever),
        ON_COUCH(joining_a_full_room_takes_a_bots_seat_or_says_why_not),
        ON_COUCH(online_all_show_one_tick_and_jump_together),
        ON_COUCH(each_chats_and_pings_in_their_own_name_while_the_others_fight_on),
        ON_COUCH(in_the_lobby_each_renames_themselves_and_none_can_be_kicked_from_their_own_screen),
        ON_COUCH(a_kicked_companion_stays_out_and_a_kicked_first_player_takes_the_couch_along),
        ON_COUCH(the_lead_passes_to_a_couchs_first_player_who_cannot_kick_their_own),
        ON_COUCH(after_an_outage_and_after_a_restart_the_whole_couch_is_back),
        ON_COUCH(after_a_crash_the_seats_of_the_old_couch_are_freed_when_its_first_player_returns),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
