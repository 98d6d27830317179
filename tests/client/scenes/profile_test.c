/* The player's saved files, and the screens that change them. */
#include "walk.h"

#include <unistd.h>

static Settings saved_settings(void) {
    Settings settings = settings_default();
    Error error;
    if (!store_load(&SETTINGS_STORE, &settings, &error)) { fail_msg("%s", error.text); }
    return settings;
}

static Control control_of(const Settings *settings, Device device, int code) {
    const Binding *binding = bindings_find(&settings->bindings, device, code);
    return binding ? binding->control : CONTROL_COUNT;
}

TEST(the_first_releases_files_open_and_survive_being_saved_again) {
    install_sample("settings-1.json", "riposte/settings.json");
    install_sample("progress-1.json", "riposte/progress.json");
    for (int launch = 0; launch < 2; launch++) {
        profile_open(game->profile);
        assert_false(game->notice.is_problem);
        assert_string_equal(game->profile->name, "Zoë 剣");
        const int expected[] = {70, 30, 100, 0, PICTURE_LOW, 120, 1, 0, 0, 1, 80, 50, DIFFICULTY_STORY, 2};
        assert_memory_equal(game->profile->settings.values, expected, sizeof expected);
        assert_int_equal(control_of(&game->profile->settings, DEVICE_KEYS, SDL_SCANCODE_J), CONTROL_GUARD);
        assert_int_equal(control_of(&game->profile->settings, DEVICE_PAD, PAD_LEFT_TRIGGER), CONTROL_GUARD);
        assert_int_equal(control_of(&game->profile->settings, DEVICE_MOUSE, SDL_BUTTON_RIGHT), CONTROL_SHOOT);
        assert_int_equal(clears_best(&game->profile->clears, "tutorial", NULL, DIFFICULTY_NORMAL, 1), 67050);
        assert_int_equal(clears_hardest(&game->profile->clears, "cinder"), DIFFICULTY_BRUTAL);
        profile_save(game->profile, PROFILE_SETTINGS);
        profile_save(game->profile, PROFILE_CLEARS);
    }
}

TEST(a_damaged_or_newer_file_is_reported_and_kept_and_changes_are_still_saved) {
    static const char *const FILES[] = {"", "{\"version\": 1, \"shake\":", "{\"version\": 2}",
                                        "{\"version\": 1, \"music_volume\": 0, \"shake\": 900}",
                                        "{\"version\": 1, \"keys\": {\"jump\": [\"Escape\"]}}"};
    for (size_t index = 0; index < COUNT_OF(FILES); index++) {
        Path path = scratch_file(&home, "riposte/settings.json", FILES[index]);
        game->profile->settings = settings_default();
        game->notice = (Notice){0};
        profile_open(game->profile);
        assert_contains(game->notice.text.text, path.text);
        assert_int_equal(game->profile->settings.values[SETTING_MUSIC_VOLUME], 90);
        assert_int_equal(game->profile->settings.values[SETTING_FLASHES], index % 2 == 0);
        profile_step_setting(game->profile, SETTING_FLASHES, 1);
        Bytes kept = bytes_of_file(path.text);
        assert_string_equal((const char *)kept.data, FILES[index]);
        free(kept.data);
    }
    draw();
    unlink(path_format("%s/riposte/settings.json", home.text).text);
    assert_false(saved_settings().values[SETTING_FLASHES]);
}

TEST(nothing_is_written_unless_the_profile_was_opened) {
    profile_step_setting(game->profile, SETTING_SHAKE, -1);
    assert_false(path_exists(path_of_user_folder(USER_CONFIG).text));
}

TEST(a_mouse_alone_changes_the_name_and_a_setting) {
    profile_open(game->profile);
    click("Settings");
    click("Name");
    for (size_t left = strlen(typed()->text); left > 0; left--) { click("Erase"); }
    click("Save");
    assert_ptr_equal(top()->type, &NAME_SCREEN);
    static const char *const CLICKS[] = {"Shift", "V", "Space", "2", "Save", "Picture", "Flashes", "Back"};
    for (size_t index = 0; index < COUNT_OF(CLICKS); index++) { click(CLICKS[index]); }
    assert_ptr_equal(top()->type, &TITLE_SCREEN);
    Settings saved = saved_settings();
    assert_string_equal(saved.name, "V 2");
    assert_false(saved.values[SETTING_FLASHES]);
}

static void rebind(const char *slot, SDL_Scancode key) {
    touch(slot);
    reach(&REBIND_SCREEN);
    press(key);
    assert_ptr_equal(top()->type, &SETTINGS_SCREEN);
}

TEST(keys_are_rebound_from_the_pause_menu_and_no_move_is_left_without_one) {
    profile_open(game->profile);
    start_solo();
    press(SDL_SCANCODE_ESCAPE);
    touch("Settings");
    touch("Keys");
    Tick paused_at = own_frame()->tick;
    run(30);
    assert_int_equal(own_frame()->tick, paused_at);
    rebind("K", SDL_SCANCODE_J); /* An exchange. */
    rebind("W", SDL_SCANCODE_W); /* A removal. */
    rebind("I", SDL_SCANCODE_I); /* These three change nothing. */
    rebind("+", SDL_SCANCODE_I);
    rebind("I", SDL_SCANCODE_ESCAPE);
    Settings saved = saved_settings();
    assert_int_equal(control_of(&saved, DEVICE_KEYS, SDL_SCANCODE_K), CONTROL_SLASH);
    assert_int_equal(control_of(&saved, DEVICE_KEYS, SDL_SCANCODE_W), CONTROL_COUNT);
    assert_int_equal(control_of(&saved, DEVICE_KEYS, SDL_SCANCODE_I), CONTROL_SHOOT);

    touch("Game");
    touch("Guard");
    touch("Back");
    touch("Resume");
    press(SDL_SCANCODE_J);
    run(25);
    assert_int_equal(own_frame()->own->move, MOVE_GUARD);
    press(SDL_SCANCODE_J);
    run(10);
    assert_int_equal(own_frame()->own->move, MOVE_FREE);
}

TEST(a_pad_alone_rebinds_a_button_and_resets_it) {
    SDL_Joystick *pad = plug_pad();
    push(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, 3);
    push(pad, SDL_CONTROLLER_BUTTON_A, 1);
    push(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, 1);
    push(pad, SDL_CONTROLLER_BUTTON_A, 1);
    push(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, 1);
    push(pad, SDL_CONTROLLER_BUTTON_A, 1);
    push(pad, SDL_CONTROLLER_BUTTON_B, 1);
    assert_ptr_equal(top()->type, &SETTINGS_SCREEN);
    assert_int_equal(control_of(&game->profile->settings, DEVICE_PAD, SDL_CONTROLLER_BUTTON_B), CONTROL_LEFT);
    push(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, CONTROL_COUNT);
    push(pad, SDL_CONTROLLER_BUTTON_A, 1);
    assert_int_equal(control_of(&game->profile->settings, DEVICE_PAD, SDL_CONTROLLER_BUTTON_B), CONTROL_DASH);
    pull_pad(pad);
}

TEST(a_name_must_show_something) {
    static const char *const BLANKS[] = {"   ", "\u00A0", "\u3000 ", "\u200B\u2060", "\u3164"};
    touch("Settings");
    touch("Name");
    for (size_t index = 0; index < COUNT_OF(BLANKS); index++) {
        entry_start(typed(), BLANKS[index], PLAYER_NAME_SIZE, false);
        press(SDL_SCANCODE_RETURN);
        assert_true(is_at(&NAME_SCREEN));
        assert_contains(typed()->problem.text, "at least one letter");
    }
    type("Vane\u00A0 ");
    press(SDL_SCANCODE_RETURN);
    assert_string_equal(game->profile->name, "Vane");

    scratch_file(&home, "riposte/settings.json", "{\"version\": 1, \"name\": \"  \"}");
    profile_open(game->profile);
    assert_false(text_is_blank(game->profile->name));
}

TEST(enter_and_escape_belong_to_an_input_method_while_it_composes) {
    touch("Settings");
    touch("Name");
    send_event((SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "けん"}});
    press(SDL_SCANCODE_RETURN);
    press(SDL_SCANCODE_ESCAPE);
    assert_true(is_at(&NAME_SCREEN));
    type("剣");
    press(SDL_SCANCODE_RETURN);
    assert_contains(game->profile->name, "剣");
}

TEST(two_windows_keep_each_others_settings) {
    Profile *other = profile_create(&game->notice);
    profile_open(other);
    profile_open(game->profile);
    profile_step_setting(other, SETTING_FLASHES, 1);
    profile_rename_at(game->profile, 0, "Vane");
    profile_step_setting(other, SETTING_SHAKE, -1);
    Settings saved = saved_settings();
    assert_string_equal(saved.name, "Vane");
    assert_memory_equal(saved.values, other->settings.values, sizeof saved.values);
    profile_destroy(other);
}

TEST(problems_of_one_moment_are_shown_whole_or_counted) {
    Error problem;
    for (int index = 0; index < 20; index++) {
        error_set(&problem, "levels/a-map-with-a-rather-long-name-%02d.tmx: it cannot be read.", index);
        notice_problem(&game->notice, &problem);
    }
    int shown = 0;
    for (const char *rest = game->notice.text.text; (rest = strstr(rest, "be read.")); rest++) { shown++; }
    assert_true(shown > 1);
    assert_int_equal(shown + game->notice.left_out, 20);
}

TEST(a_clear_whose_save_failed_is_kept_for_the_next) {
    profile_open(game->profile);
    Path blocker = scratch_file(&home, "riposte", "not a folder");
    clears_add(&game->profile->clears, (Clear){.level = {"cinder"}, .difficulty = DIFFICULTY_BRUTAL, .party = 1});
    profile_save(game->profile, PROFILE_CLEARS);
    assert_true(game->notice.is_problem);
    assert_int_equal(unlink(blocker.text), 0);
    scratch_file(&home, "riposte/progress.json", "{\"version\": 1, \"clears\": []}");
    profile_refresh(game->profile, PROFILE_CLEARS);
    profile_save(game->profile, PROFILE_CLEARS);
    game->profile->clears = (Clears){0};
    profile_open(game->profile);
    assert_int_equal(clears_hardest(&game->profile->clears, "cinder"), DIFFICULTY_BRUTAL);
}

TEST(a_couch_players_colour_is_saved) {
    profile_open(game->profile);
    profile_settings_at(game->profile, 1)->values[SETTING_COLOUR] = 1;
    profile_save_settings_at(game->profile, 1);
    game->profile->couch = couch_settings_default();
    profile_open(game->profile);
    assert_int_equal(profile_settings_at(game->profile, 1)->values[SETTING_COLOUR], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(the_first_releases_files_open_and_survive_being_saved_again),
        WALK(a_damaged_or_newer_file_is_reported_and_kept_and_changes_are_still_saved),
        WALK(nothing_is_written_unless_the_profile_was_opened),
        WALK(a_mouse_alone_changes_the_name_and_a_setting),
        WALK(keys_are_rebound_from_the_pause_menu_and_no_move_is_left_without_one),
        WALK(a_pad_alone_rebinds_a_button_and_resets_it),
        WALK(a_name_must_show_something),
        WALK(enter_and_escape_belong_to_an_input_method_while_it_composes),
        WALK(two_windows_keep_each_others_settings),
        WALK(problems_of_one_moment_are_shown_whole_or_counted),
        WALK(a_clear_whose_save_failed_is_kept_for_the_next),
        WALK(a_couch_players_colour_is_saved),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
