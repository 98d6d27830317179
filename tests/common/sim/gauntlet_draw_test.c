/* What a Gauntlet's seed, a fight's place and the handicaps decide, with the built-in data. */
#include "content/board_hash.h"
#include "sim/gauntlet.h"
#include "support/arena.h"
#include "support/drill.h"

#include <string.h>

enum { SEEDS = 200 };

static Catalog catalog;
static const GauntletRules *const rules = &catalog.gauntlet;

static int load(void **state) { return (void)state, catalog = test_catalog(NULL), 0; }
static int unload(void **state) { return (void)state, catalog_free(&catalog), 0; }

static int count_shared(const GauntletOrder *first, const GauntletOrder *second) {
    int shared = 0;
    for (int place = 0; place < first->fights; place++) {
        shared += strcmp(first->levels[place].text, second->levels[place].text) == 0;
    }
    return shared;
}

TEST(each_days_run_shares_under_half_of_its_fights_with_the_next) {
    for (int32_t day = 20000; day < 20000 + 3650; day++) {
        GauntletOrder today = gauntlet_draw_order(rules, 0, gauntlet_daily_seed(day));
        GauntletOrder tomorrow = gauntlet_draw_order(rules, 0, gauntlet_daily_seed(day + 1));
        assert_in_range(2 * count_shared(&today, &tomorrow), 0, today.fights - 1);
    }
}

TEST(under_one_pair_of_seeds_in_a_thousand_shares_half_of_its_fights) {
    static GauntletOrder orders[SEEDS];
    int pairs = 0, alike = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        orders[seed] = gauntlet_draw_order(rules, 0, (uint64_t)seed);
        for (int other = 0; other < seed; other++, pairs++) {
            alike += 2 * count_shared(&orders[seed], &orders[other]) >= orders[seed].fights;
        }
    }
    assert_in_range(alike, 0, pairs / 1000);
}

TEST(a_run_begins_in_an_arena_ends_with_a_boss_and_repeats_no_level) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        GauntletOrder order = gauntlet_draw_order(rules, 0, seed);
        assert_int_equal(order.fights, rules->arenas.fights + rules->bosses.fights);
        assert_true(!(order.boss_places & 1) && order.boss_places >> (order.fights - 1) == 1);
        for (int place = 0, in_a_row = 0; place < order.fights; place++) {
            bool is_boss = order.boss_places >> place & 1;
            assert_true(fight_pool_has(is_boss ? &rules->bosses : &rules->arenas, order.levels[place].text));
            in_a_row = is_boss ? 0 : in_a_row + 1;
            assert_in_range(in_a_row, 0, rules->arenas_in_a_row);
            for (int before = 0; before < place; before++) {
                assert_string_not_equal(order.levels[before].text, order.levels[place].text);
            }
        }
    }
}

TEST(each_boss_is_stronger_than_the_one_before) {
    GauntletOrder order = gauntlet_draw_order(rules, 0, 1);
    Strength before = {STRENGTH_MIN, STRENGTH_MIN};
    for (int place = 0; place < order.fights; place++) {
        if (!(order.boss_places >> place & 1)) { continue; }
        FightTerms terms = gauntlet_terms(rules, 0, &order, place);
        assert_true(terms.by_party[0].toughness > before.toughness && terms.by_party[0].damage > before.damage);
        assert_int_equal(terms.variant_chance, 0);
        before = terms.by_party[0];
    }
}

static uint32_t handicap(const char *id) {
    uint32_t bit = 0;
    assert_true(handicaps_named(rules, id, &bit, &(Error){0}));
    return bit;
}

static FightTerms first_terms(const char *id) {
    GauntletOrder order = gauntlet_draw_order(rules, handicap(id), 1);
    return gauntlet_terms(rules, handicap(id), &order, 0);
}

TEST(handicaps_on_the_enemies_do_what_their_lines_say) {
    FightTerms plain = first_terms("");
    Strength usual = plain.by_party[0];
    assert_int_equal(100 + first_terms("thick_hides").by_party[0].toughness, (100 + usual.toughness) * 5 / 4);
    assert_int_equal(100 + first_terms("keen_edges").by_party[0].damage, (100 + usual.damage) * 13 / 10);
    assert_int_equal(100 + first_terms("no_respite").by_party[0].rest, (100 + usual.rest) / 2);
    assert_true(first_terms("champions").variant_chance > 2 * plain.variant_chance);
    assert_true(first_terms("new_tricks").brutal_moves && !plain.brutal_moves);
    assert_int_equal(gauntlet_draw_order(rules, handicap("long_road"), 1).fights,
                     gauntlet_draw_order(rules, 0, 1).fights + 3);
}

static bool keeps_board(const Catalog *modded, const char *level) {
    ContentHash before = board_hash(&catalog, catalog_find(&catalog, level));
    ContentHash after = board_hash(modded, catalog_find(modded, level));
    return memcmp(&before, &after, sizeof before) == 0;
}

TEST(a_new_fighter_or_boon_empties_no_board_and_a_harder_gauntlet_only_its_own) {
    Path mod = scratch_folder(), built_in = path_of_built_in_content();
    scratch_json(&mod, "assets/fighters/fifth.json", "{'version': 1, 'title': 'T', 'line': 'L'}");
    scratch_json(&mod, "assets/boons/more.json",
                 "{'version': 1, 'title': 'T', 'line': 'L', 'perks': [{'stat': 'reach', 'percent': 5}]}");
    for (int is_harder = 0; is_harder <= 1; is_harder++) {
        if (is_harder) { scratch_json(&mod, GAUNTLET_FILE, "{'version': 1, 'bosses': {'healing': 0}}"); }
        static Catalog modded;
        assert_true(catalog_load(&modded, (ContentFolders){built_in.text, {mod.text}}, &(Error){0}));
        assert_int_equal(modded.levels[0]->kits->fighter_count, catalog.levels[0]->kits->fighter_count + 1);
        assert_int_equal(modded.levels[0]->kits->boon_count, catalog.levels[0]->kits->boon_count + 1);
        for (int index = 0; index < catalog.campaign_count; index++) {
            assert_true(keeps_board(&modded, catalog.levels[index]->level.id.text));
        }
        assert_int_equal(keeps_board(&modded, GAUNTLET_LEVEL), !is_harder);
        catalog_free(&modded);
    }
}

TEST(an_offer_leaves_out_what_is_excluded_and_keeps_the_rest_in_order) {
    Arena *arena = arena_create_empty(&(ArenaPlan){0});
    const Kits *kits = arena->content->kits;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        int32_t whole[BOON_OFFER_MAX], rest[BOON_OFFER_MAX];
        BoonSet excluded = {0};
        assert_int_equal(gauntlet_draw_offer(kits, seed, 1, 0, &excluded, whole), BOON_OFFER_MAX);
        boon_set_add(&excluded, whole[0]);
        assert_int_equal(gauntlet_draw_offer(kits, seed, 1, 0, &excluded, rest), BOON_OFFER_MAX);
        assert_memory_equal(rest, whole + 1, (BOON_OFFER_MAX - 1) * sizeof *rest);
    }
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_days_run_shares_under_half_of_its_fights_with_the_next),
        cmocka_unit_test(under_one_pair_of_seeds_in_a_thousand_shares_half_of_its_fights),
        cmocka_unit_test(a_run_begins_in_an_arena_ends_with_a_boss_and_repeats_no_level),
        cmocka_unit_test(each_boss_is_stronger_than_the_one_before),
        cmocka_unit_test(handicaps_on_the_enemies_do_what_their_lines_say),
        cmocka_unit_test(a_new_fighter_or_boon_empties_no_board_and_a_harder_gauntlet_only_its_own),
        cmocka_unit_test(an_offer_leaves_out_what_is_excluded_and_keeps_the_rest_in_order),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
