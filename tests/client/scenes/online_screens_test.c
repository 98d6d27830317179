/* The online screens, against servers on loopback. */
#include "friends.h"

#include "platform/system.h"
#include "scenes/screens/party.h"
#include "support/drill.h"

#include <dirent.h>
#include <sodium.h>
#include <sys/stat.h>
#include <unistd.h>

static void arrive(const ScreenType *screen) {
    await(screen);
    draw();
}

static void restart(void) {
    Micros now = game->now;
    end_launch(game);
    launch(DEFAULT_PLAYER_NAME, now);
    profile_open(game->profile);
}

/* Takes the connection away from the session, which so ends without a goodbye. */
static Client *cut_off(void) {
    Client *unheard = game->player.client;
    game->player.client = NULL;
    return unheard;
}

static Client *meet_friend(const char *invite) { return bring_friend(invite, "友 %n", ""); }

static void join_server(void) {
    join_by(invite_of(server_address.text));
    arrive(&LOBBY_SCREEN);
}

static void host(void) {
    keeps_real_time = true;
    touch("Play together");
    touch("Host a room");
    touch("This network");
    arrive(&LOBBY_SCREEN);
}

static int count_sockets(void) {
    DIR *folder = opendir("/proc/self/fd");
    int count = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        struct stat status;
        count += fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 && S_ISSOCK(status.st_mode);
    }
    if (folder) { closedir(folder); }
    return count;
}

TEST(no_socket_is_open_but_while_the_player_searches_or_hosts) {
    int before = count_sockets();
    touch("Play together");
    arrive(&JOIN_MENU_SCREEN);
    assert_int_equal(count_sockets(), before);
    touch("Search nearby");
    arrive(&NEARBY_SCREEN);
    assert_int_equal(count_sockets(), before + 1);
    touch("Back");
    touch("Back");
    assert_int_equal(count_sockets(), before);
    host();
    assert_int_equal(count_sockets(), before + 3); /* UDP and TCP for the guests, and the host's own connection. */
    go(next_is(NEXT_TITLE));
    assert_int_equal(count_sockets(), before);
}

TEST(a_host_adds_and_removes_a_bot_kicks_and_closes_the_room) {
    host();
    Client *friend = meet_friend(own_invite().text);
    touch("Add bot");
    UNTIL(own_frame()->avatars[2].is_bot);
    touch("Remove");
    UNTIL(!own_frame()->avatars[2].seated);
    touch("Kick");
    arrive(&KICK_SCREEN);
    touch("Kick");
    UNTIL(client_status(friend)->reason == DISCONNECT_KICKED);
    assert_string_equal(game->notice.text.text, "");
    RoomCode known_to_friend = session_status(own_session())->code;
    touch("Leave");
    arrive(&LEAVING_SCREEN);
    touch("Close the room");
    assert_null(own_session());
    go(next_is(NEXT_TITLE));
    host();
    assert_string_not_equal(session_status(own_session())->code.text, known_to_friend.text);
}

TEST(a_hosted_room_serves_while_the_window_hangs_and_keeps_its_key_and_public_address) {
    profile_open(game->profile);
    host();
    ClientStatus own = *session_status(own_session());
    Address address = session_host_status(own_session()).nearby;
    ClientConfig config = {.server = address, .catalog = &catalog};
    Client *friend = client_create(&config, link_create_udp(&(Error){0}), 0);
    for (Micros began = clock_now(); !client_frame(friend) || client_frame(friend)->tick < 45;) {
        assert_true(clock_now() - began < 60 * MICROS_PER_SECOND);
        client_update(friend, clock_now() - began, IDLE_CONTROLS);
        clock_sleep_until(clock_now() + micros_of(1));
    }
    client_destroy(friend);

    touch("Public address");
    type("home.example:0");
    touch("Save");
    arrive(&PUBLIC_ADDRESS_SCREEN);
    assert_contains(typed()->problem.text, "not a server address");
    press(SDL_SCANCODE_BACKSPACE);
    press(SDL_SCANCODE_BACKSPACE);
    touch("Save");
    Invite invite = invite_of(own_invite().text);
    assert_string_equal(invite.host, "home.example");
    assert_int_equal(invite.port, address.port);
    assert_string_equal(invite.code.text, own.code.text);

    restart();
    host();
    assert_memory_equal(&session_status(own_session())->server_key, &own.server_key, sizeof(PublicKey));
    assert_contains(own_invite().text, "home.example");
    assert_int_equal(game->profile->book.server_count, 0);
}

TEST(a_host_whom_no_router_answers_gets_no_link_and_opens_the_room_on_a_server) {
    start_server(NULL);
    keeps_real_time = true;
    touch("Play together");
    touch("Host a room");
    touch("Friends anywhere");
    arrive(&LOBBY_SCREEN);
    assert_string_equal(own_invite().text, "No link yet");
    touch("Use a server");
    arrive(&INVITE_SCREEN);
    type(server_address.text);
    touch("Join");
    arrive(&LOBBY_SCREEN);
    assert_false(session_hosts(own_session()) || session_status(own_session())->is_open);
    assert_contains(own_invite().text, server_address.text);
}

TEST(the_room_key_that_a_host_sees_is_the_one_that_guests_meet) {
    host();
    PublicKey met = client_status(meet_friend(own_invite().text))->server_key;
    touch("Room key");
    arrive(&ROOM_KEY_SCREEN);
    touch("Copy key");
    char digits[2 * sizeof met + 1], *copied = SDL_GetClipboardText();
    assert_string_equal(copied, sodium_bin2hex(digits, sizeof digits, met.bytes, sizeof met));
    SDL_free(copied);
}

TEST(a_kick_spares_whoever_took_the_seat_while_the_leader_was_asked) {
    start_server(NULL);
    join_server();
    meet_friend(server_address.text);
    UNTIL(own_frame()->avatars[1].seated);
    touch("Kick");
    dismiss_friends();
    UNTIL(!own_frame()->avatars[1].seated);
    Client *newcomer = bring_friend(server_address.text, "Lynx", "");
    UNTIL(own_frame()->avatars[1].seated);
    arrive(&KICK_SCREEN);
    touch("Kick");
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++) { pass(); }
    assert_int_equal(client_status(newcomer)->state, CLIENT_PLAYING);
}

TEST(a_hosted_win_is_on_the_board_back_in_the_lobby) {
    Catalog drills = test_catalog(&(Drill){.health = 1});
    game->catalog = &drills;
    renew_shell(&window);
    host();
    client_choose_level(session_client(own_session()), (LevelChoice){{"drill"}, DIFFICULTY_STORY, true});
    arrive(&FIGHT_SCREEN);
    send_event((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_D}});
    UNTIL((press(SDL_SCANCODE_J), is_at(&VICTORY_SCREEN)));
    int32_t millis = own_frame()->result.millis;
    await(&VICTORY_SCREEN);
    touch("Back to lobby");
    const Board *board = &client_talk(session_client(own_session()))->board;
    UNTIL(board->count == 1);
    arrive(&LOBBY_SCREEN);
    assert_int_equal(board->entries[0].millis, millis);
    assert_string_equal(board->entries[0].names[0], game->profile->name);
    game->catalog = &catalog;
    renew_shell(&window);
    catalog_free(&drills);
}

TEST(the_leader_takes_everyone_to_another_level_even_while_they_load) {
    start_server(NULL);
    Client *friend = meet_friend(server_address.text);
    join_by(invite_of(server_address.text));
    UNTIL(session_status(own_session())->content);
    client_choose_level(friend, (LevelChoice){{"tutorial"}, DIFFICULTY_STORY, false});
    client_update(friend, game->now, IDLE_CONTROLS);
    server_update(server, game->now += micros_of(1));
    UNTIL(is_at(&LOBBY_SCREEN) && own_frame()->difficulty == DIFFICULTY_STORY);

    dismiss_friends();
    UNTIL(frame_leads(own_frame()) && client_talk(session_client(own_session()))->level_count > 0);
    touch("Level");
    press(SDL_SCANCODE_RIGHT);
    press(SDL_SCANCODE_RETURN);
    UNTIL(is_at(&LOBBY_SCREEN) && own_frame()->content == catalog.levels[1]);
    assert_int_equal(own_frame()->difficulty, DIFFICULTY_NORMAL);
}

TEST(chat_and_pings_arrive_as_written_and_typing_moves_nobody) {
    start_server(NULL);
    join_server();
    Client *friend = meet_friend(own_invite().text);
    char unbroken[CHAT_TEXT_SIZE] = "";
    for (size_t at = 0; at + 3 < sizeof unbroken; at += 3) { memcpy(unbroken + at, "語", sizeof "語"); }
    client_set_readiness(friend, (Readiness){.ready = true});
    client_say(friend, unbroken);
    UNTIL(lines_heard() == 1 && own_frame()->avatars[1].ready);
    arrive(&LOBBY_SCREEN);

    touch("Start");
    await(&FIGHT_SCREEN);
    assert_int_equal(own_frame()->own->move, MOVE_ABSENT);
    press(SDL_SCANCODE_G); /* It has no place to mark yet, so the lines below do not count it. */
    UNTIL(own_frame()->own->move == MOVE_FREE && own_frame()->own->grounded);
    press(SDL_SCANCODE_T);
    press(SDL_SCANCODE_W);
    type("%s%n <b>Привет</b> ");
    type("مرحبا");
    run(3);
    assert_true(own_frame()->own->grounded);
    arrive(&CHAT_SCREEN);
    press(SDL_SCANCODE_RETURN);
    UNTIL(client_talk(friend)->line_count == 2);
    assert_string_equal(latest_line(friend)->text, "%s%n <b>Привет</b> مرحبا");

    press(SDL_SCANCODE_G);
    UNTIL(lines_heard() == 3 && client_talk(friend)->line_count == 3);
    assert_int_equal(latest_line(friend)->kind, CHAT_PINGED);
    assert_float_equal(latest_line(friend)->at.x, own_frame()->own->position.x, 0.1);
    arrive(&FIGHT_SCREEN);
}

TEST(a_recent_server_can_be_watched_without_a_seat_or_the_lead) {
    profile_open(game->profile);
    start_server(NULL);
    Client *friend = meet_friend(server_address.text);
    join_server();
    restart();
    assert_null(keyring_lost_seat(&game->keyring));
    touch("Play together");
    touch("Spectate: off");
    touch("Last room");
    arrive(&LOBBY_SCREEN);
    assert_true(own_frame()->spectating);
    assert_false(frame_leads(own_frame()));
    assert_int_equal(frame_party_size(own_frame()), 1);
    client_start_run(friend);
    arrive(&FIGHT_SCREEN);
}

TEST(a_changed_key_is_put_to_the_player_before_the_password_goes) {
    profile_open(game->profile);
    start_server(NULL);
    join_server();
    restart();
    stop_server();
    start_server_on(invite_of(server_address.text).port, "right");

    text_copy(game->keyring.password, sizeof game->keyring.password, "wrong");
    for (int visit = 0; visit < 2; visit++) {
        join_by(invite_of(server_address.text));
        arrive(&CHANGED_KEY_SCREEN);
        assert_int_equal(server_counts(server).refusals[DISCONNECT_WRONG_PASSWORD], 0);
        touch(visit == 0 ? "Do not join" : "Trust the new key");
    }
    arrive(&PASSWORD_SCREEN);
    assert_int_equal(server_counts(server).refusals[DISCONNECT_WRONG_PASSWORD], 1);
    PublicKey offered = client_status(bring_friend(server_address.text, "Lynx", "right"))->server_key;
    restart();
    assert_memory_equal(&game->profile->book.servers[0].key, &offered, sizeof(PublicKey));
}

TEST(after_a_crash_the_seat_is_offered_and_regained_but_never_a_running_games) {
    profile_open(game->profile);
    start_server(NULL);
    join_server();
    Launch *crashed = game;
    launch("Again", crashed->now);
    profile_open(game->profile);
    game->profile->book.seat.process = getppid();
    assert_null(keyring_lost_seat(&game->keyring));
    game->profile->book.seat.process = system_process_id();
    assert_non_null(keyring_lost_seat(&game->keyring));

    go(next_show(lost_seat_screen(&game->keyring, next_is(NEXT_TITLE))));
    arrive(&LOST_SEAT_SCREEN);
    touch("Rejoin");
    arrive(&LOBBY_SCREEN);
    assert_int_equal(frame_party_size(own_frame()), 1);
    assert_string_equal(own_frame()->avatars[own_frame()->seat].name, crashed->profile->name);
    end_launch(crashed);
}

TEST(a_seat_whose_goodbye_was_lost_is_regained_by_joining_its_room_again) {
    profile_open(game->profile);
    start_server(NULL);
    join_server();
    Invite room = room_invite(own_session(), &game->profile->book);
    SeatToken token = session_status(own_session())->token;
    Client *unheard = cut_off();
    go(next_is(NEXT_TITLE));
    assert_null(keyring_lost_seat(&game->keyring));

    join_by(room);
    arrive(&LOBBY_SCREEN);
    assert_memory_equal(&session_status(own_session())->token, &token, sizeof token);
    assert_int_equal(frame_party_size(own_frame()), 1);
    client_destroy(unheard);
}

TEST(a_player_with_no_name_whose_goodbye_was_lost_gets_into_the_full_room_after_a_restart) {
    restart();
    start_server(NULL);
    join_server();
    Invite room = room_invite(own_session(), &game->profile->book);
    for (int seat = 1; seat < PLAYERS_MAX; seat++) { meet_friend(own_invite().text); }
    const Invite ways[] = {room, invite_of(server_address.text)};
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        Client *unheard = cut_off();
        restart();
        assert_null(keyring_lost_seat(&game->keyring));
        join_by(ways[way]);
        arrive(&LOBBY_SCREEN);
        assert_string_equal(room_invite(own_session(), &game->profile->book).code.text, room.code.text);
        assert_int_equal(server_counts(server).players, PLAYERS_MAX);
        /* Or a second window would take the seat from this one. */
        assert_true(sodium_is_zero(game->profile->book.servers[0].left.bytes, sizeof(SeatToken)));
        client_destroy(unheard);
    }
}

TEST(a_left_seats_token_is_kept_for_its_own_key_alone) {
    install_sample("online-2.json", "riposte/online.json");
    profile_open(game->profile);
    AddressBook *book = &game->profile->book;
    KnownServer arena = book->servers[0];
    address_book_meet(book, &arena.invite, arena.key);
    assert_int_equal(book->servers[0].left.bytes[15], 5);
    address_book_meet(book, &arena.invite, (PublicKey){{9}});
    assert_true(sodium_is_zero(book->servers[0].left.bytes, sizeof(SeatToken)));
}

TEST(the_first_address_book_still_opens_and_a_full_one_forgets_the_oldest) {
    install_sample("online-1.json", "riposte/online.json");
    profile_open(game->profile);
    AddressBook *book = &game->profile->book;
    Invite arena = invite_of("ARENA.example:7500"), neighbour = invite_of("192.168.1.20");
    assert_int_equal(address_book_find(book, &arena)->key.bytes[31], 1);
    assert_int_equal(keyring_lost_seat(&game->keyring)->token.bytes[15], 3);
    assert_int_equal(book->host_secret[31], 4);
    assert_string_equal(book->public_address.text, "home.example");

    address_book_meet(book, &neighbour, (PublicKey){{9}});
    for (int port = 1; port < KNOWN_SERVERS_MAX; port++) {
        address_book_meet(book, &(Invite){"other.example", (uint16_t)port}, (PublicKey){{0}});
    }
    assert_null(address_book_find(book, &arena));
    assert_int_equal(address_book_find(book, &neighbour)->key.bytes[0], 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TOGETHER(no_socket_is_open_but_while_the_player_searches_or_hosts),
        TOGETHER(a_host_adds_and_removes_a_bot_kicks_and_closes_the_room),
        TOGETHER(a_hosted_room_serves_while_the_window_hangs_and_keeps_its_key_and_public_address),
        TOGETHER(a_host_whom_no_router_answers_gets_no_link_and_opens_the_room_on_a_server),
        TOGETHER(the_room_key_that_a_host_sees_is_the_one_that_guests_meet),
        TOGETHER(a_kick_spares_whoever_took_the_seat_while_the_leader_was_asked),
        TOGETHER(a_hosted_win_is_on_the_board_back_in_the_lobby),
        TOGETHER(the_leader_takes_everyone_to_another_level_even_while_they_load),
        TOGETHER(chat_and_pings_arrive_as_written_and_typing_moves_nobody),
        TOGETHER(a_recent_server_can_be_watched_without_a_seat_or_the_lead),
        TOGETHER(a_changed_key_is_put_to_the_player_before_the_password_goes),
        TOGETHER(after_a_crash_the_seat_is_offered_and_regained_but_never_a_running_games),
        TOGETHER(a_seat_whose_goodbye_was_lost_is_regained_by_joining_its_room_again),
        TOGETHER(a_player_with_no_name_whose_goodbye_was_lost_gets_into_the_full_room_after_a_restart),
        TOGETHER(a_left_seats_token_is_kept_for_its_own_key_alone),
        TOGETHER(the_first_address_book_still_opens_and_a_full_one_forgets_the_oldest),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
