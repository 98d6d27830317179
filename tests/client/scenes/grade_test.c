/* Grades, medals and what they unlock. */
#include "core/random.h"
#include "scenes/profile/medals.h"
#include "support/drill.h"
#include "view/paint/scarf_colours.h"

#include <string.h>

enum { PAR = 120 };

static Grading graded(int seconds, Tally tally, int party) { return grading_of(PAR, seconds * 1000, &tally, party); }

TEST(each_part_can_cost_the_s) {
    assert_int_equal(graded(PAR, (Tally){.parries = 40, .feats = 12}, 2).grade, GRADE_S);
    assert_int_equal(graded(PAR + 1, (Tally){.parries = 40, .feats = 12}, 2).grade, GRADE_A);
    assert_int_equal(graded(PAR, (Tally){.parries = 40, .feats = 12, .hits = 1}, 2).grade, GRADE_A);
    assert_int_equal(graded(PAR, (Tally){.parries = 40, .feats = 12, .unparried = 3}, 2).grade, GRADE_A);
    assert_int_equal(graded(PAR, (Tally){.parries = 40, .feats = 11}, 2).grade, GRADE_A);
    assert_int_equal(graded(2 * PAR, (Tally){.hits = 30, .unparried = 30}, 2).grade, GRADE_D);
}

TEST(a_lone_player_needs_no_team_play_but_must_parry) {
    assert_int_equal(graded(PAR, (Tally){.parries = 40}, 1).grade, GRADE_S);
    assert_int_equal(graded(PAR, (Tally){.parries = 1}, 1).parts[GRADED_PARRIES].stars, 0);
}

TEST(the_advice_names_the_weakest_parts) {
    Grading hurt = graded(PAR, (Tally){.parries = 40, .hits = 9}, 1);
    assert_string_equal(grading_advice(&hurt).text, "For an A: take 6 hits at most.");
    Grading close = graded(PAR + 9, (Tally){.parries = 36, .unparried = 4, .feats = 11}, 2);
    assert_string_equal(grading_advice(&close).text,
                        "For an S: finish in 2:00, parry 2 more blows, join 1 more team play.");
}

TEST(following_the_advice_always_raises_the_grade) {
    Random random = {7};
    for (int trial = 0; trial < 20000; trial++) {
        int par = 10 + (int)random_below(&random, 400), party = 1 + (int)random_below(&random, PLAYERS_MAX);
        Tally tally = {.parries = (int)random_below(&random, 60),
                       .unparried = (int)random_below(&random, 1 + random_below(&random, 30)),
                       .hits = (int)random_below(&random, 1 + random_below(&random, 30)),
                       .feats = (int)random_below(&random, 40)};
        Grading before = grading_of(par, (int)random_below(&random, 2000 * (uint32_t)par), &tally, party);
        Grading advised = grading_raised(&before);
        const GradePart *parts = advised.parts;
        Tally better = {.parries = parts[GRADED_PARRIES].value,
                        .unparried = MAX(0, tally.unparried - (parts[GRADED_PARRIES].value - tally.parries)),
                        .hits = parts[GRADED_HITS].value,
                        .feats = parts[GRADED_TEAM].value};
        Grading after = grading_of(par, parts[GRADED_TIME].value * 1000 + 999, &better, party);
        assert_true(after.grade > before.grade || before.grade == GRADE_S);
    }
}

TEST(a_maps_own_par_replaces_the_estimate) {
    Catalog catalog = test_catalog(NULL);
    Content content = *catalog_find(&catalog, "janus");
    content.level.par_seconds = 77;
    assert_int_equal(par_seconds(&content, 1), 77);
    assert_in_range(par_seconds(&content, PLAYERS_MAX), 60, 76);
    content.level.par_seconds = 0;
    assert_in_range(par_seconds(&content, 1), 100, 200);
    catalog_free(&catalog);
}

static Clears clears;

static bool has_medal(const char *title) {
    int medal = 0;
    while (medal < MEDAL_COUNT - 1 && strcmp(MEDALS[medal].title, title) != 0) { medal++; }
    assert_string_equal(MEDALS[medal].title, title);
    return medals_earned(&clears) >> medal & 1;
}

TEST(one_level_counts_once_however_it_is_cleared) {
    clears = (Clears){0};
    assert_int_equal(medal_count(&clears), 0);
    for (uint8_t version = 0; version < 9; version++) {
        clears_add(&clears, (Clear){{"janus"}, {{version}}, DIFFICULTY_BRUTAL, 1 + version % 4, 9000, GRADE_S, true});
    }
    assert_true(has_medal("First Step") && has_medal("Scarred") && has_medal("Untouched"));
    assert_int_equal(medal_count(&clears), 3);
}

TEST(a_faster_time_keeps_the_better_grade_and_a_slower_one_raises_it) {
    clears = (Clears){0};
    clears_add(&clears, (Clear){{"janus"}, .party = 1, .millis = 9000, .grade = GRADE_A, .unhurt = true});
    clears_add(&clears, (Clear){{"janus"}, .party = 1, .millis = 8000, .grade = GRADE_C});
    assert_true(clears.items[0].grade == GRADE_A && clears.items[0].unhurt);
    clears_add(&clears, (Clear){{"janus"}, .party = 1, .millis = 9900, .grade = GRADE_S});
    assert_true(clears.count == 1 && clears.items[0].grade == GRADE_S && clears.items[0].millis == 8000);
}

TEST(the_built_in_game_has_enough_in_it_for_every_medal) {
    Catalog catalog = test_catalog(NULL);
    const Kits *kits = catalog.levels[0]->kits;
    clears = (Clears){.bests = {[BEST_PARRIES] = 75, [BEST_TEAM_PLAYS] = 60}};
    for (int index = 0; index < catalog.campaign_count; index++) {
        clears_add(&clears, (Clear){catalog.levels[index]->level.id, {{0}}, DIFFICULTY_BRUTAL, 1, 1, GRADE_S, true});
    }
    clears_add(&clears, (Clear){{GAUNTLET_LEVEL}, .party = 1});
    for (int index = 0; index < kits->fighter_count; index++) {
        clears_add_fighter(&clears, kits->fighters[index].label.id);
    }
    clears.bests[BEST_GAUNTLET_FIGHTS] = clears.bests[BEST_DAILY_FIGHTS] =
        gauntlet_draw_order(&catalog.gauntlet, 0, 1).fights;
    clears.bests[BEST_GAUNTLET_RANK] = handicaps_together(&catalog.gauntlet, UINT32_MAX).card.rank;
    assert_int_equal(medal_count(&clears), MEDAL_COUNT);
    assert_in_range(medals_for_colour(SCARF_COLOUR_COUNT - 1), 1, MEDAL_COUNT);
    catalog_free(&catalog);
}

TEST(medals_unlock_every_boon_however_many_begin_locked_and_each_is_announced) {
    static Kits kits = {.boon_count = BOONS_MAX};
    for (int locked = 0; locked <= BOONS_MAX; locked += 1 + locked / 8) {
        for (int boon = 0; boon < BOONS_MAX; boon++) { kits.boons[boon].starts_locked = boon < locked; }
        BoonSet before = boons_locked(&kits, 0);
        for (int boon = 0; boon < BOONS_MAX; boon++) { assert_int_equal(boon_set_has(&before, boon), boon < locked); }
        for (int medals = 1; medals <= 14; medals++) {
            BoonSet after = boons_locked(&kits, medals);
            assert_int_equal(strstr(unlocked_by(&kits, medals).text, "boon") != NULL,
                             memcmp(&before, &after, sizeof after) != 0);
            before = after;
        }
        assert_int_equal(boon_set_next(&before, 0), BOONS_MAX);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_can_cost_the_s),
        cmocka_unit_test(a_lone_player_needs_no_team_play_but_must_parry),
        cmocka_unit_test(the_advice_names_the_weakest_parts),
        cmocka_unit_test(following_the_advice_always_raises_the_grade),
        cmocka_unit_test(a_maps_own_par_replaces_the_estimate),
        cmocka_unit_test(one_level_counts_once_however_it_is_cleared),
        cmocka_unit_test(a_faster_time_keeps_the_better_grade_and_a_slower_one_raises_it),
        cmocka_unit_test(the_built_in_game_has_enough_in_it_for_every_medal),
        cmocka_unit_test(medals_unlock_every_boon_however_many_begin_locked_and_each_is_announced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
