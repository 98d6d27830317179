/* Choosing fighters, alone, on a couch and online; and the lobby's Ready. */
#include "couch.h"
#include "hand.h"

#include "scenes/online/lobby_ready.h"
#include "scenes/screens/fighter_select.h"

static bool plays(const Frame *frame, int seat, const char *id) {
    return strcmp(avatar_fighter(frame->content, &frame->avatars[seat])->label.id.text, id) == 0;
}

static void choose_fighter(const char *title) {
    pick("Fighter");
    assert_true(is_at(&FIGHTERS_SCREEN));
    pick(title);
    if (is_at(&FIGHTERS_SCREEN)) { pick(title); }
}

TEST(each_device_alone_chooses_a_fighter_who_is_remembered_at_the_next_launch) {
    static const char *const TITLES[] = {"Duellist", "Dancer", "Sentinel"}, *const IDS[] = {"duellist", "dancer",
                                                                                            "sentinel"};
    static const Device DEVICES[] = {DEVICE_KEYS, DEVICE_PAD, DEVICE_TOUCH};
    for (size_t i = 0; i < COUNT_OF(DEVICES); i++) {
        profile_open(game->profile);
        take_up(DEVICES[i]);
        pick("Levels");
        choose_fighter(TITLES[i]);
        assert_true(is_at(&LEVELS_SCREEN));
        put_down();
        Micros now = game->now;
        end_launch(game);
        launch("Vane", now);
        profile_open(game->profile);
        start_solo();
        assert_true(plays(own_frame(), 0, IDS[i]));
        end_launch(game);
        launch("Vane", now);
    }
}

TEST(a_remembered_fighter_that_is_gone_gives_the_first) {
    game->profile->settings.fighter = (Name){"of_a_lost_mod"};
    start_solo();
    assert_true(plays(own_frame(), 0, "blade"));
}

TEST(a_card_goes_to_whoever_on_the_couch_presses_it_and_bots_fill_out_the_party) {
    gather(2);
    take_up(DEVICE_KEYS);
    game->profile->settings.values[SETTING_ALLIES] = 2;
    pick("Levels");
    pick("Fighter");
    pick("Duellist");
    tap(1, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    tap(1, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    tap(1, SDL_CONTROLLER_BUTTON_A);
    pick(ALLY_NAMES[1]);
    go_back("Back");
    pick_level("forgemaster");
    await_all_ready();
    static const char *const PARTY[PLAYERS_MAX] = {"duellist", "sentinel", "dancer", "blade"};
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { assert_true(plays(own_frame(), seat, PARTY[seat])); }
}

TEST(a_mods_fifth_fighter_is_on_the_next_page_and_plays_without_any_art) {
    Path mod = scratch_folder();
    scratch_file(
        &mod, "assets/fighters/reaper.json",
        "{\"version\": 1, \"title\": \"Reaper\", \"line\": \"Reaps.\", \"skill_title\": \"Shot\", \"order\": 9}");
    Catalog modded = {0};
    assert_true(catalog_load(&modded, (ContentFolders){built_in.text, {mod.text}}, &(Error){0}));
    game->catalog = &modded;
    renew_shell(&window);
    take_up(DEVICE_KEYS);
    pick("Levels");
    pick("Fighter");
    pick("Page 1/2");
    draw();
    pick("Reaper");
    start_solo();
    assert_true(plays(own_frame(), 0, "reaper"));
    game->catalog = &catalog;
    renew_shell(&window);
    catalog_free(&modded);
}

static Client *lead_a_friend(void) {
    take_up(DEVICE_KEYS);
    start_server(NULL);
    join_by(invite_of(server_address.text));
    await(&LOBBY_SCREEN);
    Client *guest = bring_friend(server_address.text, "Ada", "");
    UNTIL(own_frame()->avatars[1].seated);
    return guest;
}

TEST(a_choice_in_the_lobby_reaches_the_others_and_the_fight) {
    Client *guest = lead_a_friend();
    choose_fighter("Dancer");
    UNTIL(plays(client_frame(guest), 0, "dancer"));
    client_set_readiness(guest, (Readiness){.ready = true});
    UNTIL(own_frame()->avatars[1].ready);
    Micros pressed = game->now;
    pick("Start");
    await(&FIGHT_SCREEN);
    assert_true(game->now - pressed < MICROS_PER_SECOND);
    UNTIL(own_frame()->own->move == MOVE_FREE);
    assert_true(plays(own_frame(), 0, "dancer"));
}

TEST(a_start_waits_for_a_player_who_is_not_ready_but_not_for_ever) {
    Client *guest = lead_a_friend();
    Micros pressed = game->now;
    pick("Start");
    UNTIL(client_frame(guest)->starts_in == READY_WAIT_SECONDS - 3);
    await(&FIGHT_SCREEN);
    assert_int_equal((game->now - pressed) / MICROS_PER_SECOND, READY_WAIT_SECONDS);
}

TEST(a_count_ends_once_all_are_ready_and_can_be_called_off) {
    Client *guest = lead_a_friend();
    pick("Start");
    UNTIL(client_frame(guest)->starts_in > 0);
    pick("Wait");
    UNTIL(client_frame(guest)->starts_in == 0);
    wait_ticks((READY_WAIT_SECONDS + 1) * TICKS_PER_SECOND);
    pick("Start");
    wait_ticks(TICKS_PER_SECOND);
    assert_true(is_at(&LOBBY_SCREEN));
    client_set_readiness(guest, (Readiness){.ready = true});
    wait_ticks(TICKS_PER_SECOND);
    assert_true(is_at(&FIGHT_SCREEN));
}

TEST(a_guest_cannot_show_the_room_a_count) {
    client_set_readiness(lead_a_friend(), (Readiness){true, 5});
    UNTIL(own_frame()->avatars[1].ready);
    assert_int_equal(own_frame()->starts_in, 0);
}

TEST(a_couch_of_guests_is_ready_as_one_until_the_level_changes) {
    start_server(NULL);
    Client *leader = bring_friend(server_address.text, "Ada", "");
    gather(2);
    take_up(DEVICE_KEYS);
    join_by(invite_of(server_address.text));
    await(&LOBBY_SCREEN);
    UNTIL(frame_at(1));
    pick("Ready");
    UNTIL(client_frame(leader)->avatars[1].ready && client_frame(leader)->avatars[2].ready);
    client_choose_level(leader, (LevelChoice){{"cinder"}, DIFFICULTY_NORMAL, false});
    UNTIL(is_at(&LOBBY_SCREEN) && strcmp(own_frame()->content->level.id.text, "cinder") == 0);
    assert_false(lobby_is_ready(own_frame()));
}

TEST(a_bot_in_the_lobby_takes_the_fighter_that_is_chosen_for_it) {
    keeps_real_time = true;
    lead_a_friend();
    pick("Add bot");
    UNTIL(plays(own_frame(), 2, "duellist"));
    pick("Fighter");
    pick(ALLY_NAMES[0]);
    UNTIL(plays(own_frame(), 2, "dancer"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_COUCH(each_device_alone_chooses_a_fighter_who_is_remembered_at_the_next_launch),
        ON_COUCH(a_remembered_fighter_that_is_gone_gives_the_first),
        ON_COUCH(a_card_goes_to_whoever_on_the_couch_presses_it_and_bots_fill_out_the_party),
        ON_COUCH(a_mods_fifth_fighter_is_on_the_next_page_and_plays_without_any_art),
        ON_COUCH(a_choice_in_the_lobby_reaches_the_others_and_the_fight),
        ON_COUCH(a_start_waits_for_a_player_who_is_not_ready_but_not_for_ever),
        ON_COUCH(a_count_ends_once_all_are_ready_and_can_be_called_off),
        ON_COUCH(a_guest_cannot_show_the_room_a_count),
        ON_COUCH(a_couch_of_guests_is_ready_as_one_until_the_level_changes),
        ON_COUCH(a_bot_in_the_lobby_takes_the_fighter_that_is_chosen_for_it),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
