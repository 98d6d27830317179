/* The player's three files, when several windows share them and when one was damaged for a while. */
#include "support/test.h"

#include "core/random.h"
#include "scenes/profile/address_book.h"
#include "scenes/profile/clears.h"
#include "scenes/profile/settings.h"

#include <sys/wait.h>
#include <unistd.h>

/* What one window holds. */
typedef struct {
    Settings settings, saved_settings;
    Clears clears, saved_clears;
    AddressBook book, saved_book;
} Game;

static Path home;
static Game first, second, later;

static const Invite NORTH = {.host = "north.example", .port = 7460}, SOUTH = {.host = "south.example", .port = 7460};
static const Invite ROOM = {.host = "north.example", .port = 7460, .code = {"ABCDEFGH23"}};

static bool launch(Game *game) {
    memset(game, 0, sizeof *game);
    game->settings = settings_default();
    Error error;
    bool whole = store_load(&SETTINGS_STORE, &game->settings, &error);
    whole = store_load(&CLEARS_STORE, &game->clears, &error) && whole;
    whole = store_load(&ADDRESS_BOOK_STORE, &game->book, &error) && whole;
    game->saved_settings = game->settings;
    game->saved_clears = game->clears;
    game->saved_book = game->book;
    return whole;
}

static bool try_to_save(Game *game, Error *error) {
    return store_save_changes(&SETTINGS_STORE, &game->saved_settings, &game->settings, error) &&
           store_save_changes(&CLEARS_STORE, &game->saved_clears, &game->clears, error) &&
           store_save_changes(&ADDRESS_BOOK_STORE, &game->saved_book, &game->book, error);
}

static void save(Game *game) {
    Error error;
    if (!try_to_save(game, &error)) { fail_msg("%s", error.text); }
}

static void save_both_and_launch_again(void) {
    save(&first);
    save(&second);
    assert_true(launch(&later));
}

static int set_up(void **state) {
    (void)state;
    home = scratch_folder();
    setenv("XDG_CONFIG_HOME", home.text, 1);
    setenv("XDG_DATA_HOME", home.text, 1);
    return launch(&first) && launch(&second) ? 0 : 1;
}

static void clear(Game *game, Name level, int32_t millis) {
    clears_add(&game->clears, (Clear){.level = level, .difficulty = DIFFICULTY_NORMAL, .party = 1, .millis = millis});
}

static int32_t best(const char *level) { return clears_best(&later.clears, level, NULL, DIFFICULTY_NORMAL, 1); }
static int pinned(const Invite *server) { return address_book_find(&later.book, server)->key.bytes[0]; }

static void bind_key(Game *game, Control control, int key) {
    assert_true(bindings_assign(&game->settings.bindings, (Binding){control, DEVICE_KEYS, key}, 0));
}

static int key_for(Control control) { return bindings_slot(&later.settings.bindings, control, DEVICE_KEYS, 0)->code; }

TEST(two_windows_keep_each_others_settings_and_the_later_change_to_one_wins) {
    first.settings.values[SETTING_SHAKE] = 0;
    first.settings.values[SETTING_MUSIC_VOLUME] = 10;
    strcpy(first.settings.name, "Vane");
    bind_key(&first, CONTROL_GUARD, SDL_SCANCODE_F);
    second.settings.values[SETTING_RUMBLE] = 25;
    second.settings.values[SETTING_MUSIC_VOLUME] = 20;
    bind_key(&second, CONTROL_SLASH, SDL_SCANCODE_E);
    save_both_and_launch_again();
    save_both_and_launch_again();
    assert_int_equal(later.settings.values[SETTING_SHAKE], 0);
    assert_int_equal(later.settings.values[SETTING_RUMBLE], 25);
    assert_int_equal(later.settings.values[SETTING_MUSIC_VOLUME], 20);
    assert_string_equal(later.settings.name, "Vane");
    assert_int_equal(key_for(CONTROL_GUARD), SDL_SCANCODE_F);
    assert_int_equal(key_for(CONTROL_SLASH), SDL_SCANCODE_E);

    first.settings.values[SETTING_SHAKE] = 100;
    save_both_and_launch_again();
    assert_int_equal(later.settings.values[SETTING_SHAKE], 100);
}

TEST(whatever_two_windows_rebind_the_last_change_holds_and_every_move_keeps_a_key) {
    Random random = {14};
    for (int change = 0; change < 100; change++) {
        Game *game = random_bits(&random) % 2 ? &first : &second;
        Control control = (Control)(random_bits(&random) % CONTROL_COUNT);
        int key = SDL_SCANCODE_A + (int)(random_bits(&random) % 12);
        if (bindings_slot(&game->settings.bindings, control, DEVICE_KEYS, 0)->code == key) { continue; }
        bind_key(game, control, key);
        assert_true(store_save_changes(&SETTINGS_STORE, &game->saved_settings, &game->settings, &(Error){0}));
        assert_true(launch(&later));
        assert_int_equal(key_for(control), key);
        for (Control other = 0; other < CONTROL_COUNT; other++) {
            assert_non_null(bindings_slot(&later.settings.bindings, other, DEVICE_KEYS, 0));
        }
    }
}

TEST(two_windows_keep_each_others_clears_and_the_better_time) {
    clear(&first, (Name){"cinder"}, 50000);
    clear(&first, (Name){"janus"}, 70000);
    clear(&second, (Name){"cinder"}, 60000);
    clear(&second, (Name){"tutorial"}, 30000);
    save_both_and_launch_again();
    assert_int_equal(best("cinder"), 50000);
    assert_int_equal(best("janus"), 70000);
    assert_int_equal(best("tutorial"), 30000);
}

TEST(two_windows_keep_each_others_servers_seat_and_hosting) {
    address_book_meet(&first.book, &NORTH, (PublicKey){{1}});
    first.book.seat = (HeldSeat){ROOM, {{1}}, 100};
    first.book.host_secret[0] = 1;
    first.book.hosted_room = ROOM.code;
    first.book.hosted_at = 6000000000;
    address_book_meet(&second.book, &SOUTH, (PublicKey){{2}});
    address_book_set_left(&second.book, &SOUTH, (SeatToken){{9}});
    second.book.seat = (HeldSeat){ROOM, {{2}}, 200};
    second.book.host_secret[0] = 2;
    second.book.public_address = (InviteText){"home.example"};
    save_both_and_launch_again();
    first.book.seat = (HeldSeat){0};
    save_both_and_launch_again();
    assert_int_equal(pinned(&NORTH), 1);
    assert_int_equal(pinned(&SOUTH), 2);
    assert_string_equal(later.book.servers[0].invite.host, SOUTH.host);
    assert_int_equal(later.book.servers[0].left.bytes[0], 9);
    assert_int_equal(later.book.seat.process, 200);
    assert_int_equal(later.book.host_secret[0], 1);
    assert_string_equal(later.book.public_address.text, "home.example");
    assert_string_equal(later.book.hosted_room.text, ROOM.code.text);
    assert_int_equal(later.book.hosted_at, 6000000000);
}

TEST(a_pinned_key_is_replaced_only_by_a_window_that_knew_it) {
    address_book_meet(&first.book, &NORTH, (PublicKey){{1}});
    address_book_meet(&second.book, &NORTH, (PublicKey){{2}});
    save_both_and_launch_again();
    assert_int_equal(pinned(&NORTH), 1);
    address_book_meet(&first.book, &NORTH, (PublicKey){{3}});
    save_both_and_launch_again();
    assert_int_equal(pinned(&NORTH), 3);
}

TEST(windows_that_save_at_the_same_moment_lose_nothing) {
    enum { WINDOWS = 4, CLEARS_EACH = 10 };
    for (int window = 0; window < WINDOWS; window++) {
        if (fork() != 0) { continue; }
        for (int count = 0; count < CLEARS_EACH; count++) {
            clear(&first, (Name){{(char)('a' + window), (char)('a' + count)}}, 1000);
            /* A save that gave up waiting is tried again. Only one that loses another's fails the test. */
            for (int tries = 0; !try_to_save(&first, &(Error){0}); tries++) {
                if (tries == 20) { _exit(EXIT_JOB_FAILED); }
            }
        }
        _exit(EXIT_SUCCESS);
    }
    for (int status; wait(&status) > 0;) { assert_int_equal(status, 0); }
    assert_true(launch(&later));
    assert_int_equal(later.clears.count, WINDOWS * CLEARS_EACH);
}

TEST(what_was_saved_while_a_file_was_damaged_joins_it_once_it_is_mended) {
    static const char *const NAMES[] = {"riposte/settings", "riposte/progress", "riposte/online"};
    first.settings.values[SETTING_SHAKE] = 0;
    clear(&first, (Name){"cinder"}, 50000);
    clear(&first, (Name){"janus"}, 70000);
    address_book_meet(&first.book, &NORTH, (PublicKey){{1}});
    first.book.host_secret[0] = 1;
    save(&first);
    Bytes whole[COUNT_OF(NAMES)];
    for (size_t index = 0; index < COUNT_OF(NAMES); index++) {
        whole[index] = bytes_of_file(path_format("%s/%s.json", home.text, NAMES[index]).text);
        scratch_file(&home, path_format("%s.json", NAMES[index]).text, "{\"version\": 1,");
    }

    assert_false(launch(&second));
    second.settings.values[SETTING_RUMBLE] = 25;
    clear(&second, (Name){"cinder"}, 60000);
    clear(&second, (Name){"janus"}, 40000);
    clear(&second, (Name){"tutorial"}, 30000);
    address_book_meet(&second.book, &NORTH, (PublicKey){{7}});
    address_book_meet(&second.book, &SOUTH, (PublicKey){{2}});
    second.book.host_secret[0] = 2;
    save(&second);

    for (size_t index = 0; index < COUNT_OF(NAMES); index++) {
        scratch_file(&home, path_format("%s.json", NAMES[index]).text, (const char *)whole[index].data);
        free(whole[index].data);
    }
    for (int launches = 0; launches < 2; launches++) {
        assert_true(launch(&later));
        assert_int_equal(later.settings.values[SETTING_SHAKE], 0);
        assert_int_equal(later.settings.values[SETTING_RUMBLE], 25);
        assert_int_equal(best("cinder"), 50000);
        assert_int_equal(best("janus"), 40000);
        assert_int_equal(best("tutorial"), 30000);
        assert_int_equal(pinned(&NORTH), 1);
        assert_int_equal(pinned(&SOUTH), 2);
        assert_int_equal(later.book.host_secret[0], 1);
        assert_false(path_exists(path_format("%s/riposte/progress.rescue.json", home.text).text));
    }
}

TEST(a_damaged_rescue_file_is_kept_and_stops_nothing) {
    save(&first);
    Path rescue = scratch_file(&home, "riposte/progress.rescue.json", "{\"version\": 1, \"clears\": [");
    clear(&second, (Name){"cinder"}, 50000);
    save_both_and_launch_again();
    assert_int_equal(best("cinder"), 50000);
    assert_true(path_exists(rescue.text));
}

TEST(a_name_loses_its_outer_spaces_and_a_blank_one_is_the_usual) {
    scratch_json(&home, "riposte/settings.json", "{'version': 1, 'name': ' Vane '}");
    assert_true(launch(&later));
    assert_string_equal(later.settings.name, "Vane");
    scratch_json(&home, "riposte/settings.json", "{'version': 1, 'name': ' \\u00a0'}");
    assert_true(launch(&later));
    assert_string_equal(later.settings.name, DEFAULT_PLAYER_NAME);
}

TEST(the_third_version_of_the_address_book_opens) {
    Bytes sample = bytes_of_file(TESTS_DIR "/client/scenes/samples/online-3.json");
    scratch_file(&home, "riposte/online.json", (const char *)sample.data);
    free(sample.data);
    assert_true(launch(&later));
    assert_string_equal(later.book.hosted_room.text, "ABCDEFGH23");
    assert_int_equal(later.book.hosted_at, 1798884000);
}

#define CASE(name) cmocka_unit_test_setup(name, set_up)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(two_windows_keep_each_others_settings_and_the_later_change_to_one_wins),
        CASE(whatever_two_windows_rebind_the_last_change_holds_and_every_move_keeps_a_key),
        CASE(two_windows_keep_each_others_clears_and_the_better_time),
        CASE(two_windows_keep_each_others_servers_seat_and_hosting),
        CASE(a_pinned_key_is_replaced_only_by_a_window_that_knew_it),
        CASE(windows_that_save_at_the_same_moment_lose_nothing),
        CASE(what_was_saved_while_a_file_was_damaged_joins_it_once_it_is_mended),
        CASE(a_damaged_rescue_file_is_kept_and_stops_nothing),
        CASE(a_name_loses_its_outer_spaces_and_a_blank_one_is_the_usual),
        CASE(the_third_version_of_the_address_book_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
