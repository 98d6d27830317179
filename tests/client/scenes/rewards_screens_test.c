/* The records, and the Gauntlet's screens. */
#include "couch.h"
#include "rewards_tour.h"

#include "scenes/gauntlet/replace_run.h"
#include "scenes/profile/gauntlet_save.h"
#include "sim/perks.h"

static void assert_no_other_device(const char *name) {
    (void)name;
    assert_int_equal(game->player.devices.in_use, hand.device);
}

TEST(a_pad_alone_works_every_screen) { tour_rewards(DEVICE_PAD, assert_no_other_device); }
TEST(keys_alone_work_every_screen) { tour_rewards(DEVICE_KEYS, assert_no_other_device); }
TEST(touch_alone_works_every_screen) { tour_rewards(DEVICE_TOUCH, assert_no_other_device); }

TEST(a_clear_is_graded_and_saved_beside_all_that_the_last_release_kept) {
    install_sample("progress-1.json", "riposte/progress.json");
    profile_open(game->profile);
    static Clears old, saved;
    old = game->profile->clears;
    assert_int_equal(medal_count(&old), 2);
    name_set(&game->setup.level, "tutorial");
    game->options.autoplay = true;
    play();
    game->options.autoplay = false;
    reach(&VICTORY_SCREEN);

    assert_true(store_load(&CLEARS_STORE, &saved, &(Error){0}));
    assert_int_equal(saved.count, old.count + 1);
    assert_memory_equal(saved.items, old.items, (size_t)old.count * sizeof(Clear));
    assert_int_equal(saved.items[0].millis, 67050);
    assert_false(clear_is_current(&saved.items[0], own_frame()->content));
    assert_true(clear_is_current(&saved.items[old.count], own_frame()->content));
    assert_in_range(saved.items[old.count].grade, GRADE_A, GRADE_S);
    assert_int_equal(saved.bests[BEST_PARRIES], own_frame()->result.tallies[0].parries);
    assert_int_equal(saved.fighter_count, 1);
}

static void start_with_bots(int players) {
    shorten_gauntlet(2);
    gather(players);
    game->setup.allies = PLAYERS_MAX - players;
    name_set(&game->setup.level, GAUNTLET_LEVEL);
    play();
}

TEST(each_player_on_a_couch_picks_with_their_own_device_and_time_takes_the_card_in_focus) {
    start_with_bots(3);
    await(&BOON_PICK_SCREEN);
    GauntletNews offered = *own_run();
    tap(1, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    press(SDL_SCANCODE_LEFT);
    tap(2, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    tap(1, SDL_CONTROLLER_BUTTON_A);
    press(SDL_SCANCODE_RETURN);
    press(SDL_SCANCODE_RIGHT);
    press(SDL_SCANCODE_RETURN);
    wait_ticks(TICKS_PER_SECOND);
    assert_true(is_at(&BOON_PICK_SCREEN) && gauntlet_awaits_pick(own_run(), frame_at(2)->seat));
    await_all_ready();
    static const int SLOTS[] = {2, 1, 1};
    for (int place = 0; place < 3; place++) {
        BoonSet wanted = {0};
        boon_set_add(&wanted, offered.seats[frame_at(place)->seat].offer[SLOTS[place]]);
        assert_memory_equal(&avatar_at(place)->loadout.boons, &wanted, sizeof wanted);
    }
}

TEST(a_couchs_saved_run_gives_each_player_their_fighter_and_boons_back) {
    profile_open(game->profile);
    name_set(&game->profile->settings.fighter, "sentinel");
    start_with_bots(2);
    await(&BOON_PICK_SCREEN);
    tap(1, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    tap(1, SDL_CONTROLLER_BUTTON_A);
    press(SDL_SCANCODE_RETURN);
    await_all_ready();
    Loadout before[] = {avatar_at(0)->loadout, avatar_at(1)->loadout};
    SavedGauntlet saved = gauntlet_save_load(game->profile, false);
    assert_true(saved.exists && saved.reached == 1);

    go(next_is(NEXT_TITLE));
    name_set(&game->profile->settings.fighter, "dancer");
    go(next_play(gauntlet_save_setup(&saved)));
    await_all_ready();
    assert_int_equal(own_run()->place, 1);
    for (int place = 0; place < 2; place++) {
        assert_true(loadouts_are_equal(&avatar_at(place)->loadout, &before[place]));
    }
}

TEST(presses_meant_for_the_fight_pick_nothing_and_losing_the_focus_stops_the_count) {
    start_with_bots(1);
    UNTIL(is_at(&BOON_PICK_SCREEN));
    for (; own_frame()->tick < own_run()->pick_opens + TICKS_PER_SECOND / 2; pass()) { press(SDL_SCANCODE_SPACE); }
    await(&BOON_PICK_SCREEN);
    send_event((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    wait_ticks(2 * catalog.gauntlet.pick_ticks);
    press(SDL_SCANCODE_ESCAPE);
    await(&BOON_PICK_SCREEN);
    assert_true(own_run()->reached == 1 && gauntlet_awaits_pick(own_run(), 0));
}

TEST(a_run_from_the_command_line_replaces_the_saved_one_only_when_told_to) {
    profile_open(game->profile);
    start_with_bots(1);
    await(&BOON_PICK_SCREEN);
    press(SDL_SCANCODE_RETURN);
    await_all_ready();
    SessionSetup other = {SESSION_SOLO, {GAUNTLET_LEVEL}, .difficulty = DIFFICULTY_BRUTAL};
    for (int replaces = 0; replaces <= 1; replaces++) {
        go(next_is(NEXT_TITLE));
        go(play_unless_run_is_saved(game->profile, &other));
        await(&REPLACE_RUN_SCREEN);
        touch(replaces ? "Replace it" : "Continue it");
        await_all_ready();
        assert_int_equal(own_run()->place, !replaces);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TOGETHER(a_pad_alone_works_every_screen),
        TOGETHER(keys_alone_work_every_screen),
        TOGETHER(touch_alone_works_every_screen),
        WALK(a_clear_is_graded_and_saved_beside_all_that_the_last_release_kept),
        ON_COUCH(each_player_on_a_couch_picks_with_their_own_device_and_time_takes_the_card_in_focus),
        ON_COUCH(a_couchs_saved_run_gives_each_player_their_fighter_and_boons_back),
        ON_COUCH(presses_meant_for_the_fight_pick_nothing_and_losing_the_focus_stops_the_count),
        ON_COUCH(a_run_from_the_command_line_replaces_the_saved_one_only_when_told_to),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
