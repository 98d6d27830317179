/* The player's replays: kept, listed and watched. */
#include "walk.h"

#include "sync/playback.h"

static void watch_sample(void) {
    Error error;
    if (!viewer_open(app, TESTS_DIR "/client/qa/samples/format-1.riposte", &error)) { fail_msg("%s", error.text); }
    reach(&VIEWER_SCENE);
    run(120);
}

static Micros position(void) { return playback_position(app->viewer.playback); }

TEST(keys_pause_step_seek_and_change_speed_and_player) {
    watch_sample();
    press(SDL_SCANCODE_SPACE);
    Tick tick = app_frame(app)->tick;
    run(10);
    assert_int_equal(app_frame(app)->tick, tick);
    for (int step = 1; step <= 5; step++) {
        press(SDL_SCANCODE_PERIOD);
        assert_int_equal(app_frame(app)->tick, tick + step);
    }
    for (int step = 4; step >= 0; step--) {
        press(SDL_SCANCODE_COMMA);
        assert_int_equal(app_frame(app)->tick, tick + step);
    }
    Micros before = position();
    press(SDL_SCANCODE_L);
    assert_int_equal(position(), before + 5 * MICROS_PER_SECOND);
    press(SDL_SCANCODE_TAB);
    assert_int_equal(app_frame(app)->seat, 1);
    press(SDL_SCANCODE_J);
    assert_int_equal(app_frame(app)->seat, 1);
    press(SDL_SCANCODE_EQUALS);
    press(SDL_SCANCODE_SPACE);
    run(10);
    assert_int_equal(position(), before + 20 * micros_of(1));
    press(SDL_SCANCODE_ESCAPE);
    reach(&TITLE_SCENE);
}

TEST(approaching_a_tick_seeks_to_just_before_it) {
    watch_sample();
    Tick goal = ticks_in(playback_length(app->viewer.playback)) - 30;
    assert_true(goal - 5 * TICKS_PER_SECOND > viewer_tick(&app->viewer));
    viewer_approach(app, goal);
    assert_in_range(viewer_tick(&app->viewer), goal - 5 * TICKS_PER_SECOND, goal - TICKS_PER_SECOND);
}

TEST(mouse_touch_and_pad_work_the_same_controls) {
    watch_sample();
    click("Pause");
    assert_true(app->viewer.paused);
    touch("Boxes");
    assert_true(app->viewer.hitboxes);
    touch_at(vec(0.5F, (app->menu.items[0].place.y - 10) / app->screen.y));
    assert_in_range(position(), playback_length(app->viewer.playback) * 49 / 100,
                    playback_length(app->viewer.playback) * 51 / 100);
    app_draw(app);
    VIEWER_SCENE.capture(app, &(Signal){SIGNAL_DOWN, DEVICE_PAD, .code = SDL_CONTROLLER_BUTTON_X});
    run((int)ticks_in(playback_length(app->viewer.playback)));
    assert_true(app->viewer.paused);
    assert_int_equal(app_frame(app)->run, RUN_VICTORY);
    touch("Play");
    assert_int_equal(position(), 0);
}

static void fight_briefly(void) {
    app_play(app);
    reach(&GAME_SCENE);
    run(60);
}

TEST(the_last_ten_runs_are_kept_online_too_and_a_renamed_one_stays) {
    ShelvedName names[REPLAYS_KEPT];
    fight_briefly();
    assert_int_equal(recent_replays_list(names), 0); /* Without a profile, as in a screenshot. */

    profile_open(app);
    Path renamed = scratch_file(&home, "riposte/replays/best.riposte", "");
    Path servers = scratch_file(&home, "riposte/replays/20100101T000000Z-01-crypt-0123abcd.riposte", "");
    Path oldest = scratch_file(&home, "riposte/replays/20200101T000000Z-00-old.riposte", "");
    for (int day = 2; day <= REPLAYS_KEPT; day++) {
        scratch_file(&home, path_format("riposte/replays/202001%02dT000000Z-00-old.riposte", day).text, "");
    }
    fight_briefly();
    assert_int_equal(recent_replays_list(names), REPLAYS_KEPT);
    assert_true(path_exists(renamed.text) && path_exists(servers.text) && !path_exists(oldest.text));
    /* This is what a crash would leave. */
    Replay *unfinished =
        replay_open(path_format("%s/%s", recent_replays_folder().text, names[0].text).text, &(Error){0});
    assert_true(unfinished && !unfinished->is_whole && unfinished->last_tick >= app_frame(app)->tick - 5);
    replay_close(unfinished);

    plan_to_play_online();
    app->plan.level = (Name){"cinder"};
    fight_briefly();
    app_leave(app);
    click("Replays");
    reach(&REPLAYS_SCENE);
    press(SDL_SCANCODE_RETURN);
    reach(&VIEWER_SCENE);
    assert_string_equal(app_frame(app)->content->level.id.text, "cinder");
    press(SDL_SCANCODE_ESCAPE);
    reach(&REPLAYS_SCENE);
    click("Cannot be read");
    assert_contains(app->notice.text.text, "not a Riposte replay");
}

TEST(a_replay_with_a_word_added_to_its_name_outlasts_the_rest) {
    ShelvedName names[REPLAYS_KEPT];
    profile_open(app);
    fight_briefly();
    fight_briefly();
    assert_int_equal(recent_replays_list(names), 2);
    Path plain = path_format("%s/%s", recent_replays_folder().text, names[0].text);
    Path first = path_format("%s/%s", recent_replays_folder().text, names[1].text);
    Path prized =
        path_format("%.*s-best" REPLAY_EXTENSION, (int)(strlen(first.text) - strlen(REPLAY_EXTENSION)), first.text);
    assert_int_equal(rename(first.text, prized.text), 0);
    for (int later = 0; later < REPLAYS_KEPT; later++) { fight_briefly(); }
    assert_true(path_exists(prized.text));
    assert_false(path_exists(plain.text));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(keys_pause_step_seek_and_change_speed_and_player),
        WALK(approaching_a_tick_seeks_to_just_before_it),
        WALK(mouse_touch_and_pad_work_the_same_controls),
        WALK(the_last_ten_runs_are_kept_online_too_and_a_renamed_one_stays),
        WALK(a_replay_with_a_word_added_to_its_name_outlasts_the_rest),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
