/* Every screen of the real program, reached by real key presses and clicks on a virtual display. */
#include "support/display.h"

#include "platform/clock.h"
#include "scenes/online/audience_menu.h"
#include "scenes/online/chat_screen.h"
#include "scenes/online/forms.h"
#include "scenes/online/join_menu.h"
#include "scenes/online/lobby.h"
#include "scenes/online/nearby.h"
#include "scenes/online/questions.h"
#include "scenes/online/room_list_screen.h"
#include "scenes/screens/credits.h"
#include "scenes/screens/failure.h"
#include "scenes/screens/fight.h"
#include "scenes/screens/level_select.h"
#include "scenes/screens/loading.h"
#include "scenes/screens/name_form.h"
#include "scenes/screens/pause.h"
#include "scenes/screens/rebinding.h"
#include "scenes/screens/replays.h"
#include "scenes/screens/results.h"
#include "scenes/screens/settings_menu.h"
#include "scenes/screens/title.h"
#include "scenes/screens/viewer.h"
#include "support/drill.h"

/* A third of the size that places are given in. */
#define WINDOW_SIZE "427x240"

static Process host, guest, server;

static Path title_of(const ScreenType *screen) {
    return path_format("^Riposte%s%s$", screen->title[0] ? " - " : "", screen->title);
}

/* The window also gets the keyboard. */
static void await(Process *game, const ScreenType *screen) { display_await_title(game, title_of(screen).text); }

#define KEYS(game, screen, ...)                                                                                        \
    do {                                                                                                               \
        XDO("key", __VA_ARGS__);                                                                                       \
        await(game, screen);                                                                                           \
    } while (false)

static void click(Process *game, int x, int y) {
    XDO("search", "--all", "--onlyvisible", "--pid", path_format("%d", game->pid).text, "--name", "Riposte",
        "windowraise", "mousemove", "--window", "%1", path_format("%d", x / 3).text, path_format("%d", y / 3).text,
        "click", "1");
}

static bool stays_at(Process *game, const ScreenType *screen, Micros span) {
    for (Micros until = clock_now() + span; clock_now() < until;) {
        if (!display_has_title(game, title_of(screen).text)) { return false; }
        clock_sleep_until(clock_now() + 50 * MICROS_PER_MILLI);
    }
    return true;
}

/* A screen may take no click until its menu has appeared, or the server has answered. */
static void leave_by_click(Process *game, const ScreenType *screen, int x, int y) {
    await(game, screen);
    for (int tries = 0; click(game, x, y), stays_at(game, screen, 5 * MICROS_PER_SECOND); tries++) {
        assert_true(tries < 20);
    }
}

static void visit_by_click(Process *game, int x, int y, const ScreenType *screen) {
    leave_by_click(game, &LOBBY_SCREEN, x, y);
    await(game, screen);
    KEYS(game, &LOBBY_SCREEN, "Escape");
}

static void lose_then_win(void) {
    leave_by_click(&host, &DEFEAT_SCREEN, 470, 473); /* Retry */
    /* A shot finds the boss by itself, so no press needs timing. */
    for (Micros until = clock_now() + 120 * MICROS_PER_SECOND; !display_has_title(&host, "Victory");) {
        assert_true(clock_now() < until);
        XDO("key", display_has_title(&host, "Defeat") ? "Return" : "i");
    }
    leave_by_click(&host, &VICTORY_SCREEN, 640, 531); /* Quit to title */
    await(&host, &TITLE_SCREEN);
}

TEST(one_player_loses_wins_watches_it_again_and_looks_through_the_menus) {
    Path content = drill_folder((Drill){.health = 1, .damage = 100});
    host = process_start(WORDS("riposte", "--size", WINDOW_SIZE, "--content", content.text, "--level", "drill"),
                         WORDS(DRIVERS_LEAK));
    lose_then_win();
    KEYS(&host, &LEVELS_SCREEN, "Down", "Return");
    KEYS(&host, &SETTINGS_SCREEN, "Escape", "Down", "Down", "Return");
    KEYS(&host, &NAME_SCREEN, "Down", "Return");
    KEYS(&host, &REBIND_SCREEN, "Escape", "Up", "Right", "Return", "Down", "Return");
    KEYS(&host, &CREDITS_SCREEN, "Escape", "Escape", "Down", "Return");
    KEYS(&host, &REPLAYS_SCREEN, "Escape", "Right", "Return");
    KEYS(&host, &VIEWER_SCREEN, "Return");
    KEYS(&host, &TITLE_SCREEN, "Escape", "Escape");
    XDO("key", "Up", "Return");
    process_expect(&host, 0);
}

static void host_and_kick(void) {
    await(&host, &TITLE_SCREEN);
    KEYS(&host, &JOIN_MENU_SCREEN, "Down", "Down", "Return");
    KEYS(&host, &AUDIENCE_MENU_SCREEN, "Return");
    KEYS(&host, &LOBBY_SCREEN, "Return");
    click(&host, 835, 245); /* Copy invite */
    visit_by_click(&host, 982, 245, &ROOM_KEY_SCREEN);
    visit_by_click(&host, 1127, 245, &PUBLIC_ADDRESS_SCREEN);

    await(&guest, &TITLE_SCREEN);
    KEYS(&guest, &NEARBY_SCREEN, "Down", "Down", "Return", "Down", "Return");
    KEYS(&guest, &INVITE_SCREEN, "Escape", "Up", "Right", "Return");
    KEYS(&guest, &LOBBY_SCREEN, "ctrl+v", "Return");
    KEYS(&guest, &CHAT_SCREEN, "t");
    KEYS(&guest, &LOBBY_SCREEN, "h", "i", "Return");

    leave_by_click(&host, &LOBBY_SCREEN, 658, 224); /* The second seat's Kick */
    await(&host, &KICK_SCREEN);
    KEYS(&host, &LOBBY_SCREEN, "Down", "Return");
    KEYS(&host, &LEAVING_SCREEN, "Escape");
    XDO("key", "Down", "Return", "Up", "Return");
    process_expect(&host, 0);
    leave_by_click(&guest, &FAILURE_SCREEN, 640, 440); /* Back to title */
}

TEST(a_guest_is_invited_and_kicked_then_meets_a_locked_server_in_the_hosts_place) {
    Path port = path_format("%d", unused_udp_port()), home = scratch_folder();
    Path data = path_format("XDG_DATA_HOME=%s", home.text), password = scratch_file(&home, "password", "sesame\n");
    const char *const *game = WORDS("riposte", "--loopback", "--port", port.text, "--size", WINDOW_SIZE);
    host = process_start(game, WORDS(DRIVERS_LEAK));
    await(&host, &TITLE_SCREEN);
    guest = process_start(game, WORDS(DRIVERS_LEAK, data.text));
    await(&guest, &TITLE_SCREEN);
    host_and_kick();

    server = process_start(
        WORDS("riposte-server", "--bind", "127.0.0.1", "--port", port.text, "--password-file", password.text), NULL);
    process_await_server(&server);
    await(&guest, &TITLE_SCREEN);
    XDO("key", "Down", "Down", "Return", "Down", "Down", "Down", "Return"); /* The recent server */
    leave_by_click(&guest, &CHANGED_KEY_SCREEN, 640, 602);                  /* Trust the new key */
    await(&guest, &PASSWORD_SCREEN);
    XDO("type", "sesame");
    KEYS(&guest, &ROOM_LIST_SCREEN, "Return");
    KEYS(&guest, &LOBBY_SCREEN, "Return"); /* Quick match */
    KEYS(&guest, &FIGHT_SCREEN, "Return");
    KEYS(&guest, &PAUSE_SCREEN, "Escape");

    process_free(&guest);
    process_free(&server);
    guest = process_start(game, WORDS(DRIVERS_LEAK, data.text));
    await(&guest, &LOST_SEAT_SCREEN);
    KEYS(&guest, &LOADING_SCREEN, "Return");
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
