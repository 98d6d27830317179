/* riposte-bot compare: its intervals, how often it raises a false alarm, and the program. */
#include "core/random.h"
#include "qa/compare_job.h"
#include "qa/difference.h"
#include "support/drill.h"
#include "support/process.h"

#include <stdlib.h>
#include <string.h>

TEST(the_intervals_are_the_textbooks) {
    Interval shares = difference_of_shares((SampledShare){48, 80}, (SampledShare){56, 70}, 0.05);
    assert_float_equal(shares.low, 0.0524, 0.0005);
    assert_float_equal(shares.high, 0.3339, 0.0005);
    /* Equal spreads give twice the count, less 2, degrees of freedom. */
    static const struct {
        double count, risk, t;
    } STUDENT[] = {{2, 0.05, 4.303}, {6, 0.05, 2.228}, {11, 0.01, 2.845}, {61, 0.001, 3.373}};
    for (size_t index = 0; index < COUNT_OF(STUDENT); index++) {
        double count = STUDENT[index].count, deviation = sqrt(count / 2);
        Interval means = difference_of_means((SampledMean){count, 10, deviation}, (SampledMean){count, 13, deviation},
                                             STUDENT[index].risk);
        assert_float_equal(means.high - 3, STUDENT[index].t, 0.002);
        assert_float_equal(3 - means.low, STUDENT[index].t, 0.002);
    }
}

static json_t *drawn_report(Random *random, float win_rate, float seconds) {
    Report report = report_create();
    for (int run = 0; run < 120; run++) {
        bool won = random_chance(random, win_rate);
        ResultRow row = {.level = {(char)('a' + run % 3)}, .skill = "average", .victories = won, .defeats = !won};
        spread_add(&row.seconds, seconds + 10 * random_normal(random));
        results_add(&report.results, &row);
        spread_merge(&report.seconds, row.seconds);
        report.runs++;
        report.victories += won;
        report.defeats += !won;
    }
    json_t *json = report_to_json(&report);
    report_free(&report);
    return json;
}

static int alarms_in_100(float win_rate, float seconds) {
    Random random = random_stream(7, 0);
    int alarms = 0;
    for (int trial = 0; trial < 100; trial++) {
        json_t *before = drawn_report(&random, 0.6F, 100), *after = drawn_report(&random, win_rate, seconds);
        Report report = report_create();
        assert_true(compare_reports(before, after, &report, &(Error){0}));
        alarms += !report_passed(&report);
        report_free(&report);
        json_decref(before);
        json_decref(after);
    }
    return alarms;
}

TEST(chance_seldom_reads_as_a_change_and_a_real_change_nearly_always_does) {
    assert_in_range(alarms_in_100(0.6F, 100), 0, 8);
    assert_in_range(alarms_in_100(0.3F, 100), 90, 100);
    assert_in_range(alarms_in_100(0.6F, 107), 90, 100);
}

static Path report_file(const Path *folder, const char *name, int health, const char *seed) {
    Process bot;
    assert_int_equal(process_run(&bot, WORDS("riposte-bot", "sim", "--json", "--content",
                                             drill_folder((Drill){.health = health}).text, "--level", "drill",
                                             "--players", "1", "--runs", "6", "--seed", seed)),
                     0);
    Path path = scratch_file(folder, name, process_stdout(&bot));
    process_free(&bot);
    return path;
}

TEST(the_program_passes_other_seeds_and_fails_a_tougher_boss) {
    Path folder = scratch_folder(), old = report_file(&folder, "old.json", 200, "1");
    assert_exits(WORDS("riposte-bot", "compare", old.text, report_file(&folder, "same.json", 200, "50").text), 0, "");
    Process bot;
    assert_int_equal(
        process_run(&bot, WORDS("riposte-bot", "compare", old.text, report_file(&folder, "new.json", 400, "1").text)),
        1);
    assert_contains(process_stdout(&bot), "FAIL run_seconds_mean: changed");
    assert_contains(process_stdout(&bot), "ok   victories: noise");
    process_free(&bot);
}

static void assert_compares(const char *old, const char *new, int status, const char *complaint) {
    Path folder = scratch_folder();
    assert_exits(
        WORDS("riposte-bot", "compare", scratch_json(&folder, "old", old).text, scratch_json(&folder, "new", new).text),
        status, complaint);
}

TEST(what_cannot_be_compared_never_passes) {
    static const char GOOD[] = "{'runs': 40, 'victories': 30}";
    assert_compares("\xEF\xBB\xBF{'runs': 40, 'victories': 31}\r\n", GOOD, 0, "");
    assert_compares("Victories 3 of 4", GOOD, 1, "compare reads what --json prints");
    assert_compares(GOOD, "{'passed': true, 'cases': []}", 1, "the new file is not a --json report");
    assert_compares("{'runs': 1, 'victories': 1}", GOOD, 1, "under 2 runs");
    assert_compares("{'runs': 40}", GOOD, 1, "no figure in common");
    assert_compares(GOOD, "{'runs': 9, 'victories': 7, 'cases': [{'outcome': 'error', 'finding': 'interrupted'}]}", 1,
                    "interrupted");
    assert_compares("{'runs': 40, 'victories': 30, 'results': {'a': {}, 'b': {}}}",
                    "{'runs': 40, 'victories': 30, 'results': {'a': {}}}", 1, "1 of 2 figures changed");
    assert_exits(WORDS("riposte-bot", "compare", "one.json"), 2, "two --json reports");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_intervals_are_the_textbooks),
        cmocka_unit_test(chance_seldom_reads_as_a_change_and_a_real_change_nearly_always_does),
        cmocka_unit_test(the_program_passes_other_seeds_and_fails_a_tougher_boss),
        cmocka_unit_test(what_cannot_be_compared_never_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
