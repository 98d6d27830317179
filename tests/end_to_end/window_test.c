/* The real window on a virtual display, worked by real key presses and mouse strokes, against a real server. */
#include "support/display.h"

#include "core/text.h"
#include "protocol/invite.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Process server, bots, window, guest;
static InviteText invite;

static Process start_on_display(const char *const *words) { return process_start(words, WORDS(DRIVERS_LEAK)); }

static void await_title(const char *pattern) { display_await_title(&window, pattern); }

static int start_display_server_and_bots(void **state) {
    (void)state;
    display_start("640x360");
    uint16_t port = 0;
    server = process_start_server(NULL, &port);
    Invite address = {.host = "127.0.0.1", .port = port};
    bots = process_start(WORDS("riposte-bot", "join", invite_format(&address).text, "--bots", "3", "--players", "4",
                               "--skill", "average", "--difficulty", "story", "--seconds", "600"),
                         NULL);
    const char *line = process_await(&bots, "invite: ");
    text_copy_bytes(invite.text, sizeof invite.text, line, strcspn(line, "\n"));
    return 0;
}

static int stop_them(void **state) {
    (void)state;
    process_free(&bots);
    process_free(&server);
    display_stop();
    return 0;
}

static int free_window(void **state) {
    (void)state;
    process_free(&window);
    process_free(&guest);
    return 0;
}

typedef struct {
    long strafed, jumps, dashes, guards;
} Moves;

static long count_in(const char *line, const char *key) {
    assert_contains(line, key);
    return strtol(strstr(line, key) + strlen(key), NULL, 10);
}

/* Takes the fourth seat, performs `rounds` times and leaves. Returns what the server's simulation counted. */
static Moves visit(void (*perform)(void), int rounds) {
    static int visits;
    char name[32], reason[64];
    snprintf(name, sizeof name, "Visitor%d", ++visits);
    snprintf(reason, sizeof reason, "%s left room ", name);
    window = start_on_display(WORDS("riposte", invite.text, "--name", name, "--size", "640x360"));
    await_title("Riposte - Fight");
    for (int round = 0; round < rounds; round++) { perform(); }
    process_end_well(&window);
    const char *line = process_await(&server, reason);
    print_message("%s: %.*s\n", name, (int)strcspn(line, "\n"), line);
    return (Moves){count_in(line, "strafed="), count_in(line, "jumps="), count_in(line, "dashes="),
                   count_in(line, "guards=")};
}

/* The server must count at least the moves `wanted`, and no strafe, jump or dash besides (any stroke starts as a
 * guard). A player who is arriving, reeling or down cannot act, so ever longer visits follow until it has. */
static void assert_server_counts(void (*perform)(void), Moves wanted) {
    for (int rounds = 2; rounds <= 32; rounds *= 2) {
        Moves seen = visit(perform, rounds);
        assert_true(wanted.strafed || !seen.strafed);
        assert_true(wanted.jumps || !seen.jumps);
        assert_true(wanted.dashes || !seen.dashes);
        if (seen.strafed >= wanted.strafed && seen.jumps >= wanted.jumps && seen.dashes >= wanted.dashes &&
            seen.guards >= wanted.guards) {
            return;
        }
    }
    fail_msg("the server never counted every move");
}

static void press_keys(void) {
    XDO("keydown", "a", "sleep", "0.3", "keyup", "a", "key", "w", "sleep", "0.6", "key", "l", "sleep", "0.5", "keydown",
        "k", "sleep", "0.3", "keyup", "k", "sleep", "0.2");
}

static void swipe(const char *x, const char *y) {
    XDO("mousemove", "320", "120", "mousedown", "1", "mousemove_relative", "--", x, y, "mousemove_relative", "--", x, y,
        "mousemove_relative", "--", x, y, "mouseup", "1", "sleep", "0.7");
}

static void swipe_up_and_left(void) {
    swipe("2", "-15");
    swipe("-15", "3");
}

static void hold_the_button(void) {
    XDO("mousemove", "320", "120", "mousedown", "1", "sleep", "0.4", "mouseup", "1", "sleep", "0.4");
}

TEST(the_server_registers_strafe_jump_dash_and_guard_from_keys) {
    assert_server_counts(press_keys, (Moves){.strafed = 5, .jumps = 1, .dashes = 1, .guards = 1});
}

TEST(the_server_registers_jump_and_dash_from_mouse_swipes) {
    assert_server_counts(swipe_up_and_left, (Moves){.jumps = 1, .dashes = 1});
}

TEST(the_server_registers_guard_from_the_mouse_button) { assert_server_counts(hold_the_button, (Moves){.guards = 1}); }

TEST(a_new_player_plays_solo_then_joins_by_typing_an_invite) {
    window = start_on_display(WORDS("riposte", "--name", "Newcomer", "--size", "640x360"));
    await_title("^Riposte$");
    XDO("key", "Return");
    await_title("Riposte - Fight");
    XDO("key", "Escape");
    await_title("Riposte - Menu");
    XDO("key", "Down", "Down", "Down", "Return");
    await_title("^Riposte$");

    XDO("key", "Down", "Down", "Return", "Right", "Return");
    await_title("Riposte - Join");
    XDO("type", invite.text);
    XDO("key", "Return");
    await_title("Riposte - (Fight|Victory|Defeat)");
    process_end_well(&window);
    process_await(&server, "Newcomer left room ");
}

TEST(a_player_walks_the_menus_and_finds_their_changes_on_the_next_launch) {
    Path home = scratch_folder();
    Path config = path_format("XDG_CONFIG_HOME=%s", home.text);
    const char *const *environment = WORDS(DRIVERS_LEAK, config.text);
    window = process_start(WORDS("riposte", "--size", "640x360"), environment);
    await_title("^Riposte$");
    XDO("key", "Down", "Return");
    await_title("Riposte - Levels");
    XDO("key", "Escape", "Down", "Down", "Down", "Return");
    await_title("Riposte - Credits");
    XDO("key", "Escape", "Up", "Return", "Right", "Right", "Right", "Return", "Down", "Return");
    await_title("Riposte - Press a button");
    XDO("key", "z", "Right", "Escape", "Return", "Return", "Down", "Return");
    await_title("Riposte - Name");
    XDO("type", "Kept");
    XDO("key", "Return");
    await_title("Riposte - Settings");
    process_stop(&window, SIGKILL);
    process_free(&window);

    window = process_start(WORDS("riposte", invite.text, "--size", "640x360"), environment);
    await_title("Riposte - (Fight|Victory|Defeat)");
    process_end_well(&window);
    process_await(&server, ": Kept left room ");
}

TEST(one_window_hosts_and_another_finds_it_fights_crashes_and_rejoins) {
    Path port = path_format("%d", unused_udp_port());
    const char *const *game = WORDS("riposte", "--loopback", "--port", port.text, "--size", "426x240");
    Path data = path_format("XDG_DATA_HOME=%s", scratch_folder().text);
    const char *const *environment = WORDS(DRIVERS_LEAK, data.text);
    Path hosts_data = path_format("XDG_DATA_HOME=%s", scratch_folder().text);
    window = process_start(game, WORDS(DRIVERS_LEAK, hosts_data.text));
    guest = process_start(game, environment);
    await_title("^Riposte$");
    display_await_title(&guest, "^Riposte$");
    await_title("^Riposte$");
    XDO("key", "Down", "Down", "Return", "Return", "Return");
    await_title("Riposte - Lobby");

    display_await_title(&guest, "^Riposte$");
    XDO("key", "Down", "Down", "Return", "Down", "Return");
    display_await_title(&guest, "Riposte - Nearby");
    /* Until the room is listed, Enter is Back, and the next Enter searches again. */
    for (int tries = 0; !display_has_title(&guest, "Riposte - (Loading|Lobby|Chat)"); tries++) {
        assert_true(tries < 100);
        XDO("key", "Return", "sleep", "1");
    }
    display_await_title(&guest, "Riposte - (Lobby|Chat)");
    await_title("Riposte - Lobby");
    XDO("key", "Return");
    display_await_title(&guest, "Riposte - (Fight|Defeat)");

    process_free(&guest);
    guest = process_start(game, environment);
    display_await_title(&guest, "Riposte - Rejoin");
    XDO("key", "Return");
    display_await_title(&guest, "Riposte - (Fight|Defeat)");

    /* The host crashes too. The guest waits, and is back once the room is hosted again. */
    process_free(&window);
    window = process_start(game, WORDS(DRIVERS_LEAK, hosts_data.text));
    await_title("^Riposte$");
    XDO("key", "Down", "Down", "Return", "Return", "Return");
    display_await_title(&guest, "Riposte - Lobby");
    process_end_well(&window);
    display_await_title(&guest, "Riposte - Problem");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_server_registers_strafe_jump_dash_and_guard_from_keys, free_window),
        cmocka_unit_test_teardown(the_server_registers_jump_and_dash_from_mouse_swipes, free_window),
        cmocka_unit_test_teardown(the_server_registers_guard_from_the_mouse_button, free_window),
        cmocka_unit_test_teardown(a_new_player_plays_solo_then_joins_by_typing_an_invite, free_window),
        cmocka_unit_test_teardown(a_player_walks_the_menus_and_finds_their_changes_on_the_next_launch, free_window),
        cmocka_unit_test_teardown(one_window_hosts_and_another_finds_it_fights_crashes_and_rejoins, free_window),
    };
    return cmocka_run_group_tests(tests, start_display_server_and_bots, stop_them);
}
