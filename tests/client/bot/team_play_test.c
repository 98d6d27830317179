/* Bots meet each building block, in a boss that has only that. Scenarios judge them. */
#include "qa/script.h"
#include "qa/sim_job.h"
#include "support/test.h"

#include <stdlib.h>

/* The floor is at y = 2, from x = 1 to 39. The party starts at 9, and the boss stands at 20. */
static const char MAP[] =
    "<map version='1.8' orientation='orthogonal' width='40' height='20' tilewidth='32' tileheight='32' infinite='0'>"
    "<objectgroup id='1' name='things'>"
    "<object type='solid' x='0' y='576' width='1280' height='64'/>"
    "<object type='solid' x='0' y='0' width='32' height='576'/>"
    "<object type='solid' x='1248' y='0' width='32' height='576'/>"
    "<object type='start' x='288' y='576'><point/></object>"
    "<object name='trial' type='enemy' x='640' y='576'><point/></object>%s</objectgroup></map>";

typedef struct {
    const char *stages;  /* Of its one attack, which ends with a held breath. */
    const char *actions; /* Others, each ending in a comma. These three may be NULL. */
    const char *traits, *objects;
} Block;

static const char *or_empty(const char *text) { return text ? text : ""; }

static Path folder_of(Block block) {
    Path folder = scratch_folder();
    scratch_json(
        &folder, "assets/enemies/trial.json",
        path_format("{'version': 2, 'title': 'Trial', 'rig': 'forgemaster', 'boss': true, 'size': [3, 6],"
                    " 'health': 1000, 'posture': 100, 'stun_ticks': 200, %s 'actions': {%s"
                    " 'idle': {'stages': [{'ticks': 120, 'pose': 'idle'}]},"
                    " 'attack': {'faces': 'right', 'stages': [%s, {'ticks': 50, 'pose': 'idle'}]}},"
                    " 'phases': [{'opening': 'idle', 'rest': 'idle', 'choices': [{'actions': ['attack', 'idle']}]}]}",
                    or_empty(block.traits), or_empty(block.actions), block.stages)
            .text);
    scratch_file(&folder, "levels/trial.tmx", path_format(MAP, or_empty(block.objects)).text);
    return folder;
}

/* With no lag, and with much. */
static void assert_experts(Block block, int players, const char *lines) {
    Path folder = folder_of(block), text = path_format("scenario 1\nlevel trial\n%s\n", lines);
    for (int seat = 1; seat <= players; seat++) { text = path_format("%sbot %d expert\n", text.text, seat); }
    TestPlan plan = {
        .folders = {TESTS_DIR "/..", {folder.text}}, .runs = 1, .swept_round_trips = {2, {0, 350 * MICROS_PER_MILLI}}};
    Report report = report_create();
    script_run(scratch_file(&folder, "trial.scenario", text.text).text, &plan, &report);
    OutputBuffer cases = {0};
    report_print_cases(&report, true, &cases);
    if (!report_passed(&report)) { fail_msg("%d players:\n%s", players, cases.data); }
    free(cases.data);
    report_free(&report);
}

static Report simulate(Block block, TestPlan plan) {
    Path folder = folder_of(block);
    Catalog catalog = {0};
    Error error;
    if (!catalog_load(&catalog, (ContentFolders){TESTS_DIR "/..", {folder.text}}, &error)) {
        fail_msg("%s", error.text);
    }
    plan.catalog = &catalog;
    plan.level = (Name){"trial"};
    plan.players = PLAYERS_MAX;
    plan.skill = SKILL_EXPERT;
    plan.difficulty = DIFFICULTY_NORMAL;
    plan.runs = 1;
    Report report = report_create();
    assert_true(sim_job_run(&plan, 1, &report, &error));
    assert_int_equal(report.victories, 1);
    report_free(&report);
    catalog_free(&catalog);
    return report;
}

static void assert_checks_are_won(Block block) {
    for (int players = 1; players <= PLAYERS_MAX; players++) {
        assert_experts(block, players, "expect check-won by 500\nexpect no check-lost by 900");
    }
}

#define CHECK(json) "{'ticks': 180, 'pose': 'idle', 'check': {" json "}}"
#define RING(x) "{'circle': 1.5, 'at': [" #x ", 1]}"
#define GOLD(tick, x)                                                                                                  \
    "{'first': " #tick ", 'last': " #tick ", 'box': [3, 3], 'at': [" #x                                                \
    ", 1], 'damage': 5, 'parryable': true, 'posture': 9}"

static const Block GATHER = {.stages = CHECK("'kind': 'gather', 'rings': [" RING(9) "]")};

TEST(they_gather) { assert_checks_are_won(GATHER); }

TEST(they_spread) {
    assert_checks_are_won(
        (Block){.stages = CHECK("'kind': 'spread', 'rings': [" RING(-12) "," RING(-6) "," RING(6) "," RING(12) "]")});
}

TEST(they_balance) {
    assert_checks_are_won((Block){.stages = CHECK("'kind': 'balance', 'rings': [" RING(-9) "," RING(9) "]")});
}

TEST(they_go_to_parry_one_blow_in_unison) {
    Block block = {
        .stages =
            "{'ticks': 180, 'pose': 'idle', 'check': {'kind': 'parry'}, 'hits': ["
            "{'first': 170, 'last': 172, 'box': [3, 3], 'at': [9, 1], 'damage': 5, 'parryable': true, 'posture': 9}]}"};
    assert_checks_are_won(block);
    assert_experts(block, 2, "expect unison by 500");
}

TEST(they_share_out_blows_at_opposite_ends) {
    assert_checks_are_won(
        (Block){.stages = "{'ticks': 180, 'pose': 'idle', 'check': {'kind': 'parry_each', 'need': [1, 2, 2, 2]},"
                          " 'hits': [" GOLD(170, 9) "," GOLD(170, -9) "]}"});
}

TEST(they_strike_the_part_that_a_check_names) {
    assert_checks_are_won((Block){.traits = "'parts': [{'name': 'tail', 'box': [2, 2]}],",
                                  .stages =
                                      "{'ticks': 240, 'pose': 'idle', 'parts': [{'name': 'tail', 'at': [9, 1]}],"
                                      " 'check': {'kind': 'damage', 'part': 'tail', 'need': [30, 60, 90, 120]}}"});
}

TEST(they_break_a_part) {
    Block block = {.traits = "'parts': [{'name': 'tail', 'box': [2, 2], 'at': [9, 1], 'health': 100}],",
                   .stages = "{'ticks': 600, 'pose': 'idle'}"};
    assert_experts(block, 2, "expect part-broken by 700");
}

#define BURST                                                                                                          \
    "'burst': {'stages': [{'ticks': 60, 'pose': 'idle', 'hits': [{'first': 40, 'last': 45, 'circle': 2, 'anchor': "    \
    "'target', 'damage': 9}]}]},"

TEST(they_lay_joined_marks_across_the_boss) {
    Block block = {.stages = "{'ticks': 180, 'pose': 'idle', 'lock': {'joined': true}, 'check': {'kind': 'beam'}}"};
    assert_checks_are_won(block);
}

TEST(they_carry_marks_away_and_leave_them) {
    Block block = {.actions = BURST,
                   .stages = "{'ticks': 150, 'pose': 'idle', 'lock': {'who': 'all', 'then': 'burst'}}"};
    assert_experts(
        block, 2,
        "expect x below 15.5 at action attack plus 150\nexpect player 2 x above 24.5 at action attack plus 150\n"
        "expect action burst by 600\nexpect no hurt by 900\nexpect player 2 no hurt by 900");
}

#define GRAB(beat)                                                                                                     \
    "{'ticks': 90, 'pose': 'idle', 'hits': [{'first': 40, 'last': 80, 'box': [80, 40], 'damage': 1,"                   \
    " 'hold': {'ticks': 300, 'parries': 2, 'beat': " #beat ", 'damage': 5}}]},"

TEST(one_who_is_held_parries_their_way_out) {
    assert_experts((Block){.stages = GRAB(50) "{'ticks': 260, 'pose': 'idle'}"}, 1,
                   "expect escape after caught within 200");
}

TEST(they_free_a_held_teammate) {
    Block block = {.traits = "'parts': [{'name': 'arm', 'box': [2, 2]}],",
                   .stages = GRAB(120) "{'ticks': 260, 'pose': 'idle', 'parts': [{'name': 'arm', 'at': [7, 1]}],"
                                       " 'check': {'kind': 'damage', 'part': 'arm', 'need': [20, 20, 40, 60]}}"};
    assert_experts(block, 3, "expect check-won after action attack within 320");
}

#define RALLY                                                                                                          \
    "'aim': 'lob', 'ticks': 70, 'radius': 0.6, 'damage': 5, 'parryable': true, 'rally': {'action': 'fall', 'passes': " \
    "[2, 2, 3, 4]}"

TEST(they_return_a_rally) {
    Block block = {
        .actions = "'fall': {'stages': [{'ticks': 40, 'pose': 'idle', 'shots': [{'tick': 30, " RALLY "}]}]},",
        .stages = "{'ticks': 900, 'pose': 'idle', 'shots': [{'tick': 60, 'at': [0, 9], 'arc': 3, " RALLY "}]}"};
    for (int players = 1; players <= PLAYERS_MAX; players++) {
        assert_experts(block, players, "expect rally-home by 1000");
    }
}

TEST(they_avoid_hits_that_move) {
    Block block = {.stages =
                       "{'ticks': 200, 'pose': 'idle', 'hits': ["
                       "{'first': 50, 'last': 150, 'box': [1, 1.5], 'at': [-18, 0.7], 'to': [18, 0.7], 'damage': 9}]},"
                       "{'ticks': 120, 'pose': 'idle', 'hits': ["
                       "{'first': 50, 'last': 110, 'beam': 0.5, 'length': 6, 'at': [0, 3], 'angle': 90, 'turns_to': "
                       "270, 'damage': 9}]}"};
    assert_experts(block, 1, "expect no hurt by 1200\nexpect strike after action attack");
}

#define IN_GROUP(more) "<properties><property name='group' value='g'/>" more "</properties></object>"
#define HIDDEN "<property name='hidden' type='bool' value='true'/>"

TEST(they_leave_ground_that_is_about_to_burn) {
    Block block = {.stages =
                       "{'ticks': 900, 'pose': 'idle', 'changes': [{'tick': 200, 'group': 'g', 'present': true}]}",
                   .objects = "<object type='spikes' x='480' y='560' width='320' height='16'>" IN_GROUP(HIDDEN)};
    assert_experts(
        block, 2,
        "expect strike by 300\nexpect no hurt by 900\nexpect player 2 no hurt by 900\nexpect x below 15 at 900");
}

TEST(they_climb_out_of_a_flood) {
    Block block = {.stages =
                       "{'ticks': 900, 'pose': 'idle', 'changes': [{'tick': 200, 'group': 'g', 'present': true}]}",
                   .objects = "<object type='mover' x='320' y='486' width='160' height='16'/>"
                              "<object type='spikes' x='32' y='544' width='1216' height='32'>" IN_GROUP(HIDDEN)};
    assert_experts(block, 1, "expect no hurt by 900\nexpect y above 4 at 900");
}

TEST(they_tread_plates_together_or_alone) {
    Block block = {
        .stages = "{'ticks': 900, 'pose': 'idle'}",
        .objects = "<object type='mover' x='900' y='300' width='96' height='16'>" IN_GROUP(
            HIDDEN) "<object type='plate' x='96' y='560' width='64' height='16'>" IN_GROUP("") "<object "
                                                                                               "type='plate' "
                                                                                               "x='416' y='560' "
                                                                                               "width='64' "
                                                                                               "height='16'"
                                                                                               ">" IN_GROUP("")};
    for (int players = 1; players <= PLAYERS_MAX; players++) {
        assert_experts(block, players, "expect plates by 400\nexpect strike after plates");
    }
}

TEST(they_take_openings_and_finish_together) {
    Block block = {.stages = "{'ticks': 90, 'pose': 'idle', 'hits': [" GOLD(60, 3) "]}"};
    assert_experts(block, 2, "expect flank after player 2 parry within 70");
    assert_experts(
        block, 2, "at 300 player 2 place 33 2\nat 305 boss posture 100\nexpect team-finisher after stunned within 200");
}

TEST(selfish_bots_win_no_check) {
    Report team = simulate(GATHER, (TestPlan){0}), selfish = simulate(GATHER, (TestPlan){.selfish = true});
    assert_true(team.team_checks_tried > 2 && selfish.team_checks_tried > 2);
    assert_int_equal(team.team_checks_won, team.team_checks_tried);
    assert_int_equal(selfish.team_checks_won, 0);
}

TEST(the_others_win_checks_without_an_idle_or_silent_teammate) {
    int64_t ticks_played[TEAMMATE_COUNT];
    for (int kind = TEAMMATE_IDLE; kind < TEAMMATE_COUNT; kind++) {
        Report report = simulate(GATHER, (TestPlan){.teammate = (TeammateKind)kind});
        assert_true(report.team_checks_won > 2 && report.team_checks_won >= report.team_checks_tried - 1);
        ticks_played[kind] = report.stats.ticks_played;
    }
    assert_true(ticks_played[TEAMMATE_SILENT] < ticks_played[TEAMMATE_IDLE]);
}

TEST(they_balance_around_an_idle_teammate_who_stands_on_the_scales) {
    Block block = {.stages = CHECK("'kind': 'balance', 'rings': [{'box': [14, 4], 'at': [-9, 1]}, " RING(9) "]")};
    Report report = simulate(block, (TestPlan){.teammate = TEAMMATE_IDLE});
    assert_true(report.team_checks_won > 2 && report.team_checks_won >= report.team_checks_tried - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_gather),
        cmocka_unit_test(they_spread),
        cmocka_unit_test(they_balance),
        cmocka_unit_test(they_balance_around_an_idle_teammate_who_stands_on_the_scales),
        cmocka_unit_test(they_go_to_parry_one_blow_in_unison),
        cmocka_unit_test(they_share_out_blows_at_opposite_ends),
        cmocka_unit_test(they_strike_the_part_that_a_check_names),
        cmocka_unit_test(they_break_a_part),
        cmocka_unit_test(they_lay_joined_marks_across_the_boss),
        cmocka_unit_test(they_carry_marks_away_and_leave_them),
        cmocka_unit_test(one_who_is_held_parries_their_way_out),
        cmocka_unit_test(they_free_a_held_teammate),
        cmocka_unit_test(they_return_a_rally),
        cmocka_unit_test(they_avoid_hits_that_move),
        cmocka_unit_test(they_leave_ground_that_is_about_to_burn),
        cmocka_unit_test(they_climb_out_of_a_flood),
        cmocka_unit_test(they_tread_plates_together_or_alone),
        cmocka_unit_test(they_take_openings_and_finish_together),
        cmocka_unit_test(selfish_bots_win_no_check),
        cmocka_unit_test(the_others_win_checks_without_an_idle_or_silent_teammate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
