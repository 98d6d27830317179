/* What people who make levels get in local play: reloading, and F1. */
#include "walk.h"

#include <stdio.h>

static const char BOSS_FILE[] = "assets/enemies/forgemaster.json", ART_FILE[] = "assets/art/fx/mark_p1.svg";

static void save_boss(int health) {
    json_t *boss = json_load_file(path_format("%s/%s", built_in.text, BOSS_FILE).text, 0, NULL);
    json_object_set_new(boss, "health", json_integer(health));
    char *text = json_dumps(boss, 0);
    scratch_file(&overlay, BOSS_FILE, text);
    free(text);
    json_decref(boss);
}

static int boss_health(void) { return world_boss(session_world(own_session()))->enemy->health; }

static int green_pixels(void) {
    static uint32_t pixels[320 * 240];
    draw();
    SDL_RenderReadPixels(window.renderer, NULL, SDL_PIXELFORMAT_ARGB8888, pixels, 320 * sizeof *pixels);
    int count = 0;
    for (size_t index = 0; index < COUNT_OF(pixels); index++) {
        Color color = color_hex(pixels[index]);
        count += color.g > 0.9F && color.r < 0.1F && color.b < 0.1F;
    }
    return count;
}

static void remove_saved_files(void) {
    remove(path_format("%s/%s", overlay.text, BOSS_FILE).text);
    remove(path_format("%s/%s", overlay.text, ART_FILE).text);
}

TEST(a_saved_file_shows_within_a_second_and_a_broken_one_keeps_the_last_good_version) {
    reload_start(&game->workshop.reload, (ContentFolders){built_in.text, {overlay.text}}, NULL);
    start_solo();
    save_boss(1234);
    run(TICKS_PER_SECOND);
    assert_ptr_equal(top()->type, &FIGHT_SCREEN);
    assert_int_equal(boss_health(), 1234);

    press(SDL_SCANCODE_F1);
    run(TICKS_PER_SECOND);
    press(SDL_SCANCODE_F5);
    const Session *session = own_session();
    assert_int_equal(green_pixels(), 0);
    scratch_file(&overlay, ART_FILE,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-30 -30 60 60\" width=\"60\" height=\"60\">"
                 "<g id=\"base\"><rect x=\"-30\" y=\"-30\" width=\"60\" height=\"60\" fill=\"#00ff00\"/></g></svg>");
    run(TICKS_PER_SECOND / 2);
    int green = green_pixels();
    assert_true(green > 50);
    assert_ptr_equal(own_session(), session);

    scratch_file(&overlay, ART_FILE, "<svg");
    run(TICKS_PER_SECOND / 2);
    assert_contains(game->notice.text.text, "mark_p1.svg");
    assert_int_equal(green_pixels(), green);
    save_boss(-1);
    run(TICKS_PER_SECOND / 2);
    assert_contains(game->notice.text.text, "forgemaster.json: health");
    start_solo();
    assert_int_equal(boss_health(), 1234);

    remove_saved_files();
    run(TICKS_PER_SECOND);
    assert_false(game->notice.is_problem);
    assert_int_equal(green_pixels(), 0);
}

static Tick ticks_passing_in(int ticks) {
    Tick before = own_frame()->tick;
    run(ticks);
    return own_frame()->tick - before;
}

TEST(f1_pauses_steps_and_slows) {
    start_solo();
    press(SDL_SCANCODE_F5);
    assert_in_range(ticks_passing_in(20), 19, 21);
    press(SDL_SCANCODE_F1);
    press(SDL_SCANCODE_F5);
    assert_int_equal(ticks_passing_in(20), 0);
    for (int step = 0; step < 100; step++) {
        press(SDL_SCANCODE_F6);
        assert_int_equal(ticks_passing_in(2), 1);
    }
    draw();
    press(SDL_SCANCODE_F5);
    press(SDL_SCANCODE_F7);
    assert_in_range(ticks_passing_in(40), 19, 21);
    assert_non_null(shell_run(game->shell)->untimed);
    press(SDL_SCANCODE_F1);
    assert_in_range(ticks_passing_in(20), 19, 21);
}

TEST(online_nothing_reloads_slows_or_opens) {
    reload_start(&game->workshop.reload, (ContentFolders){built_in.text, {overlay.text}}, NULL);
    game->profile->settings.values[SETTING_SOLO_SPEED] = 50;
    plan_to_play_online();
    start_solo();
    save_boss(1234);
    press(SDL_SCANCODE_F1);
    press(SDL_SCANCODE_F5);
    assert_true(ticks_passing_in(60) > 50);
    assert_false(game->workshop.inspector.shown);
    assert_string_equal(game->notice.text.text, "");
    remove_saved_files();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(a_saved_file_shows_within_a_second_and_a_broken_one_keeps_the_last_good_version),
        WALK(f1_pauses_steps_and_slows),
        WALK(online_nothing_reloads_slows_or_opens),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
