/* Several players at one screen, on the embedded server. */
#include "couch.h"

#include "support/drill.h"

#define START SDL_CONTROLLER_BUTTON_START
#define SOUTH SDL_CONTROLLER_BUTTON_A
#define GUARD SDL_CONTROLLER_BUTTON_LEFTSHOULDER

/* The places, a bit each, that guard while the pad's guard button is down. */
static unsigned guards_by(int pad) {
    await_all_ready();
    set_button(pad, GUARD, true);
    wait_ticks(20);
    unsigned places = 0;
    for (int place = 0; place < PLAYERS_MAX; place++) {
        places |= (unsigned)(frame_at(place) && avatar_at(place)->move == MOVE_GUARD) << place;
    }
    set_button(pad, GUARD, false);
    pass();
    return places;
}

static int bots_seated(void) {
    int count = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { count += own_frame()->avatars[seat].is_bot; }
    return count;
}

static void resume(void) {
    assert_true(is_at(&PAUSE_SCREEN));
    press(SDL_SCANCODE_ESCAPE);
    assert_true(is_at(&FIGHT_SCREEN));
}

TEST(a_pad_is_the_first_players_until_it_holds_start_and_again_after_a_second_hold) {
    start_together(1, "tutorial");
    plug(1);
    assert_int_equal(guards_by(1), 1);
    set_button(1, START, true);
    wait_ticks(TICKS_PER_SECOND - 5);
    assert_int_equal(on_couch(), 1);
    wait_ticks(10);
    set_button(1, START, false);
    assert_int_equal(on_couch(), 2);
    assert_int_equal(guards_by(1), 2);
    assert_string_equal(avatar_at(1)->name, "Player 2");

    hold_start(1);
    assert_true(is_at(&FIGHT_SCREEN));
    UNTIL(frame_party_size(own_frame()) == 1);
    assert_int_equal(guards_by(1), 1);
}

TEST(a_short_press_of_start_pauses_whoever_makes_it) {
    start_together(2, "tutorial");
    plug(2);
    for (int pad = 1; pad <= 2; pad++) {
        hold_for(pad, START, 40);
        assert_true(is_at(&PAUSE_SCREEN));
        tap(pad, START);
        assert_true(is_at(&FIGHT_SCREEN));
    }
    assert_int_equal(on_couch(), 2);
}

TEST(the_only_device_played_with_stays_the_first_players_and_the_keyboard_can_join) {
    game->setup.level = (Name){"tutorial"};
    start_solo();
    plug(0);
    assert_int_equal(guards_by(0), 1);
    hold_start(0);
    assert_int_equal(on_couch(), 1);
    assert_true(is_at(&PAUSE_SCREEN));
    tap(0, START);

    set_key(SDL_SCANCODE_RETURN, true);
    wait_ticks(TICKS_PER_SECOND + 1);
    set_key(SDL_SCANCODE_RETURN, false);
    assert_int_equal(on_couch(), 2);
    assert_int_equal(guards_by(0), 1);
    await_all_ready();
    set_key(SDL_SCANCODE_K, true);
    wait_ticks(20);
    assert_int_equal(avatar_at(1)->move, MOVE_GUARD);
    assert_int_equal(avatar_at(0)->move, MOVE_FREE);
    assert_int_equal(at_place(0)->devices.in_use, DEVICE_PAD);
    assert_int_equal(at_place(1)->devices.in_use, DEVICE_KEYS);
}

TEST(enter_never_joins_from_a_lone_keyboard_nor_while_it_is_a_move) {
    game->setup.level = (Name){"tutorial"};
    start_solo();
    for (int round = 0; round < 2; round++) {
        set_key(SDL_SCANCODE_RETURN, true);
        wait_ticks(2 * TICKS_PER_SECOND);
        assert_int_equal(avatar_at(0)->move, round ? MOVE_GUARD : MOVE_FREE);
        set_key(SDL_SCANCODE_RETURN, false);
        assert_int_equal(on_couch(), 1);
        if (round) { break; }
        plug(0);
        tap(0, SOUTH);
        bindings_add(&game->profile->settings.bindings, (Binding){CONTROL_GUARD, DEVICE_KEYS, SDL_SCANCODE_RETURN});
    }
}

TEST(a_button_held_while_joining_does_not_stay_down_for_the_first_player) {
    start_together(1, "tutorial");
    plug(1);
    set_button(1, GUARD, true);
    hold_start(1);
    wait_ticks(20);
    assert_int_equal(avatar_at(0)->move, MOVE_FREE);
}

TEST(four_play_and_a_fifth_pad_stays_the_first_players) {
    start_together(4, "tutorial");
    plug(4);
    hold_start(4);
    assert_int_equal(on_couch(), 4);
    resume();
    for (int pad = 1; pad <= 4; pad++) { assert_int_equal(guards_by(pad), 1U << pad % 4); }
}

TEST(bots_give_their_seats_to_people_and_come_back) {
    game->setup.allies = 3;
    start_together(2, "forgemaster");
    assert_int_equal(bots_seated(), 2);
    gather(3);
    UNTIL(frame_at(2) && frame_is_own(own_frame(), frame_at(2)->seat));
    assert_int_equal(bots_seated(), 1);
    hold_start(1);
    UNTIL(bots_seated() == 2);
    assert_int_equal(frame_party_size(own_frame()), 4);
}

TEST(all_move_in_the_same_frame_as_the_first_and_each_deed_is_told_once) {
    start_together(4, "tutorial");
    uint64_t cursor = own_frame()->cue_count;
    int jumps[PLAYERS_MAX] = {0};
    set_key(SDL_SCANCODE_SPACE, true);
    for (int pad = 1; pad < PLAYERS_MAX; pad++) { set_button(pad, SOUTH, true); }
    for (int tick = 0; tick < 90; tick++) {
        pass();
        for (int place = 1; place < PLAYERS_MAX; place++) {
            assert_int_equal(frame_at(place)->tick, own_frame()->tick);
            assert_true(fabsf(avatar_at(place)->position.y - avatar_at(0)->position.y) < 1e-3F);
        }
        for (const Cue *cue; (cue = frame_next_cue(own_frame(), &cursor));) {
            if (cue->kind == CUE_DEED && cue->deed.kind == DEED_JUMP) { jumps[cue->seat]++; }
        }
    }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { assert_int_equal(jumps[seat], 1); }
}

TEST(a_boss_is_heard_once_and_only_the_pad_of_whoever_is_hit_rumbles) {
    start_together(3, "forgemaster");
    uint64_t whole = own_frame()->cue_count, first = frame_at(0)->cue_count;
    int in_whole = 0, in_first = 0, health = avatar_at(1)->health;
    pads[1].rumbles = pads[2].rumbles = 0;
    while (avatar_at(1)->health == health || avatar_at(2)->health == health) {
        pass();
        for (const Cue *cue; (cue = frame_next_cue(own_frame(), &whole));) { in_whole += cue->kind != CUE_DEED; }
        for (const Cue *cue; (cue = frame_next_cue(frame_at(0), &first));) { in_first += cue->kind != CUE_DEED; }
        for (int pad = 1; pad <= 2; pad++) { assert_int_equal(pads[pad].rumbles > 0, avatar_at(pad)->health < health); }
    }
    assert_true(in_first > 0);
    assert_int_equal(in_whole, in_first);
}

TEST(a_pulled_pad_pauses_and_finds_its_player_though_a_spare_is_just_like_it) {
    start_together(3, "tutorial");
    plug(4);
    pull(2);
    assert_true(is_at(&PAUSE_SCREEN));
    wait_ticks(40 * TICKS_PER_SECOND);
    assert_int_equal(couch_awaiting_pad(shell_couch(game->shell)), 2);
    plug(2);
    assert_int_equal(couch_awaiting_pad(shell_couch(game->shell)), -1);
    resume();
    assert_int_equal(guards_by(2), 4);
    assert_int_equal(guards_by(1), 2);
    assert_int_equal(guards_by(4), 1);
}

TEST(unlike_pads_find_their_players_in_any_order) {
    start_together(2, "tutorial");
    plug_as(2, 2);
    hold_start(2);
    pull(1);
    pull(2);
    plug_as(2, 2);
    plug(1);
    resume();
    assert_int_equal(guards_by(2), 4);
    assert_int_equal(guards_by(1), 2);
}

TEST(of_two_identical_pads_that_were_both_pulled_the_one_pressed_goes_to_the_player_named) {
    start_together(3, "tutorial");
    pull(2);
    pull(1);
    plug(1);
    plug(2);
    assert_int_equal(couch_awaiting_pad(shell_couch(game->shell)), 2);
    tap(2, GUARD);
    assert_int_equal(couch_awaiting_pad(shell_couch(game->shell)), -1);
    resume();
    assert_int_equal(guards_by(1), 2);
    assert_int_equal(guards_by(2), 4);
}

TEST(whoever_stays_without_a_pad_while_the_game_goes_on_leaves) {
    start_together(2, "tutorial");
    set_button(1, START, true);
    pass();
    pull(1);
    resume();
    wait_ticks(29 * TICKS_PER_SECOND);
    assert_int_equal(on_couch(), 2);
    UNTIL(frame_party_size(own_frame()) == 1);
}

TEST(each_keeps_their_own_name_buttons_and_rumble_and_old_settings_are_untouched) {
    install_sample("settings-1.json", "riposte/settings.json");
    profile_open(game->profile);
    Settings first = game->profile->settings;
    gather(2);
    plug_as(2, 2);
    hold_start(2);
    tap(2, GUARD);
    go(next_is(NEXT_SETTINGS));
    for (const char *const *label = (const char *[]){"Name", "Rumble", "Pad", "LB", NULL}; *label; label++) {
        top()->menu.focus = item_labelled(*label);
        tap(2, strcmp(*label, "Rumble") ? SOUTH : SDL_CONTROLLER_BUTTON_DPAD_LEFT);
        if (is_at(&REBIND_SCREEN)) { tap(2, SDL_CONTROLLER_BUTTON_LEFTSTICK); }
        if (!is_at(&NAME_SCREEN)) { continue; }
        type("é");
        press(SDL_SCANCODE_RETURN);
    }
    pull(1);
    pull(2);
    end_launch(game);

    launch("Ann", 0);
    profile_open(game->profile);
    assert_string_equal(game->profile->settings.name, first.name);
    assert_memory_equal(game->profile->settings.values, first.values, sizeof first.values);
    assert_memory_equal(&game->profile->settings.bindings, &first.bindings, sizeof first.bindings);
    gather(1);
    plug_as(2, 2);
    hold_start(2);
    start_together(2, "tutorial");
    assert_string_equal(avatar_at(2)->name, "Player 3é");
    assert_int_equal(at_place(2)->settings->values[SETTING_RUMBLE], 75);
    assert_int_equal(guards_by(2), 0);
    set_button(2, SDL_CONTROLLER_BUTTON_LEFTSTICK, true);
    wait_ticks(20);
    assert_int_equal(avatar_at(2)->move, MOVE_GUARD);
}

TEST(the_first_format_of_the_couchs_settings_opens_whole) {
    install_sample("couch-1.json", "riposte/couch.json");
    profile_open(game->profile);
    assert_false(game->notice.is_problem);
    const CompanionSettings *players = game->profile->couch.players;
    assert_string_equal(players[0].settings.name, "Zoë");
    assert_string_equal(players[0].device, "keyboard");
    assert_int_equal(players[0].settings.values[SETTING_TOGGLE_GUARD], 1);
    assert_int_equal(players[0].settings.values[SETTING_RUMBLE], 25);
    assert_int_equal(bindings_find(&players[0].settings.bindings, DEVICE_KEYS, SDL_SCANCODE_M)->control, CONTROL_SLASH);
    assert_string_equal(players[1].settings.name, "Player 3");
}

TEST(a_win_is_one_clear_with_a_best_time_for_the_size_of_the_couch) {
    static Catalog drills;
    drills = test_catalog(&(Drill){.health = 1});
    game->catalog = &drills;
    renew_shell(&window);
    start_together(2, "drill");
    while (is_at(&FIGHT_SCREEN)) { tap(1, SDL_CONTROLLER_BUTTON_Y); }
    assert_true(is_at(&VICTORY_SCREEN));
    assert_int_equal(game->profile->clears.count, 1);
    assert_int_equal(clears_best(&game->profile->clears, "drill", NULL, DIFFICULTY_NORMAL, 2),
                     own_frame()->result.millis);
    game->catalog = &catalog;
    renew_shell(&window);
    catalog_free(&drills);
}

TEST(the_couch_stays_together_from_one_level_to_the_next) {
    start_together(2, "tutorial");
    go(next_is(NEXT_TITLE));
    start_together(2, "forgemaster");
    assert_int_equal(guards_by(1), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_COUCH(a_pad_is_the_first_players_until_it_holds_start_and_again_after_a_second_hold),
        ON_COUCH(a_short_press_of_start_pauses_whoever_makes_it),
        ON_COUCH(the_only_device_played_with_stays_the_first_players_and_the_keyboard_can_join),
        ON_COUCH(enter_never_joins_from_a_lone_keyboard_nor_while_it_is_a_move),
        ON_COUCH(a_button_held_while_joining_does_not_stay_down_for_the_first_player),
        ON_COUCH(four_play_and_a_fifth_pad_stays_the_first_players),
        ON_COUCH(bots_give_their_seats_to_people_and_come_back),
        ON_COUCH(all_move_in_the_same_frame_as_the_first_and_each_deed_is_told_once),
        ON_COUCH(a_boss_is_heard_once_and_only_the_pad_of_whoever_is_hit_rumbles),
        ON_COUCH(a_pulled_pad_pauses_and_finds_its_player_though_a_spare_is_just_like_it),
        ON_COUCH(unlike_pads_find_their_players_in_any_order),
        ON_COUCH(of_two_identical_pads_that_were_both_pulled_the_one_pressed_goes_to_the_player_named),
        ON_COUCH(whoever_stays_without_a_pad_while_the_game_goes_on_leaves),
        ON_COUCH(each_keeps_their_own_name_buttons_and_rumble_and_old_settings_are_untouched),
        ON_COUCH(the_first_format_of_the_couchs_settings_opens_whole),
        ON_COUCH(a_win_is_one_clear_with_a_best_time_for_the_size_of_the_couch),
        ON_COUCH(the_couch_stays_together_from_one_level_to_the_next),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
