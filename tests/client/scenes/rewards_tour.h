/* A way through the records and the Gauntlet's screens with one device, in the manner of tour.h. */
#pragma once

#include "tour.h"

#include "scenes/gauntlet/boon_pick.h"
#include "scenes/gauntlet/road.h"
#include "scenes/gauntlet/run_end.h"
#include "scenes/gauntlet/run_setup.h"
#include "scenes/screens/level_times.h"
#include "scenes/screens/records.h"

/* So many fights in one arena and then one boss, all against enemies that are frail and nearly harmless. */
static inline void shorten_gauntlet(int arenas) {
    static Catalog shortened;
    const Strength frail = {STRENGTH_MIN, STRENGTH_MIN};
    shortened = catalog;
    shortened.gauntlet.arenas_in_a_row = arenas;
    FightPool *pools[] = {&shortened.gauntlet.arenas, &shortened.gauntlet.bosses};
    for (int index = 0; index < 2; index++) {
        *pools[index] = (FightPool){.level_count = 1, .fights = index ? 1 : arenas, .first = frail, .last = frail};
        name_set(&pools[index]->levels[0], index ? "forgemaster" : "arena-anvil");
    }
    game->catalog = &shortened;
    renew_shell(&window);
}

static inline const GauntletNews *own_run(void) { return &own_frame()->gauntlet; }
static inline const Kits *built_in_kits(void) { return catalog.levels[0]->kits; }

static inline const char *boon_offered(int seat, int slot) {
    return built_in_kits()->boons[own_run()->seats[seat].offer[slot]].label.title;
}

static inline void tour_records(void) {
    pick("Records");
    stop_at(&RECORDS_SCREEN, "Records, times");
    pick(catalog_find(&catalog, "tutorial")->level.title);
    stop_at(&LEVEL_TIMES_SCREEN, "Records, one level");
    go_back("Back");
    pick("Medals");
    pick("Wayfarer");
    stop_at(&RECORDS_SCREEN, "Records, medals");
    pick("Unlocks");
    pick("violet");
    pick("starlight");
    assert_string_equal(settings_text(&game->profile->settings, SETTING_COLOUR).text, "violet");
    stop_at(&RECORDS_SCREEN, "Records, unlocks");
    go_back("Back");
}

static inline void take_boon(int slot) {
    int boon = own_run()->seats[0].offer[slot];
    pick(boon_offered(0, slot));
    await(&FIGHT_SCREEN);
    assert_true(boon_set_has(&own_frame()->avatars[0].loadout.boons, boon));
}

static inline void tour_gauntlet_alone(void) {
    pick("Gauntlet");
    pick("Type a seed");
    spell("4x");
    pick("Use");
    stop_at(&SEED_SCREEN, "A bad seed");
    erase_all();
    spell("42");
    pick("Use");
    const HandicapCard *handicap = &catalog.gauntlet.handicaps[1].card;
    for (int ally = 1; ally < PLAYERS_MAX; ally++) { pick("Bots"); }
    pick(handicap->title);
    stop_at(&RUN_SETUP_SCREEN, "Gauntlet");
    pick("New run");
    stop_at(&BOON_PICK_SCREEN, "Boons");
    assert_true(own_run()->seed == 42 && own_run()->rank == handicap->rank);
    BoonSet locked = boons_locked(built_in_kits(), 2);
    assert_memory_equal(&own_run()->setup.locked, &locked, sizeof locked);

    ask_for("Menu", SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_START);
    await(&PAUSE_SCREEN);
    assert_int_equal(item_labelled("Restart"), NO_ITEM);
    pick("Quit to title");
    pick("Gauntlet");
    pick("New run");
    stop_at(&RUN_SETUP_SCREEN, "Gauntlet, saved");
    pick("Continue");
    stop_at(&BOON_PICK_SCREEN, "Boons, continued");
    take_boon(2);
    reach(&RUN_END_SCREEN);
    stop_at(&RUN_END_SCREEN, "Gauntlet won");
    assert_int_equal(own_run()->outcome, GAUNTLET_WON);
    assert_int_equal(game->profile->clears.bests[BEST_GAUNTLET_RANK], handicap->rank);
    assert_int_equal(clears_hardest(&game->profile->clears, "forgemaster"), -1);
    assert_true(shell_run(game->shell)->new_medals);
    pick("Setup");
    await(&RUN_SETUP_SCREEN);
    assert_true(item_labelled("Seed 42") != NO_ITEM && item_labelled("Continue") == NO_ITEM);
    go_back("Back");
    pick("Quit to title");
}

static inline void tour_gauntlet_online(void) {
    start_server(NULL);
    bring_friend(server_address.text, "Ронин", "");
    lead_to(GAUNTLET_LEVEL, true);
    UNTIL(client_frame(friends[0]) && client_frame(friends[0])->gauntlet.stage == GAUNTLET_FIGHT);
    Invite invite = invite_of(server_address.text);
    invite.code = client_status(friends[0])->code;
    join_by(invite);
    stop_at(&FIGHT_SCREEN, "Latecomer");
    assert_true(is_latecomer(own_frame(), own_frame()->seat));
    UNTIL(client_frame(friends[0])->avatars[1].colour == 1);

    dismiss_friends();
    stop_at(&RUN_END_SCREEN, "Gauntlet lost");
    pick("Lobby");
    await(&LOBBY_SCREEN);
    BoonSet locked = boons_locked(built_in_kits(), medal_count(&game->profile->clears));
    UNTIL(memcmp(&own_run()->setup.locked, &locked, sizeof locked) == 0);
    pick("Setup");
    pick("Daily");
    pick(catalog.gauntlet.handicaps[0].card.title);
    UNTIL(own_run()->setup.is_daily && own_run()->rank > 0);
    stop_at(&RUN_SETUP_SCREEN, "Gauntlet, online");
    go_back("Back");
    stop_at(&LOBBY_SCREEN, "Lobby, Gauntlet");
}

/* Begins at the title, with the progress that 0.3.0 saved. */
static inline void tour_rewards(Device device, void (*visitor)(const char *name)) {
    tour_visitor = visitor;
    install_sample("progress-1.json", "riposte/progress.json");
    profile_open(game->profile);
    shorten_gauntlet(1);
    take_up(device);
    tour_records();
    tour_gauntlet_alone();
    tour_gauntlet_online();
    put_down();
}
