/* Fighters and boons between the server and its clients. */
#include "content/kit_lists.h"
#include "support/fight.h"

static const char *fighter_seen(const Pilot *pilot, int seat) {
    const Frame *frame = frame_of(pilot);
    return avatar_fighter(frame->content, &frame->avatars[seat])->label.id.text;
}

static const char *fighter_played(const Fight *fight, int seat) {
    const World *world = world_of(fight);
    return kits_fighter(world->content->kits, world->seats[seat].state.loadout.fighter)->label.id.text;
}

TEST(everyone_sees_a_choice_in_the_lobby_and_one_made_in_a_fight_waits) {
    Fight *fight = fight_create((Drill){0});
    Pilot *first = fight_add(fight, (LocalPlayer){.faults = lag_of(400), .fighter = {"sentinel"}});
    Pilot *second = fight_add(fight, (LocalPlayer){.fighter = {"nobody"}});
    fight_run(fight, 60);
    assert_string_equal(fighter_seen(second, 0), "sentinel");
    assert_string_equal(fighter_seen(first, 1), "blade");
    client_choose_fighter(second->client, "dancer");
    fight_run(fight, 60);
    assert_string_equal(fighter_seen(first, 1), "dancer");
    fight_start(fight);
    client_choose_fighter(second->client, "duellist");
    Pilot *late = fight_add(fight, (LocalPlayer){.fighter = {"duellist"}});
    fight_run(fight, 120);
    assert_string_equal(fighter_played(fight, 1), "dancer");
    assert_string_equal(fighter_played(fight, 2), "duellist");
    assert_string_equal(fighter_seen(late, 0), "sentinel");
    assert_never_misled(first);
    client_choose_level(first->client, (LevelChoice){.level = {"cinder"}, .difficulty = DIFFICULTY_NORMAL});
    fight_run(fight, 240);
    assert_string_equal(world_of(fight)->content->level.id.text, "cinder");
    assert_string_equal(fighter_played(fight, 0), "sentinel");
    assert_string_equal(fighter_played(fight, 1), "duellist");
    fight_destroy(fight);
}

TEST(a_player_who_keeps_changing_does_not_fill_the_timeline) {
    Fight *fight = fight_create((Drill){0});
    Pilot *pilot = fight_add(fight, (LocalPlayer){0});
    for (int tick = 0; tick <= 300; tick++) {
        client_choose_fighter(pilot->client, tick % 2 ? "dancer" : "sentinel");
        fight_run(fight, 1);
        assert_in_range(world_of(fight)->timeline.count, 0, 12);
    }
    fight_run(fight, 60);
    assert_string_equal(fighter_played(fight, 0), "sentinel");
    fight_destroy(fight);
}

TEST(a_teammate_sees_each_perk_and_the_shots_that_it_throws) {
    Fight *fight = fight_create((Drill){0});
    LocalPlayer player = {.faults = lag_of(400)};
    assert_true(boon_list_parse("sparks,whetstone", fight->catalog.levels[0]->kits, &player.boons, &(Error){""}));
    fight_add(fight, player)->parries = true;
    Pilot *watcher = fight_add(fight, (LocalPlayer){0});
    fight_start(fight);
    FIGHT_UNTIL(fight, watcher->deeds[0][DEED_PERK] > 0)
    const Avatar *seen = &frame_of(watcher)->avatars[0];
    assert_int_equal(watcher->deeds[0][DEED_PERK], 2);
    assert_true(seen->charged && seen->shots[2].perk > 0 && seen->shots[3].ticks_left == 0);
    fight_destroy(fight);
}

TEST(no_tick_is_mispredicted_at_400_ms_by_any_fighter_with_random_boons) {
    static const char *const BOSSES[] = {"forgemaster", "cinder", "undertow", "fulcrum", "janus"};
    Catalog catalog = test_catalog(NULL);
    const Kits *kits = catalog.levels[0]->kits;
    for (uint64_t seed = 0; seed < COUNT_OF(BOSSES); seed++) {
        LocalConfig config = {.catalog = &catalog, .difficulty = DIFFICULTY_NORMAL, .party = PLAYERS_MAX, .seed = seed};
        name_set(&config.level, BOSSES[seed]);
        Local *local = local_create(&config);
        Random random = random_stream(seed, 0);
        Client *clients[PLAYERS_MAX];
        for (int seat = 0; seat < PLAYERS_MAX; seat++) {
            /* A masher falls early, and so sets off the boons for reviving. */
            LocalPlayer player = {
                .fighter = kits->fighters[seat].label.id,
                .boons = boons_at_random(kits, 16, PLAYERS_MAX, &random),
                .bot = {.skill = seat == (int)seed % PLAYERS_MAX ? SKILL_MASHER : SKILL_AVERAGE, .seed = seed},
                .faults = lag_of(400),
                .audits = true};
            clients[seat] = local_add_player(local, &player);
        }
        int aided_seconds = 0;
        for (int second = 0; second < 40; second++) {
            local_advance(local, MICROS_PER_SECOND);
            const World *world = local_world(local);
            bool is_aided = false;
            for (int at = 0; world && at < world->timeline.count; at++) {
                is_aided |= world->timeline.records[at].kind == RECORD_AID;
            }
            aided_seconds += is_aided;
        }
        assert_true(aided_seconds > 10);
        for (int seat = 0; seat < PLAYERS_MAX; seat++) {
            const ClientStats *stats = client_stats(clients[seat]);
            assert_int_equal(client_frame(clients[seat])->own->loadout.fighter, seat);
            assert_true(boon_set_next(&client_frame(clients[seat])->own->loadout.boons, 0) < BOONS_MAX);
            assert_true(stats->ticks_played > 30 * TICKS_PER_SECOND);
            assert_int_equal(stats->ticks_mispredicted + stats->outcomes_mismatched, 0);
        }
        local_destroy(local);
    }
    catalog_free(&catalog);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_sees_a_choice_in_the_lobby_and_one_made_in_a_fight_waits),
        cmocka_unit_test(a_player_who_keeps_changing_does_not_fill_the_timeline),
        cmocka_unit_test(a_teammate_sees_each_perk_and_the_shots_that_it_throws),
        cmocka_unit_test(no_tick_is_mispredicted_at_400_ms_by_any_fighter_with_random_boons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
