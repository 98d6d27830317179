/* The online screens, against servers on loopback. */
#include "friends.h"

#include "platform/system.h"
#include "scenes/online/lobby.h"
#include "support/drill.h"

#include <dirent.h>
#include <sodium.h>
#include <sys/stat.h>
#include <unistd.h>

static void arrive(const Scene *scene) {
    await(scene);
    app_draw(app);
}

static void restart(void) {
    SessionSetup plan = {.name = DEFAULT_PLAYER_NAME, .scope = app->plan.scope};
    Micros now = app->now;
    app_destroy(app);
    app = app_create(window.handle, window.view, window.audio, &catalog, &plan);
    app->now = now;
    app->draws_slowly = true;
    profile_open(app);
}

static Client *meet_friend(const char *invite) { return bring_friend(invite, "友 %n", ""); }

static void join_server(void) {
    online_join(app, invite_of(server_address.text));
    arrive(&LOBBY_SCENE);
}

static void host(void) {
    keeps_real_time = true;
    touch("Play together");
    touch("Host a room");
    arrive(&LOBBY_SCENE);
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
    arrive(&JOIN_MENU_SCENE);
    assert_int_equal(count_sockets(), before);
    touch("Search nearby");
    arrive(&NEARBY_SCENE);
    assert_int_equal(count_sockets(), before + 1);
    touch("Back");
    touch("Back");
    assert_int_equal(count_sockets(), before);
    host();
    assert_int_equal(count_sockets(), before + 2);
    app_leave(app);
    assert_int_equal(count_sockets(), before);
}

TEST(a_host_adds_and_removes_a_bot_kicks_and_closes_the_room) {
    host();
    Client *friend = meet_friend(app_invite(app).text);
    touch("Add bot");
    UNTIL(app_frame(app)->avatars[2].is_bot);
    touch("Remove");
    UNTIL(!app_frame(app)->avatars[2].seated);
    touch("Kick");
    arrive(&KICK_SCENE);
    touch("Kick");
    UNTIL(client_status(friend)->reason == DISCONNECT_KICKED);
    assert_string_equal(app->notice.text.text, "");
    touch("Leave");
    arrive(&LEAVING_SCENE);
    touch("Close the room");
    assert_null(app->session);
}

TEST(a_hosted_room_serves_while_the_window_hangs_and_keeps_its_key_and_public_address) {
    profile_open(app);
    host();
    ClientStatus own = *session_status(app->session);
    Address address = session_hosted_at(app->session);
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
    arrive(&PUBLIC_ADDRESS_SCENE);
    assert_contains(app->entry.problem.text, "not a server address");
    press(SDL_SCANCODE_BACKSPACE);
    press(SDL_SCANCODE_BACKSPACE);
    touch("Save");
    Invite invite = invite_of(app_invite(app).text);
    assert_string_equal(invite.host, "home.example");
    assert_int_equal(invite.port, address.port);
    assert_string_equal(invite.code.text, own.code.text);

    restart();
    host();
    assert_memory_equal(&session_status(app->session)->server_key, &own.server_key, sizeof(PublicKey));
    assert_contains(app_invite(app).text, "home.example");
    assert_int_equal(app->online.book.server_count, 0);
}

TEST(the_room_key_that_a_host_sees_is_the_one_that_guests_meet) {
    host();
    PublicKey met = client_status(meet_friend(app_invite(app).text))->server_key;
    touch("Room key");
    arrive(&ROOM_KEY_SCENE);
    touch("Copy key");
    char digits[2 * sizeof met + 1], *copied = SDL_GetClipboardText();
    assert_string_equal(copied, sodium_bin2hex(digits, sizeof digits, met.bytes, sizeof met));
    SDL_free(copied);
}

TEST(a_kick_spares_whoever_took_the_seat_while_the_leader_was_asked) {
    start_server(NULL);
    join_server();
    meet_friend(server_address.text);
    UNTIL(app_frame(app)->avatars[1].seated);
    touch("Kick");
    dismiss_friends();
    UNTIL(!app_frame(app)->avatars[1].seated);
    Client *newcomer = bring_friend(server_address.text, "Lynx", "");
    UNTIL(app_frame(app)->avatars[1].seated);
    arrive(&KICK_SCENE);
    touch("Kick");
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++) { pass(); }
    assert_int_equal(client_status(newcomer)->state, CLIENT_PLAYING);
}

TEST(a_hosted_win_is_on_the_board_back_in_the_lobby) {
    Catalog drills = test_catalog(&(Drill){.health = 1});
    app->catalog = &drills;
    host();
    client_choose_level(session_client(app->session), (LevelChoice){{"drill"}, DIFFICULTY_STORY, true});
    arrive(&GAME_SCENE);
    send_event((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_D}});
    UNTIL((press(SDL_SCANCODE_J), app->scene == &VICTORY_SCENE));
    int32_t millis = app_frame(app)->result.millis;
    run((int)(VICTORY_SCENE.menu_delay * TICKS_PER_SECOND) + 1);
    touch("Back to lobby");
    const Board *board = &client_talk(session_client(app->session))->board;
    UNTIL(board->count == 1);
    arrive(&LOBBY_SCENE);
    assert_int_equal(board->entries[0].millis, millis);
    assert_string_equal(board->entries[0].names[0], app->plan.name);
    app_leave(app);
    app->catalog = &catalog;
    catalog_free(&drills);
}

TEST(the_leader_takes_everyone_to_another_level_even_while_they_load) {
    start_server(NULL);
    Client *friend = meet_friend(server_address.text);
    online_join(app, invite_of(server_address.text));
    UNTIL(app->art_loaded);
    client_choose_level(friend, (LevelChoice){{"tutorial"}, DIFFICULTY_STORY, false});
    client_update(friend, app->now, IDLE_CONTROLS);
    server_update(server, app->now += micros_of(1));
    UNTIL(app->scene == &LOBBY_SCENE && app_frame(app)->difficulty == DIFFICULTY_STORY);

    dismiss_friends();
    UNTIL(frame_leads(app_frame(app)) && client_talk(session_client(app->session))->level_count > 0);
    touch("Level");
    press(SDL_SCANCODE_RIGHT);
    press(SDL_SCANCODE_RETURN);
    UNTIL(app->scene == &LOBBY_SCENE && app_frame(app)->content == catalog.levels[1]);
    assert_int_equal(app_frame(app)->difficulty, DIFFICULTY_NORMAL);
}

TEST(chat_and_pings_arrive_as_written_and_typing_moves_nobody) {
    start_server(NULL);
    join_server();
    Client *friend = meet_friend(app_invite(app).text);
    char unbroken[CHAT_TEXT_SIZE] = "";
    for (size_t at = 0; at + 3 < sizeof unbroken; at += 3) { memcpy(unbroken + at, "語", sizeof "語"); }
    client_say(friend, unbroken);
    UNTIL(app->online.chat.line_count == 1);
    arrive(&LOBBY_SCENE);

    touch("Start");
    await(&GAME_SCENE);
    assert_int_equal(app_frame(app)->own->move, MOVE_ABSENT);
    press(SDL_SCANCODE_G); /* It has no place to mark yet, so the lines below do not count it. */
    UNTIL(app_frame(app)->own->move == MOVE_FREE && app_frame(app)->own->grounded);
    press(SDL_SCANCODE_T);
    press(SDL_SCANCODE_W);
    type("%s%n <b>Привет</b> ");
    type("مرحبا");
    run(3);
    assert_true(app_frame(app)->own->grounded);
    arrive(&CHAT_SCENE);
    press(SDL_SCANCODE_RETURN);
    UNTIL(client_talk(friend)->line_count == 2);
    assert_string_equal(latest_line(friend)->text, "%s%n <b>Привет</b> مرحبا");

    press(SDL_SCANCODE_G);
    UNTIL(app->online.chat.line_count == 3 && client_talk(friend)->line_count == 3);
    assert_int_equal(latest_line(friend)->kind, CHAT_PINGED);
    assert_float_equal(latest_line(friend)->at.x, app_frame(app)->own->position.x, 0.1);
    arrive(&GAME_SCENE);
}

TEST(a_recent_server_can_be_watched_without_a_seat_or_the_lead) {
    profile_open(app);
    start_server(NULL);
    Client *friend = meet_friend(server_address.text);
    join_server();
    restart();
    assert_null(online_lost_seat(app));
    touch("Play together");
    touch("Spectate: off");
    touch("Last room");
    arrive(&LOBBY_SCENE);
    assert_true(app_frame(app)->spectating);
    assert_false(frame_leads(app_frame(app)));
    assert_int_equal(frame_party_size(app_frame(app)), 1);
    client_start_run(friend);
    arrive(&GAME_SCENE);
}

TEST(a_changed_key_is_put_to_the_player_before_the_password_goes) {
    profile_open(app);
    start_server(NULL);
    join_server();
    restart();
    stop_server();
    start_server_on(invite_of(server_address.text).port, "right");

    text_copy(app->plan.password, sizeof app->plan.password, "wrong");
    for (int visit = 0; visit < 2; visit++) {
        online_join(app, invite_of(server_address.text));
        arrive(&KEY_SCENE);
        assert_int_equal(server_counts(server).refusals[DISCONNECT_WRONG_PASSWORD], 0);
        touch(visit == 0 ? "Do not join" : "Trust the new key");
    }
    arrive(&PASSWORD_SCENE);
    assert_int_equal(server_counts(server).refusals[DISCONNECT_WRONG_PASSWORD], 1);
    PublicKey offered = client_status(bring_friend(server_address.text, "Lynx", "right"))->server_key;
    restart();
    assert_memory_equal(&app->online.book.servers[0].key, &offered, sizeof(PublicKey));
}

TEST(after_a_crash_the_seat_is_offered_and_regained_but_never_a_running_games) {
    profile_open(app);
    start_server(NULL);
    join_server();
    App *crashed = app;
    app = app_create(window.handle, window.view, window.audio, &catalog, &(SessionSetup){.name = "Again"});
    app->now = crashed->now;
    app->draws_slowly = true;
    profile_open(app);
    app->online.book.seat.process = getppid();
    assert_null(online_lost_seat(app));
    app->online.book.seat.process = system_process_id();
    assert_non_null(online_lost_seat(app));

    app_show(app, &SEAT_SCENE);
    arrive(&SEAT_SCENE);
    touch("Rejoin");
    arrive(&LOBBY_SCENE);
    assert_int_equal(frame_party_size(app_frame(app)), 1);
    assert_string_equal(app_frame(app)->avatars[app_frame(app)->seat].name, crashed->plan.name);
    app_destroy(crashed);
}

TEST(a_seat_whose_goodbye_was_lost_is_regained_by_joining_its_room_again) {
    profile_open(app);
    start_server(NULL);
    join_server();
    Invite room = online_invite(app);
    SeatToken token = session_status(app->session)->token;
    Session *unheard = app->session;
    app->session = NULL;
    online_finish(app);
    assert_null(online_lost_seat(app));

    online_join(app, room);
    arrive(&LOBBY_SCENE);
    assert_memory_equal(&session_status(app->session)->token, &token, sizeof token);
    assert_int_equal(frame_party_size(app_frame(app)), 1);
    session_destroy(unheard);
}

TEST(a_player_with_no_name_whose_goodbye_was_lost_gets_into_the_full_room_after_a_restart) {
    restart();
    start_server(NULL);
    join_server();
    Invite room = online_invite(app);
    for (int seat = 1; seat < PLAYERS_MAX; seat++) { meet_friend(app_invite(app).text); }
    const Invite ways[] = {room, invite_of(server_address.text)};
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        Session *unheard = app->session;
        app->session = NULL;
        restart();
        assert_null(online_lost_seat(app));
        online_join(app, ways[way]);
        arrive(&LOBBY_SCENE);
        assert_string_equal(online_invite(app).code.text, room.code.text);
        assert_int_equal(server_counts(server).players, PLAYERS_MAX);
        /* Or a second window would take the seat from this one. */
        assert_true(sodium_is_zero(app->online.book.servers[0].left.bytes, sizeof(SeatToken)));
        session_destroy(unheard);
    }
}

TEST(a_left_seats_token_is_kept_for_its_own_key_alone) {
    install_sample("online-2.json", "riposte/online.json");
    profile_open(app);
    AddressBook *book = &app->online.book;
    KnownServer arena = book->servers[0];
    address_book_meet(book, &arena.invite, arena.key);
    assert_int_equal(book->servers[0].left.bytes[15], 5);
    address_book_meet(book, &arena.invite, (PublicKey){{9}});
    assert_true(sodium_is_zero(book->servers[0].left.bytes, sizeof(SeatToken)));
}

TEST(the_first_address_book_still_opens_and_a_full_one_forgets_the_oldest) {
    install_sample("online-1.json", "riposte/online.json");
    profile_open(app);
    AddressBook *book = &app->online.book;
    Invite arena = invite_of("ARENA.example:7500"), neighbour = invite_of("192.168.1.20");
    assert_int_equal(address_book_find(book, &arena)->key.bytes[31], 1);
    assert_int_equal(online_lost_seat(app)->token.bytes[15], 3);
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
