/* The real window under a window manager: resized, made full screen and minimised, and worked straight afterwards. */
#include "support/display.h"

#include <string.h>

static Process manager, server, game;
static uint16_t port;

static int start_desktop(void **state) {
    (void)state;
    display_start("800x450");
    manager = process_start(WORDS("openbox", "--startup", "echo managing"), NULL);
    process_await(&manager, "managing");
    server = process_start_server(NULL, &port);
    return 0;
}

static int stop_desktop(void **state) {
    (void)state;
    process_free(&server);
    process_free(&manager);
    display_stop();
    return 0;
}

static int free_game(void **state) {
    (void)state;
    process_free(&game);
    return 0;
}

#define ON_WINDOW(...) XDO("search", "--sync", "--onlyvisible", "--name", "^Riposte", __VA_ARGS__)

static void await_size(const char *size) {
    for (int tries = 0;; tries++) {
        Process tool;
        process_run(&tool, WORDS("xdotool", "sleep", "0.1", "search", "--name", "^Riposte", "getwindowgeometry"));
        bool has_it = strstr(process_stdout(&tool), size);
        process_free(&tool);
        if (has_it) { return; }
        if (tries > 600) { fail_msg("the window never became %s", size); }
    }
}

/* Where the title has it, in a window of 16 by 9. */
static void click_settings(int width, int height) {
    Path x = path_format("%d", width / 5), y = path_format("%d", height * 685 / 1000);
    ON_WINDOW("mousemove", "--window", "%1", x.text, y.text, "click", "1");
    display_await_title(&game, "Riposte - Settings");
    XDO("key", "Escape");
    display_await_title(&game, "^Riposte$");
}

TEST(clicks_land_after_a_resize_and_full_screen_which_is_remembered) {
    Path config = path_format("XDG_CONFIG_HOME=%s", scratch_folder().text);
    const char *const *words = WORDS("riposte", "--size", "640x360");
    game = process_start(words, WORDS(DRIVERS_LEAK, config.text));
    display_await_title(&game, "^Riposte$");
    click_settings(640, 360);
    ON_WINDOW("windowsize", "480", "270");
    await_size("480x270");
    click_settings(480, 270);
    XDO("key", "F11");
    await_size("800x450");
    click_settings(800, 450);
    process_end_well(&game);

    game = process_start(words, WORDS(DRIVERS_LEAK, config.text));
    await_size("800x450");
    display_await_title(&game, "^Riposte$");
    XDO("key", "alt+Return");
    await_size("640x360");
    click_settings(640, 360);
}

TEST(minimising_pauses_a_solo_fight_and_it_goes_on_afterwards) {
    game = process_start(WORDS("riposte", "--level", "tutorial", "--size", "480x270"), WORDS(DRIVERS_LEAK));
    display_await_title(&game, "Riposte - Fight");
    ON_WINDOW("windowminimize", "--sync");
    XDO("search", "--sync", "--name", "Riposte - Menu", "windowactivate", "--sync");
    display_await_title(&game, "Riposte - Menu");
    XDO("key", "Escape");
    display_await_title(&game, "Riposte - Fight");
}

/* Any stroke may come before the player has landed, so ever longer visits follow until one counts. */
TEST(the_server_registers_a_swipe_in_full_screen_and_no_other_move) {
    for (int strokes = 2; strokes <= 32; strokes *= 2) {
        Path name = path_format("Wide%d", strokes);
        game = process_start(WORDS("riposte", path_format("127.0.0.1:%u", port).text, "--level", "tutorial", "--name",
                                   name.text, "--size", "480x270"),
                             WORDS(DRIVERS_LEAK));
        display_await_title(&game, "Riposte - (Lobby|Fight)");
        XDO("key", "Return");
        display_await_title(&game, "Riposte - Fight");
        XDO("key", "F11");
        await_size("800x450");
        for (int stroke = 0; stroke < strokes; stroke++) {
            XDO("mousemove", "750", "400", "mousedown", "1", "mousemove", "750", "360", "mouseup", "1", "sleep", "0.7");
        }
        process_end_well(&game);
        const char *counts = process_await(&server, path_format("%s left room ", name.text).text);
        assert_contains(counts, "dashes=0");
        if (!strstr(counts, "jumps=0")) { return; }
    }
    fail_msg("the server never counted a jump");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(clicks_land_after_a_resize_and_full_screen_which_is_remembered, free_game),
        cmocka_unit_test_teardown(minimising_pauses_a_solo_fight_and_it_goes_on_afterwards, free_game),
        cmocka_unit_test_teardown(the_server_registers_a_swipe_in_full_screen_and_no_other_move, free_game),
    };
    return cmocka_run_group_tests(tests, start_desktop, stop_desktop);
}
