/* Scenarios, and what riposte-bot leaves behind when something fails. */
#include "qa/scenario.h"
#include "support/drill.h"
#include "support/process.h"

#include <glob.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static json_t *run_bot(const char *const *words, int status) {
    Process bot = process_start(words, NULL);
    process_expect(&bot, status);
    json_t *report = json_loads(process_stdout(&bot), 0, NULL);
    assert_non_null(report);
    process_free(&bot);
    return report;
}

static const json_t *first_of(const json_t *report, const char *list, const char *key) {
    const json_t *value = json_object_get(json_array_get(json_object_get(report, list), 0), key);
    assert_non_null(value);
    return value;
}

static void assert_file_contains(Path path, const char *part) {
    Bytes bytes = bytes_of_file(path.text);
    assert_contains((const char *)bytes.data, part);
    free(bytes.data);
}

TEST(a_wrong_scenario_is_refused_with_its_line_and_cause) {
    static const char *const CASES[][2] = {
        {"level cinder", "s:1: expected 'scenario 1' first, not 'level'"},
        {"scenario 2", "s:1: it is for a newer Riposte"},
        {"scenario 1\r\n\n# note\nat 5 slsh", "s:4: expected left, right, "},
        {"scenario 1\nat nan jump", "s:2: expected a whole number from 1 to 216000, not 'nan'"},
        {"scenario 1\nexpect player 5 hurt by 9", "from 1 to 4, not '5'"},
        {"scenario 1\nexpect health is 3 by 9", "expected 'at TICK', not 'by'"},
        {"scenario 1\nexpect hurt", "expected 'by TICK', 'at TICK' or 'after TICK', but the line ends"},
        {"scenario 1\nseed 1 2", "expected the end of the line, not '2'"},
        {"scenario 1\nbot 1 idle\nat 5 jump\nexpect hurt by 9", "player 1 is a bot"},
        {"scenario 1\nat 5 jump", "it expects nothing"},
        {"", "it expects nothing"},
        {"scenario 1\r# a comment\rat 5 slsh", "s:3: expected left, right, "},
        {"scenario 1\nlevel cinder\nlevel janus\nexpect hurt by 9", "s:3: level is given twice"},
        {"scenario 1\nbot 2 idle\nbot 2 expert\nexpect hurt by 9", "s:3: that bot is given twice"},
        {"scenario 1\nplayers 1\nexpect player 2 no hurt by 90", "it names player 2, but has 'players 1'"},
    };
    static Scenario scenario;
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        Error error;
        assert_false(scenario_parse((const uint8_t *)CASES[index][0], strlen(CASES[index][0]), "s", &scenario, &error));
        assert_contains(error.text, CASES[index][1]);
    }
}

TEST(a_scenario_may_begin_with_a_byte_order_mark_and_name_a_map_with_spaces) {
    static const char TEXT[] =
        "\xEF\xBB\xBFscenario 1\r\nlevel my maps/a b.tmx # note\r\nat tick 30 jump\r\nexpect hurt by tick 40";
    static Scenario scenario;
    assert_true(scenario_parse((const uint8_t *)TEXT, strlen(TEXT), "s", &scenario, &(Error){0}));
    assert_string_equal(scenario.level, "my maps/a b.tmx");
    assert_int_equal(scenario.gestures[0].from, 30);
}

TEST(zeros_in_a_comment_are_refused) {
    static const char TEXT[] = "scenario 1\nexpect hurt by 9 # \0\0\0\0 by 5\n";
    static Scenario scenario;
    Error error;
    assert_false(scenario_parse((const uint8_t *)TEXT, sizeof TEXT - 1, "s", &scenario, &error));
    assert_contains(error.text, "s:2: a zero byte");
}

static void assert_finding(const char *lines, int status, const char *finding) {
    Path content = drill_folder((Drill){.health = 20}), folder = scratch_folder();
    Path file = scratch_file(&folder, "s", path_format("scenario 1\n%s\n", lines).text);
    json_t *report =
        run_bot(WORDS("riposte-bot", "script", file.text, "--content", content.text, "--record", folder.text, "--json"),
                status);
    assert_contains(json_string_value(first_of(report, "cases", "finding")), finding);
    json_decref(report);
}

TEST(an_expectation_with_nothing_to_judge_fails) {
    static const char *const CASES[][2] = {
        {"level stage-1\nexpect boss-health below 50 at 100", "no boss was on the field"},
        {"level stage-1\nexpect boss-health is 0 at 100", "no boss was on the field"},
        {"level stage-1\nexpect no stunned by 100", "no enemy was on the field"},
        {"expect no hurt by 24", "off the field until tick 25"},
        {"expect x below 1000 at 5", "off the field"},
        {"level tutorial\nlink outage 9000\nexpect no hurt by 1500", "player 1 was off the field at tick"},
        {"level tutorial\nlink outage 9000\nexpect no defeat by 1500", "player 1 was off the field at tick"},
        {"link loss 100\nexpect no hurt by 100", "the run never started"},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) { assert_finding(CASES[index][0], 1, CASES[index][1]); }
}

TEST(an_expectation_that_was_really_judged_passes) {
    assert_finding("level drill\nlink rtt 300 loss 5\nexpect no hurt by 25\nexpect no stunned by 150\nexpect "
                   "boss-health is 100 at 100",
                   0, "met: 3");
    assert_finding(
        "level drill\nbot 1 expert\nexpect victory by 900\nexpect boss-health is 0 at 1000\nexpect no downed by 2000",
        0, "met: 3");
}

static json_t *run_drill(const char *lines, const char *const *options, int status) {
    Path content = drill_folder((Drill){.second_phase = true}), folder = scratch_folder();
    Path file = scratch_file(&folder, "s", path_format("scenario 1\nlevel drill\n%s\n", lines).text);
    const char *words[16] = {"riposte-bot", "script",   file.text,   "--content",
                             content.text,  "--record", folder.text, "--json"};
    for (int index = 0; options && options[index]; index++) { words[8 + index] = options[index]; }
    json_t *report = run_bot(words, status);
    assert_exits(WORDS("sh", "-c", path_format("%s/riposte-bot verify %s/*.riposte", PROGRAMS_DIR, folder.text).text),
                 0, "");
    return report;
}

TEST(set_ups_happen_on_their_tick_at_any_latency_and_their_replays_verify) {
    json_t *report =
        run_drill("at 100 boss health 50\nexpect action roar after 100 within 2\nexpect phase 2 at 100\n"
                  "expect no phase 2 by 99\nexpect boss-phase is 2 at phase 2 plus 5\n"
                  "at 300 boss posture 40\nexpect boss-posture is 40 at 310\n"
                  "at 400 enemy drill action attack\nexpect action drill/attack at 400\nexpect hurt at 600\n"
                  "at 450 player 2 place 25 2\nexpect player 2 x is 25 at 450\nexpect player 2 x below 15 at 449\n"
                  "at 700 boss posture 100\nexpect stunned at 700\nexpect no hurt after stunned within 100\n"
                  "expect phase 2 by stunned",
                  WORDS("--runs", "2", "--sweep-rtt", "0,350"), 0);
    assert_int_equal(json_array_size(json_object_get(report, "cases")), 4);
    json_decref(report);
    json_decref(run_drill("at 100 boss phase 2\nexpect boss-health is 50 at 110", NULL, 0));
}

TEST(every_failure_in_a_file_is_reported_and_none_passes_for_want_of_an_occasion) {
    static const char *const CASES[][2] = {
        {"at 50 boss action rore", "drill has no action 'rore'"},
        {"at 50 boss phase 3", "drill has no phase 3"},
        {"at 50 enemy imp health 5", "the level has no imp"},
        {"at 50 place 0.5 5", "that place is not open"},
        {"expect no action rore by 100", "no enemy of the level has such a thing as 'action rore'"},
        {"expect no phase 3 by 100", "such a thing as 'phase'"},
        {"expect no check-lost by 100", "such a thing as 'check-lost'"},
        {"expect no unison by 100", "that takes two players"},
        {"expect no hurt after parry", "the parry that it waits for had not come"},
        {"expect x above 0 at parry plus 5", "the parry that it waits for had not come"},
        {"expect hurt after hurt within 100", ", and the hurt at tick "},
        {"expect hurt at 30", "expected hurt at 30, but it came at tick "},
        {"expect no hurt after 800", "the run had ended"},
    };
    Path lines = {"at 600 boss phase 2\nat 610 boss health 0"};
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        lines = path_format("%s\n%s", lines.text, CASES[index][0]);
    }
    json_t *report = run_drill(lines.text, WORDS("--seed", "7"), 1);
    const char *finding = json_string_value(first_of(report, "cases", "finding"));
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        const char *line = strstr(finding, path_format("s --seed 7:%zu: ", index + 5).text);
        assert_non_null(line);
        assert_contains(path_format("%.*s", (int)strcspn(line, "\n"), line).text, CASES[index][1]);
    }
    assert_contains(json_string_value(first_of(report, "failures", "command")), "/s --seed 7 ");
    json_decref(report);
}

TEST(scenarios_of_one_name_keep_a_replay_each) {
    Path folder = scratch_folder();
    const char *text = "scenario 1\nexpect victory by 9\n";
    Path first = scratch_file(&folder, "a/x.scenario", text), second = scratch_file(&folder, "b/x.scenario", text);
    json_t *report =
        run_bot(WORDS("riposte-bot", "script", first.text, second.text, "--record", folder.text, "--json"), 1);
    const json_t *other = json_array_get(json_object_get(report, "failures"), 1);
    assert_string_not_equal(json_string_value(first_of(report, "failures", "replay")),
                            json_string_value(json_object_get(other, "replay")));
    json_decref(report);
}

TEST(every_skill_on_a_stage_leaves_out_the_turtle_and_gives_a_row_to_the_rest) {
    static const char *const LEVELS[] = {"tutorial", "stage-1"}; /* One ends at an exit, and one in an arena. */
    for (size_t level = 0; level < COUNT_OF(LEVELS); level++) {
        Process bot;
        assert_int_equal(process_run(&bot, WORDS("riposte-bot", "sim", "--level", LEVELS[level], "--skill", "all",
                                                 "--players", "1", "--record", scratch_folder().text)),
                         0);
        assert_contains(process_stdout(&bot), "/novice/");
        assert_null(strstr(process_stdout(&bot), "turtle"));
        process_free(&bot);
    }
}

/* Many at a time, since one job loads the levels once. */
TEST(the_shipped_scenarios_pass) {
    glob_t found;
    assert_int_equal(glob(TESTS_DIR "/scenarios/*.scenario", 0, NULL, &found), 0);
    Path folder = scratch_folder();
    for (size_t next = 0; next < found.gl_pathc;) {
        const char *words[WORDS_MAX] = {"riposte-bot", "script", "--record", folder.text};
        for (int count = 0; count < WORDS_MAX / 2 && next < found.gl_pathc; count++) {
            words_append(words, WORDS(found.gl_pathv[next++]));
        }
        assert_exits(words, 0, "");
    }
    globfree(&found);
}

TEST(a_player_can_be_placed_on_any_part_of_a_floor_but_not_in_it) {
    Path folder = scratch_folder(), text = {"scenario 1\nlevel undertow\n"};
    for (int x = 2; x <= 32; x++) { text = path_format("%sat %d place %d 2\n", text.text, 30 + x, x); }
    Path on = scratch_file(&folder, "on.scenario", path_format("%sexpect x is 32 at 70\n", text.text).text);
    assert_exits(WORDS("riposte-bot", "script", on.text, "--record", folder.text), 0, "");
    Path in =
        scratch_file(&folder, "in.scenario", "scenario 1\nlevel undertow\nat 30 place 14 1.9\nexpect no hurt by 40\n");
    assert_exits(WORDS("riposte-bot", "script", in.text, "--record", folder.text), 1, "that place is not open");
}

TEST(a_failure_names_its_tick_and_a_gesture_at_that_tick_mends_it_despite_lag) {
    Path content = drill_folder((Drill){.posture = 100});
    Path folder = scratch_folder(), junit = path_format("%s/out.xml", folder.text);
    Path file = scratch_file(&folder, "a<b.scenario", "scenario 1\nlevel drill\nlink rtt 200\nexpect no hurt by 500\n");
    json_t *report = run_bot(WORDS("riposte-bot", "script", file.text, "--content", content.text, "--record",
                                   folder.text, "--junit", junit.text, "--json"),
                             1);
    int tick = (int)json_integer_value(first_of(report, "failures", "tick"));
    assert_contains(json_string_value(first_of(report, "failures", "what")),
                    path_format(":4: expected no hurt by 500, but it came at tick %d", tick).text);
    assert_contains(json_string_value(first_of(report, "failures", "command")), "a<b.scenario' --content ");
    assert_file_contains(junit, "a&#60;b.scenario\"><failure ");
    json_decref(run_bot(
        WORDS("riposte-bot", "verify", json_string_value(first_of(report, "failures", "replay")), "--json"), 0));
    json_decref(report);

    for (int late = 0; late <= 1; late++) {
        Path text = path_format("scenario 1\nlevel drill\nlink rtt 200\nat %d guard\nexpect parry by %d\n"
                                "expect stunned by %d\nexpect health is 100 at %d\n",
                                tick + late, tick, tick + 60, tick + 9);
        file = scratch_file(&folder, "parry.scenario", text.text);
        json_decref(run_bot(
            WORDS("riposte-bot", "script", file.text, "--content", content.text, "--record", folder.text, "--json"),
            late));
    }
}

TEST(the_printed_command_repeats_a_run_with_churn_byte_for_byte) {
    Path content = drill_folder((Drill){.damage = 40});
    Path folders[] = {scratch_folder(), scratch_folder()}, page = path_format("%s/page.html", folders[0].text);
    json_t *first = run_bot(WORDS("riposte-bot", "sim", "--level", "drill", "--content", content.text, "--skill",
                                  "masher", "--churn", "0.5", "--loss", "1.1", "--seed", "5", "--expect", "victory",
                                  "--record", folders[0].text, "--html", page.text, "--json"),
                            1);
    assert_true(json_integer_value(json_object_get(first, "bots_joined")) > PLAYERS_MAX);
    assert_file_contains(page, "<td>drill/attack</td>");
    assert_file_contains(page, "<circle ");
    Path line = path_format("%s/%s --json --record %s", PROGRAMS_DIR,
                            json_string_value(first_of(first, "failures", "command")), folders[1].text);
    json_t *again = run_bot(WORDS("sh", "-c", line.text), 1);
    assert_true(json_equal(json_object_get(first, "state_hash"), json_object_get(again, "state_hash")));
    assert_exits(WORDS("cmp", json_string_value(first_of(first, "failures", "replay")),
                       json_string_value(first_of(again, "failures", "replay"))),
                 0, "");
    json_decref(first);
    json_decref(again);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_scenario_is_refused_with_its_line_and_cause),
        cmocka_unit_test(a_scenario_may_begin_with_a_byte_order_mark_and_name_a_map_with_spaces),
        cmocka_unit_test(zeros_in_a_comment_are_refused),
        cmocka_unit_test(an_expectation_with_nothing_to_judge_fails),
        cmocka_unit_test(an_expectation_that_was_really_judged_passes),
        cmocka_unit_test(set_ups_happen_on_their_tick_at_any_latency_and_their_replays_verify),
        cmocka_unit_test(every_failure_in_a_file_is_reported_and_none_passes_for_want_of_an_occasion),
        cmocka_unit_test(scenarios_of_one_name_keep_a_replay_each),
        cmocka_unit_test(every_skill_on_a_stage_leaves_out_the_turtle_and_gives_a_row_to_the_rest),
        cmocka_unit_test(the_shipped_scenarios_pass),
        cmocka_unit_test(a_player_can_be_placed_on_any_part_of_a_floor_but_not_in_it),
        cmocka_unit_test(a_failure_names_its_tick_and_a_gesture_at_that_tick_mends_it_despite_lag),
        cmocka_unit_test(the_printed_command_repeats_a_run_with_churn_byte_for_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
