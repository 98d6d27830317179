/* The player's replays: kept, listed and watched. */
#include "walk.h"

#include "scenes/profile/recent_replays.h"

static void watch_sample(void) {
    Error error;
    Screen *screen = viewer_screen(window.view, TESTS_DIR "/client/qa/samples/format-1.riposte", NEXT_TITLE, &error);
    if (!screen) { fail_msg("%s", error.text); }
    go(next_show(screen));
    reach(&VIEWER_SCREEN);
    run(120);
}

static Viewer *viewer(void) { return viewer_in(top()); }
static Micros position(void) { return playback_position(viewer_playback(viewer())); }

TEST(keys_pause_step_seek_and_change_speed_and_player) {
    watch_sample();
    press(SDL_SCANCODE_SPACE);
    Tick tick = own_frame()->tick;
    run(10);
    assert_int_equal(own_frame()->tick, tick);
    for (int step = 1; step <= 5; step++) {
        press(SDL_SCANCODE_PERIOD);
        assert_int_equal(own_frame()->tick, tick + step);
    }
    for (int step = 4; step >= 0; step--) {
        press(SDL_SCANCODE_COMMA);
        assert_int_equal(own_frame()->tick, tick + step);
    }
    Micros before = position();
    press(SDL_SCANCODE_L);
    assert_int_equal(position(), before + 5 * MICROS_PER_SECOND);
    press(SDL_SCANCODE_TAB);
    assert_int_equal(own_frame()->seat, 1);
    press(SDL_SCANCODE_J);
    assert_int_equal(own_frame()->seat, 1);
    press(SDL_SCANCODE_EQUALS);
    press(SDL_SCANCODE_SPACE);
    run(10);
    assert_int_equal(position(), before + 20 * micros_of(1));
    press(SDL_SCANCODE_ESCAPE);
    reach(&TITLE_SCREEN);
}

TEST(approaching_a_tick_seeks_to_just_before_it) {
    watch_sample();
    Tick goal = ticks_in(playback_length(viewer_playback(viewer()))) - 30;
    assert_true(goal - 5 * TICKS_PER_SECOND > viewer_tick(viewer()));
    viewer_approach(viewer(), goal);
    assert_in_range(viewer_tick(viewer()), goal - 5 * TICKS_PER_SECOND, goal - TICKS_PER_SECOND);
}

TEST(mouse_touch_and_pad_work_the_same_controls) {
    watch_sample();
    click("Pause");
    assert_true(viewer_is_paused(viewer()));
    touch("Boxes");
    assert_true(viewer_shows_hitboxes(viewer()));
    touch_at(vec(0.5F, (top()->menu.items[0].place.y - 10) / top()->size.y));
    assert_in_range(position(), playback_length(viewer_playback(viewer())) * 49 / 100,
                    playback_length(viewer_playback(viewer())) * 51 / 100);
    draw();
    VIEWER_SCREEN.capture(top(), &(Signal){SIGNAL_DOWN, DEVICE_PAD, .code = SDL_CONTROLLER_BUTTON_X});
    run((int)ticks_in(playback_length(viewer_playback(viewer()))));
    assert_true(viewer_is_paused(viewer()));
    assert_int_equal(own_frame()->run, RUN_VICTORY);
    touch("Play");
    assert_int_equal(position(), 0);
}

static void fight_briefly(void) {
    play();
    reach(&FIGHT_SCREEN);
    run(60);
}

TEST(the_last_ten_runs_are_kept_online_too_and_a_renamed_one_stays) {
    ReplayName names[REPLAYS_KEPT];
    fight_briefly();
    assert_int_equal(recent_replays_list(names), 0); /* Without a profile, as in a screenshot. */

    profile_open(game->profile);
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
    assert_true(unfinished && !unfinished->is_whole && unfinished->last_tick >= own_frame()->tick - 5);
    replay_close(unfinished);

    plan_to_play_online();
    game->setup.level = (Name){"cinder"};
    fight_briefly();
    go(next_is(NEXT_TITLE));
    click("Replays");
    reach(&REPLAYS_SCREEN);
    press(SDL_SCANCODE_RETURN);
    reach(&VIEWER_SCREEN);
    assert_string_equal(own_frame()->content->level.id.text, "cinder");
    press(SDL_SCANCODE_ESCAPE);
    reach(&REPLAYS_SCREEN);
    click("Cannot be read");
    assert_contains(game->notice.text.text, "not a Riposte replay");
}

TEST(a_replay_with_a_word_added_to_its_name_outlasts_the_rest) {
    ReplayName names[REPLAYS_KEPT];
    profile_open(game->profile);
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

TEST(the_list_tells_a_damaged_replay_from_one_that_was_cut_short) {
    ReplayName names[REPLAYS_KEPT];
    profile_open(game->profile);
    fight_briefly();
    run(2 * TICKS_PER_SECOND);
    go(next_is(NEXT_TITLE));
    assert_int_equal(recent_replays_list(names), 1);
    Path path = path_format("%s/%s", recent_replays_folder().text, names[0].text);
    Bytes bytes = bytes_of_file(path.text);

    assert_true(file_write(path.text, bytes.data, bytes.size - 100, FILE_SHARED, &(Error){0}));
    go(next_is(NEXT_REPLAYS));
    assert_contains(top()->menu.items[0].hint, "cut short");
    memset(bytes.data + bytes.size - 200, 0, 100);
    assert_true(file_write(path.text, bytes.data, bytes.size, FILE_SHARED, &(Error){0}));
    go(next_is(NEXT_REPLAYS));
    assert_contains(top()->menu.items[0].hint, "damaged");
    free(bytes.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(keys_pause_step_seek_and_change_speed_and_player),
        WALK(approaching_a_tick_seeks_to_just_before_it),
        WALK(mouse_touch_and_pad_work_the_same_controls),
        WALK(the_last_ten_runs_are_kept_online_too_and_a_renamed_one_stays),
        WALK(a_replay_with_a_word_added_to_its_name_outlasts_the_rest),
        WALK(the_list_tells_a_damaged_replay_from_one_that_was_cut_short),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
