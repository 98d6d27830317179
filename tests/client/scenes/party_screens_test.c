/* Getting a party into a room of its own and keeping it there, through the screens. */
#include "friends.h"

#include "scenes/screens/party.h"

static const ClientStatus *status(void) { return session_status(own_session()); }

static void type_invite(const char *invite) {
    touch("Enter an invite");
    type(invite);
    press(SDL_SCANCODE_RETURN);
}

static void join_server(void) {
    join_by(invite_of(server_address.text));
    await(&LOBBY_SCREEN);
}

static Invite copied_invite(void) {
    touch("Copy invite");
    char *copied = SDL_GetClipboardText();
    Invite invite = invite_of(copied);
    SDL_free(copied);
    return invite;
}

static bool stranger_gets_in(void) {
    Client *stranger = bring_friend(server_address.text, "Stranger", "");
    return strcmp(client_status(stranger)->code.text, status()->code.text) == 0;
}

TEST(a_private_room_takes_only_its_invite_until_the_leader_opens_it) {
    start_server_as(server_key_generate(), 4, 0, NULL);
    game->profile->settings.values[SETTING_DIFFICULTY] = DIFFICULTY_BRUTAL;
    touch("Play together");
    touch("Private: off");
    type_invite(server_address.text);
    await(&LOBBY_SCREEN);
    assert_false(status()->is_open);
    assert_int_equal(own_frame()->difficulty, DIFFICULTY_BRUTAL);
    assert_false(stranger_gets_in());
    dismiss_friends();

    bring_friend(own_invite().text, "Lynx", "");
    UNTIL(own_frame()->avatars[1].seated);
    touch("Make open");
    UNTIL(status()->is_open);
    assert_true(stranger_gets_in());
    touch("Start");
    await(&FIGHT_SCREEN);
    press(SDL_SCANCODE_ESCAPE);
    touch("Make private");
    UNTIL(!status()->is_open);
}

TEST(a_difficulty_from_the_command_line_holds_in_a_quick_match) {
    start_server_as(server_key_generate(), 4, 0, NULL);
    bring_friend(server_address.text, "Lynx", "");
    game->options.has_difficulty = true;
    game->options.difficulty = DIFFICULTY_BRUTAL;
    touch("Play together");
    type_invite(server_address.text);
    await(&ROOM_LIST_SCREEN);
    touch("Quick match");
    await(&LOBBY_SCREEN);
    assert_int_equal(own_frame()->difficulty, DIFFICULTY_BRUTAL);
}

TEST(a_guest_can_start_while_the_leader_is_away_but_not_kick) {
    start_server(NULL);
    bring_friend(server_address.text, "Lynx", "");
    join_server();
    assert_int_equal(item_labelled("Start"), NO_ITEM);
    UNTIL(item_labelled("Start") != NO_ITEM);
    assert_false(frame_leads(own_frame()));
    assert_int_equal(item_labelled("Kick"), NO_ITEM);
    assert_int_equal(item_labelled("Make private"), NO_ITEM);
    touch("Start");
    await(&FIGHT_SCREEN);
}

TEST(after_a_server_restart_the_game_returns_to_the_same_room_by_itself) {
    ServerKey key = server_key_generate();
    start_server_as(key, 1, 0, NULL);
    join_server();
    RoomCode code = status()->code;
    touch("Start");
    await(&FIGHT_SCREEN);
    stop_server();
    UNTIL(status()->state == CLIENT_REJOINING);
    assert_contains(status()->why.text, "restarting");
    draw();
    start_server_as(key, 1, invite_of(server_address.text).port, NULL);
    await(&LOBBY_SCREEN);
    assert_string_equal(status()->code.text, code.text);
}

static RoomCode host_once(void) {
    keeps_real_time = true;
    touch("Play together");
    touch("Host a room");
    touch("This network");
    await(&LOBBY_SCREEN);
    RoomCode code = status()->code;
    go(next_is(NEXT_TITLE));
    return code;
}

TEST(a_game_that_is_hosted_again_keeps_its_code_for_half_a_day) {
    RoomCode first = host_once();
    assert_string_equal(host_once().text, first.text);
    game->profile->book.hosted_at -= 13 * 60 * 60;
    assert_string_not_equal(host_once().text, first.text);
}

TEST(a_public_address_without_a_port_gets_the_hosts_own) {
    static const struct {
        const char *address;
        int port; /* 0 for the host's own. */
    } CASES[] = {{"[2001:db8::1]", 0}, {"[2001:db8::1]:7460", 7460}, {"home.example", 0}, {"home.example:81", 81}};
    keeps_real_time = true;
    go(next_play((SessionSetup){.kind = SESSION_HOST}));
    await(&LOBBY_SCREEN);
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        text_copy(game->profile->book.public_address.text, sizeof(InviteText), CASES[index].address);
        int port = CASES[index].port ? CASES[index].port : session_host_status(own_session()).nearby.port;
        assert_int_equal(invite_of(own_invite().text).port, port);
    }
}

TEST(a_kick_outlasts_a_new_name) {
    start_server(NULL);
    Client *leader = bring_friend(server_address.text, "Lynx", "");
    join_server();
    Invite room = copied_invite();
    client_kick(leader, own_frame()->seat);
    await(&FAILURE_SCREEN);
    profile_rename_at(game->profile, 0, "Somebody else");
    join_by(room);
    await(&FAILURE_SCREEN);
    assert_contains(failure_text(), "removed from the room");
}

TEST(a_copied_invite_names_the_key_and_another_server_is_neither_joined_nor_pinned) {
    ServerKey key = server_key_generate();
    start_server_as(key, 1, 0, NULL);
    join_server();
    Invite invite = copied_invite();
    assert_string_equal(invite.fingerprint.text, fingerprint_of(&key.public_key).text);
    assert_null(strchr(own_invite().text, '#'));
    go(next_is(NEXT_TITLE));
    stop_server();
    start_server_on(invite.port, NULL);

    game->profile->book.server_count = 0;
    join_by(invite);
    await(&FAILURE_SCREEN);
    assert_string_equal(failure_text(), disconnect_explain(DISCONNECT_WRONG_KEY, 0).text);
    assert_int_equal(game->profile->book.server_count, 0);
}

TEST(a_password_counts_however_its_accent_and_spaces_were_typed) {
    start_server("caf\u00E9");
    join_by(invite_of(server_address.text));
    await(&PASSWORD_SCREEN);
    type(" \u200B");
    press(SDL_SCANCODE_RETURN);
    assert_true(is_at(&PASSWORD_SCREEN) && typed()->problem.text[0]);
    type("cafe\u0301\u00A0");
    press(SDL_SCANCODE_RETURN);
    await(&LOBBY_SCREEN);
}

TEST(a_long_frame_at_any_step_of_a_join_only_delays_it) {
    start_server_as(server_key_generate(), 16, 0, NULL);
    for (int frames_before = 0; frames_before < 10; frames_before++) {
        join_by(invite_of(server_address.text));
        run(frames_before);
        for (Micros until = game->now + 8 * MICROS_PER_SECOND; game->now < until;) {
            server_update(server, game->now += micros_of(1));
        }
        await(&LOBBY_SCREEN);
        assert_string_equal(failure_text(), "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TOGETHER(a_private_room_takes_only_its_invite_until_the_leader_opens_it),
        TOGETHER(a_difficulty_from_the_command_line_holds_in_a_quick_match),
        TOGETHER(a_guest_can_start_while_the_leader_is_away_but_not_kick),
        TOGETHER(after_a_server_restart_the_game_returns_to_the_same_room_by_itself),
        TOGETHER(a_game_that_is_hosted_again_keeps_its_code_for_half_a_day),
        TOGETHER(a_public_address_without_a_port_gets_the_hosts_own),
        TOGETHER(a_kick_outlasts_a_new_name),
        TOGETHER(a_copied_invite_names_the_key_and_another_server_is_neither_joined_nor_pinned),
        TOGETHER(a_password_counts_however_its_accent_and_spaces_were_typed),
        TOGETHER(a_long_frame_at_any_step_of_a_join_only_delays_it),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
