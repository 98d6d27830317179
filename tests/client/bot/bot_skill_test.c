#include "qa/sim_job.h"
#include "support/drill.h"

static Report play(TestPlan plan, int threads) {
    Catalog catalog = test_catalog(NULL);
    plan.catalog = &catalog;
    if (!plan.level.text[0]) { plan.level = (Name){"forgemaster"}; }
    plan.difficulty = DIFFICULTY_NORMAL;
    Report report = report_create();
    assert_true(sim_job_run(&plan, threads, &report, &(Error){""}));
    assert_int_equal(report.runs, plan.runs);
    assert_int_equal(report.stalls + report.disconnects, 0);
    report_free(&report);
    catalog_free(&catalog);
    return report;
}

static int64_t wins_of_20(Skill skill, int players) {
    return play((TestPlan){.players = players, .skill = skill, .seed = 1, .runs = 20}, 2).victories;
}

TEST(an_expert_wins_18_of_20_alone) { assert_in_range(wins_of_20(SKILL_EXPERT, 1), 18, 20); }
TEST(four_experts_win_18_of_20) { assert_in_range(wins_of_20(SKILL_EXPERT, 4), 18, 20); }
TEST(the_idle_never_win) { assert_int_equal(wins_of_20(SKILL_IDLE, 1) + wins_of_20(SKILL_IDLE, 4), 0); }
TEST(mashers_never_win) { assert_int_equal(wins_of_20(SKILL_MASHER, 1) + wins_of_20(SKILL_MASHER, 4), 0); }

TEST(an_expert_falls_clear_of_the_spikes_where_gravity_turns) {
    TestPlan plan = {.level = {"stage-4"}, .players = 1, .skill = SKILL_EXPERT, .seed = 5003, .runs = 1};
    assert_int_equal(play(plan, 1).victories, 1);
}

TEST(no_parry_holds_for_mashers_and_turtles) {
    for (Skill skill = SKILL_MASHER; skill <= SKILL_TURTLE; skill++) {
        TestPlan plan = {.players = 1, .skill = skill, .seed = 1, .runs = 1};
        assert_true(play(plan, 1).stats.parries_tried > 0);
        plan.never_parries = true;
        assert_int_equal(play(plan, 1).stats.parries_tried, 0);
    }
}

static const Faults POOR_LINK = {100 * MICROS_PER_MILLI, 10 * MICROS_PER_MILLI, .loss = 0.02F};

TEST(four_experts_win_over_a_poor_link) {
    Report report = play((TestPlan){.players = 4, .skill = SKILL_EXPERT, .seed = 1, .runs = 1, .faults = POOR_LINK}, 1);
    assert_int_equal(report.victories, 1);
    assert_true(report.stats.defences_shown > 0);
    assert_int_equal(report.stats.outcomes_mismatched, 0);
}

TEST(the_state_hash_follows_the_arguments_and_not_the_threads) {
    TestPlan plan = {.players = 2, .skill = SKILL_NOVICE, .seed = 7, .runs = 3, .faults = POOR_LINK};
    uint64_t hash = play(plan, 1).state_hash;
    assert_int_equal(play(plan, 3).state_hash, hash);
    plan.seed++;
    assert_int_not_equal(play(plan, 3).state_hash, hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_expert_wins_18_of_20_alone),
        cmocka_unit_test(four_experts_win_18_of_20),
        cmocka_unit_test(the_idle_never_win),
        cmocka_unit_test(mashers_never_win),
        cmocka_unit_test(an_expert_falls_clear_of_the_spikes_where_gravity_turns),
        cmocka_unit_test(no_parry_holds_for_mashers_and_turtles),
        cmocka_unit_test(four_experts_win_over_a_poor_link),
        cmocka_unit_test(the_state_hash_follows_the_arguments_and_not_the_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
