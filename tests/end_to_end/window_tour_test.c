/* Every screen of the real program, reached by real key presses and clicks on a virtual display. */
#include "support/display.h"

#include "platform/clock.h"
#include "scenes/screens/viewer.h"
#include "support/drill.h"

/* A third of the size that places are given in. */
#define WINDOW_SIZE "427x240"

static Process host, guest, server;

static Path title_of(const Scene *scene) {
    return path_format("^Riposte%s%s$", scene->title[0] ? " - " : "", scene->title);
}

/* The window also gets the keyboard. */
static void await(Process *game, const Scene *scene) { display_await_title(game, title_of(scene).text); }

#define KEYS(game, scene, ...)                                                                                         \
    do {                                                                                                               \
        XDO("key", __VA_ARGS__);                                                                                       \
        await(game, scene);                                                                                            \
    } while (false)

static void click(Process *game, int x, int y) {
    XDO("search", "--all", "--onlyvisible", "--pid", path_format("%d", game->pid).text, "--name", "Riposte",
        "windowraise", "mousemove", "--window", "%1", path_format("%d", x / 3).text, path_format("%d", y / 3).text,
        "click", "1");
}

static bool stays_at(Process *game, const Scene *scene, Micros span) {
    for (Micros until = clock_now() + span; clock_now() < until;) {
        if (!display_has_title(game, title_of(scene).text)) { return false; }
        clock_sleep_until(clock_now() + 50 * MICROS_PER_MILLI);
    }
    return true;
}

/* A scene may take no click until its menu has appeared, or the server has answered. */
static void leave_by_click(Process *game, const Scene *scene, int x, int y) {
    await(game, scene);
    clock_sleep_until(clock_now() + (Micros)(scene->menu_delay * 1.1F * (float)MICROS_PER_SECOND));
    for (int tries = 0; click(game, x, y), stays_at(game, scene, 5 * MICROS_PER_SECOND); tries++) {
        assert_true(tries < 20);
    }
}

static void visit_by_click(Process *game, int x, int y, const Scene *scene) {
    leave_by_click(game, &LOBBY_SCENE, x, y);
    await(game, scene);
    KEYS(game, &LOBBY_SCENE, "Escape");
}

static void lose_then_win(void) {
    leave_by_click(&host, &DEFEAT_SCENE, 470, 473); /* Retry */
    /* A shot finds the boss by itself, so no press needs timing. */
    for (Micros until = clock_now() + 120 * MICROS_PER_SECOND; !display_has_title(&host, "Victory");) {
        assert_true(clock_now() < until);
        XDO("key", display_has_title(&host, "Defeat") ? "Return" : "i");
    }
    leave_by_click(&host, &VICTORY_SCENE, 640, 531); /* Quit to title */
    await(&host, &TITLE_SCENE);
}

TEST(one_player_loses_wins_watches_it_again_and_looks_through_the_menus) {
    Path content = drill_folder((Drill){.health = 1, .damage = 100});
    host = process_start(WORDS("riposte", "--size", WINDOW_SIZE, "--content", content.text, "--level", "drill"),
                         WORDS(DRIVERS_LEAK));
    lose_then_win();
    KEYS(&host, &LEVELS_SCENE, "Down", "Return");
    KEYS(&host, &SETTINGS_SCENE, "Escape", "Down", "Down", "Return");
    KEYS(&host, &NAME_SCENE, "Down", "Return");
    KEYS(&host, &REBIND_SCENE, "Escape", "Up", "Right", "Return", "Down", "Return");
    KEYS(&host, &CREDITS_SCENE, "Escape", "Escape", "Down", "Return");
    KEYS(&host, &REPLAYS_SCENE, "Escape", "Right", "Return");
    KEYS(&host, &VIEWER_SCENE, "Return");
    KEYS(&host, &TITLE_SCENE, "Escape", "Escape");
    XDO("key", "Up", "Return");
    process_expect(&host, 0);
}

static void host_and_kick(void) {
    await(&host, &TITLE_SCENE);
    KEYS(&host, &JOIN_MENU_SCENE, "Down", "Down", "Return");
    KEYS(&host, &LOBBY_SCENE, "Return");
    click(&host, 835, 245); /* Copy invite */
    visit_by_click(&host, 982, 245, &ROOM_KEY_SCENE);
    visit_by_click(&host, 1127, 245, &PUBLIC_ADDRESS_SCENE);

    await(&guest, &TITLE_SCENE);
    KEYS(&guest, &NEARBY_SCENE, "Down", "Down", "Return", "Down", "Return");
    KEYS(&guest, &JOIN_SCENE, "Escape", "Up", "Right", "Return");
    KEYS(&guest, &LOBBY_SCENE, "ctrl+v", "Return");
    KEYS(&guest, &CHAT_SCENE, "t");
    KEYS(&guest, &LOBBY_SCENE, "h", "i", "Return");

    leave_by_click(&host, &LOBBY_SCENE, 658, 224); /* The second seat's Kick */
    await(&host, &KICK_SCENE);
    KEYS(&host, &LOBBY_SCENE, "Down", "Return");
    KEYS(&host, &LEAVING_SCENE, "Escape");
    XDO("key", "Down", "Return", "Up", "Return");
    process_expect(&host, 0);
    leave_by_click(&guest, &FAILURE_SCENE, 640, 440); /* Back to title */
}

TEST(a_guest_is_invited_and_kicked_then_meets_a_locked_server_in_the_hosts_place) {
    Path port = path_format("%d", unused_udp_port()), home = scratch_folder();
    Path data = path_format("XDG_DATA_HOME=%s", home.text), password = scratch_file(&home, "password", "sesame\n");
    const char *const *game = WORDS("riposte", "--loopback", "--port", port.text, "--size", WINDOW_SIZE);
    host = process_start(game, WORDS(DRIVERS_LEAK));
    await(&host, &TITLE_SCENE);
    guest = process_start(game, WORDS(DRIVERS_LEAK, data.text));
    await(&guest, &TITLE_SCENE);
    host_and_kick();

    server = process_start(
        WORDS("riposte-server", "--bind", "127.0.0.1", "--port", port.text, "--password-file", password.text), NULL);
    process_await(&server, "listening on ");
    await(&guest, &TITLE_SCENE);
    XDO("key", "Down", "Down", "Return", "Down", "Down", "Down", "Return"); /* The recent server */
    leave_by_click(&guest, &KEY_SCENE, 640, 602);                           /* Trust the new key */
    await(&guest, &PASSWORD_SCENE);
    XDO("type", "sesame");
    KEYS(&guest, &LOBBY_SCENE, "Return");
    KEYS(&guest, &GAME_SCENE, "Return");
    KEYS(&guest, &PAUSE_SCENE, "Escape");

    process_free(&guest);
    process_free(&server);
    guest = process_start(game, WORDS(DRIVERS_LEAK, data.text));
    await(&guest, &SEAT_SCENE);
    KEYS(&guest, &LOADING_SCENE, "Return");
    process_end_well(&guest);
}

static int start_display(void **state) {
    (void)state;
    display_start(WINDOW_SIZE);
    return 0;
}

static int stop_display(void **state) {
    (void)state;
    display_stop();
    return 0;
}

static int stop_programs(void **state) {
    (void)state;
    process_free(&host);
    process_free(&guest);
    process_free(&server);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(one_player_loses_wins_watches_it_again_and_looks_through_the_menus, stop_programs),
        cmocka_unit_test_teardown(a_guest_is_invited_and_kicked_then_meets_a_locked_server_in_the_hosts_place,
                                  stop_programs),
    };
    return cmocka_run_group_tests(tests, start_display, stop_display);
}
