/* The report's rows and figures, and --expect on each kind. */
#include "support/drill.h"
#include "support/process.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static double number_of(const json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static json_t *report_of(const char *const *words, int status) {
    Process bot;
    assert_int_equal(process_run(&bot, words), status);
    json_t *report = json_loads(process_stdout(&bot), 0, NULL);
    process_free(&bot);
    return report;
}

#define DRILL(health_points)                                                                                           \
    "riposte-bot", "sim", "--json", "--level", "drill", "--record", scratch_folder().text, "--content",                \
        drill_folder((Drill){.health = (health_points), .damage = 100}).text

TEST(json_and_junit_have_a_row_for_each_skill_and_fighter) {
    Path junit = path_format("%s/out.xml", scratch_folder().text);
    json_t *report = report_of(WORDS(DRILL(10), "--players", "1", "--skill", "all", "--fighter", "all", "--junit",
                                     junit.text, "--expect", "results.drill/expert/dancer.victories>0"),
                               0);
    Bytes xml = bytes_of_file(junit.text);
    const char *name;
    json_t *row, *rows = json_object_get(report, "results");
    assert_int_equal(json_object_size(rows), 4 * 4);
    json_object_foreach(rows, name, row) {
        assert_int_equal(number_of(row, "runs"), 1);
        assert_contains((char *)xml.data, path_format("name=\"%s\"><system-out>won ", name).text);
    }
    free(xml.data);
    json_decref(report);
}

TEST(a_mixed_party_is_named_and_a_missing_row_meets_nothing) {
    assert_exits(WORDS(DRILL(10), "--fighter", "dancer,blade", "--expect",
                       "results.drill/expert/blade+dancer.victory_share>0.5"),
                 0, "");
    assert_exits(WORDS(DRILL(10), "--expect", "results.drill/expert/dancer.runs<9"), 1, "no such entry");
    assert_exits(WORDS(DRILL(10), "--expect", "run_seconds_deviation<9"), 1, "not measured");
    assert_exits(WORDS(DRILL(10), "--expect", "tick_ms<9"), 1, "no such entry");
}

TEST(a_missed_share_fails_the_rows_that_missed_it) {
    json_t *report = report_of(WORDS(DRILL(800), "--players", "1", "--skill", "all", "--expect", "defeat"), 1), *test;
    size_t index, failed = 0;
    json_array_foreach(json_object_get(report, "cases"), index, test) {
        const json_t *row =
            json_object_get(json_object_get(report, "results"), json_string_value(json_object_get(test, "name")));
        if (!row) { continue; }
        assert_int_equal(json_is_true(json_object_get(test, "passed")), number_of(row, "defeats"));
        failed += number_of(row, "defeats") == 0;
    }
    assert_true(failed > 0);
    json_decref(report);
}

TEST(a_parry_that_meets_two_hits_is_won_once) {
    Path content = drill_folder((Drill){0});
    scratch_json(&content, "assets/enemies/drill.json",
                 "{'version': 1, 'boss': true, 'size': [2, 4], 'health': 400, 'actions': {'two': {'stages': [{'ticks': "
                 "60, 'pose': 'idle'},"
                 "{'ticks': 30, 'pose': 'idle', 'hits': ["
                 "{'first': 0, 'last': 1, 'box': [99, 30], 'damage': 1, 'parryable': true},"
                 "{'first': 1, 'last': 2, 'box': [99, 30], 'damage': 1, 'parryable': true}]}]}},"
                 "'phases': [{'rest': 'two', 'choices': [{'actions': ['two']}]}]}");
    json_t *report = report_of(
        WORDS("riposte-bot", "sim", "--json", "--level", "drill", "--players", "1", "--content", content.text), 0);
    assert_true(number_of(report, "parries_won") > 0);
    assert_true(number_of(report, "defences_shown") > number_of(report, "parries_tried"));
    assert_true(number_of(report, "parries_won") <= number_of(report, "parries_tried"));
    json_decref(report);
}

TEST(with_metrics_the_report_has_the_servers_figures) {
    uint16_t port;
    Process server = process_start_server(WORDS("--http", "127.0.0.1:0"), &port);
    Path address = path_format("127.0.0.1:%u", port),
         http = path_format("127.0.0.1:%u", process_await_listener(&server, "tcp"));
#define JOIN "riposte-bot", "join", address.text, "--players", "1", "--skill", "idle", "--json"
    json_t *report = report_of(WORDS(JOIN, "--metrics", http.text, "--rtt", "100", "--expect", "tick_ms>0", "--expect",
                                     "server_memory_mib>1", "--expect", "round_trip_ms_worst>90", "--level", "tutorial",
                                     "--seconds", "8"),
                               0);
    assert_true(number_of(report, "tick_ms_worst") >= number_of(report, "tick_ms"));
    assert_true(number_of(report, "ticks_late") >= 0);
    json_decref(report);
    assert_exits(WORDS(JOIN, "--seconds", "0.1", "--expect", "tick_ms<99"), 1, "not measured");
    process_end_well(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_and_junit_have_a_row_for_each_skill_and_fighter),
        cmocka_unit_test(a_mixed_party_is_named_and_a_missing_row_meets_nothing),
        cmocka_unit_test(a_missed_share_fails_the_rows_that_missed_it),
        cmocka_unit_test(a_parry_that_meets_two_hits_is_won_once),
        cmocka_unit_test(with_metrics_the_report_has_the_servers_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
