/* The lobby on a server that has a web page. */
#include "friends.h"

#include "support/process.h"
#include "support/udp_link.h"

#define MOTD "Be kind <b>%s</b> é"

static void join_server_that_says(ServerConfig config) {
    ServerKey key = server_key_generate();
    server_link = link_listen_udp((Address){IP_V4_LOOPBACK}, server_peers_for(1), &key, &(Error){0});
    config.catalog = game->catalog;
    config.rooms_max = 1;
    server = server_create(&config, server_link, game->now);
    join_by((Invite){.host = "127.0.0.1", .port = link_address(server_link).port});
    await(&LOBBY_SCREEN);
}

TEST(the_invite_is_one_link_and_its_qr_code_can_be_scanned) {
    join_server_that_says((ServerConfig){.about = {.has_page = true, .public_url = {"https://play.example.org"}}});
    Line link = line_of("https://play.example.org/%s", session_status(own_session())->code.text);
    touch("Copy invite");
    char *copied = SDL_GetClipboardText();
    assert_string_equal(
        copied, line_of("%s#%s", link.text, fingerprint_of(&session_status(own_session())->server_key).text).text);
    SDL_free(copied);

    run(60);
    draw();
    Path picture = path_format("%s/lobby.png", scratch_folder().text);
    assert_true(view_save_png(window.view, picture.text, &(Error){0}));
    Process scanner;
    assert_int_equal(process_run(&scanner, WORDS("zbarimg", "--quiet", "--nodbus", "--raw", "--oneshot", picture.text)),
                     0);
    assert_string_equal(process_stdout(&scanner), link.text);
    process_free(&scanner);
}

TEST(the_hosts_message_is_shown_as_written_and_no_page_is_promised) {
    join_server_that_says((ServerConfig){.about = {.motd = MOTD}});
    assert_string_equal(client_talk(session_client(own_session()))->lines[0].text, MOTD);
    assert_false(invite_is_link(own_invite().text));
}

TEST(guests_do_not_wait_for_a_host_who_has_closed_the_room) {
    join_server_that_says((ServerConfig){.stops_for_good = true});
    stop_server();
    await(&FAILURE_SCREEN);
    assert_string_equal(failure_text(), "The host closed the room.");
}

static int open_full_size(void **state) { return (void)state, open_window_sized("dummy", 1280, 720); }

int main(void) {
    const struct CMUnitTest tests[] = {
        TOGETHER(the_invite_is_one_link_and_its_qr_code_can_be_scanned),
        TOGETHER(the_hosts_message_is_shown_as_written_and_no_page_is_promised),
        TOGETHER(guests_do_not_wait_for_a_host_who_has_closed_the_room),
    };
    return cmocka_run_group_tests(tests, open_full_size, close_window);
}
