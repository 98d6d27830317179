/* riposte-bot passes only what it has shown, and its exit status and reports agree. */
#include "platform/clock.h"
#include "support/drill.h"
#include "support/process.h"

#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Process process;
    Path junit, page;
} BotProgram;

static bool file_holds(const Path *path, const char *part) {
    Bytes bytes = bytes_of_file(path->text);
    bool holds = strstr((const char *)bytes.data, part);
    free(bytes.data);
    return holds;
}

/* With every report that the job can give. */
static BotProgram start_bot(const char *const *job) {
    Path folder = scratch_folder();
    BotProgram bot = {.junit = path_format("%s/out.xml", folder.text)};
    const char *words[WORDS_MAX] = {"riposte-bot", "--json", "--junit", bot.junit.text};
    words_append(words, job);
    if (strcmp(job[0], "verify") != 0) { words_append(words, WORDS("--record", folder.text)); }
    if (strcmp(job[0], "verify") != 0 && strcmp(job[0], "script") != 0) {
        bot.page = path_format("%s/out.html", folder.text);
        words_append(words, WORDS("--html", bot.page.text));
    }
    bot.process = process_start(words, NULL);
    return bot;
}

/* `complaint` is NULL for a pass. */
static void expect_verdict(BotProgram *bot, const char *complaint) {
    process_expect(&bot->process, complaint ? 1 : 0);
    json_t *report = json_loads(process_stdout(&bot->process), 0, NULL);
    assert_ptr_equal(json_object_get(report, "passed"), json_boolean(!complaint));
    json_decref(report);
    assert_int_equal(file_holds(&bot->junit, " failures=\"0\" errors=\"0\""), !complaint);
    assert_int_equal(file_holds(&bot->junit, "<failure ") || file_holds(&bot->junit, "<error "), complaint != NULL);
    if (bot->page.text[0]) { assert_true(file_holds(&bot->page, complaint ? ">Failed<" : ">Passed<")); }
    if (complaint) { assert_contains(process_stderr(&bot->process), complaint); }
    process_free(&bot->process);
}

static void assert_verdict(const char *const *job, const char *complaint) {
    BotProgram bot = start_bot(job);
    expect_verdict(&bot, complaint);
}

#define IDLE_SIM "sim", "--skill", "idle", "--players", "1"

TEST(every_expectation_must_hold) {
    assert_verdict(WORDS(IDLE_SIM, "--expect", "victory", "--expect", "defeat"), "expected victory");
    assert_verdict(WORDS(IDLE_SIM, "--expect", "defeat", "--expect", "victory"), "expected victory");
    assert_verdict(WORDS(IDLE_SIM, "--expect", "runs>1", "--expect", "defeats<1", "--expect", "defeat"),
                   "expected runs>1, but got 1; expected defeats<1, but got 1");
    assert_verdict(WORDS(IDLE_SIM, "--expect", "defeat:100%", "--expect", "runs < 2", "--expect", "player_seconds>0.5"),
                   NULL);
}

TEST(an_expectation_reaches_into_the_tables) {
    Path content = drill_folder((Drill){.damage = 100});
    assert_verdict(WORDS(IDLE_SIM, "--content", content.text, "--level", "drill", "--expect", "actions.drill/attack>0"),
                   NULL);
    assert_verdict(WORDS("sim", "--content", content.text, "--level", "drill", "--seconds", "10", "--expect",
                         "damage.drill/attack<1"),
                   NULL);
    assert_verdict(WORDS(IDLE_SIM, "--expect", "damage.misspelt<1"), "no such entry");
}

TEST(a_figure_that_was_not_measured_meets_no_expectation) {
    static const char *const EXPECTATIONS[] = {"run_seconds_median<100", "damage_taken<1", "defeats<1",
                                               "outcomes_mismatched<1"};
    for (size_t index = 0; index < COUNT_OF(EXPECTATIONS); index++) {
        assert_verdict(WORDS("sim", "--level", "tutorial", "--seconds", "0.1", "--expect", EXPECTATIONS[index]),
                       "it was not measured");
    }
}

TEST(simulated_bots_must_join_and_play_however_slowly) {
    assert_verdict(WORDS("sim", "--loss", "100", "--seconds", "0.1"), "bots that could not join: 4");
    assert_verdict(WORDS("sim", "--rtt", "1500", "--seconds", "0.1"), "riposte-bot: no tick was played\n");
    assert_verdict(WORDS("sim", "--rtt", "1500", "--seconds", "15", "--expect", "bots_joined>3"), NULL);
}

TEST(all_means_all) {
    Path content = scratch_folder();
    scratch_file(&content, "levels/cinder.tmx", "<map");
    assert_verdict(WORDS("sim", "--level", "all", "--content", content.text), "cinder.tmx");
    assert_verdict(WORDS("soak", "--content", content.text), "cinder.tmx");
    assert_verdict(WORDS("sim", "--level", "cinder", "--content", content.text), "cinder.tmx");
    assert_verdict(WORDS(IDLE_SIM, "--content", content.text), NULL);
    assert_verdict(WORDS("sim", "--level", "all", "--seconds", "1"), "before every level");
}

TEST(every_content_folder_counts_and_is_in_the_command_that_repeats_a_run) {
    Path first = drill_folder((Drill){.damage = 100}), second = scratch_folder();
    scratch_file(&second, "levels/campaign.json", "{\"version\": 1, \"levels\": [\"drill\"]}");
    assert_verdict(
        WORDS(IDLE_SIM, "--level", "drill", "--content", first.text, "--content", second.text, "--expect", "victory"),
        path_format("--content %s --content %s --expect victory\n", first.text, second.text).text);
    assert_verdict(WORDS("sim", "--content", path_format("%s/none", first.text).text, "--content", first.text),
                   "/none");
}

static void await_start(BotProgram *bot) {
    while (!path_exists(bot->junit.text)) {
        assert_false(process_has_ended(&bot->process));
        clock_sleep_until(clock_now() + micros_of(1));
    }
}

TEST(a_signal_fails_any_job) {
    Path folder = scratch_folder();
    Path file = scratch_file(&folder, "long", "scenario 1\nlevel tutorial\nplayers 4\nexpect no victory by 216000\n");
    const char *const *const jobs[] = {WORDS("sim", "--runs", "1000000"), WORDS("sim", "--seconds", "1e9"),
                                       WORDS("soak"), WORDS("script", file.text, file.text, file.text, file.text)};
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    signal(SIGHUP, SIG_DFL); /* In case the tests run under nohup. */
    for (size_t job = 0; job < COUNT_OF(jobs); job++) {
        for (size_t index = 0; index < COUNT_OF(SIGNALS); index++) {
            BotProgram bot = start_bot(jobs[job]);
            await_start(&bot);
            kill(bot.process.pid, SIGNALS[index]);
            expect_verdict(&bot, "interrupted");
        }
    }
}

TEST(a_job_that_is_killed_leaves_a_report_of_an_error) {
    BotProgram bot = start_bot(WORDS("soak"));
    await_start(&bot);
    process_free(&bot.process);
    assert_true(file_holds(&bot.junit, "errors=\"1\""));
}

TEST(an_empty_file_fails) {
    Path folder = scratch_folder(), empty = scratch_file(&folder, "empty", "");
    assert_verdict(WORDS("script", empty.text), "1 of 1 files failed");
    assert_verdict(WORDS("verify", empty.text), "1 of 1 files failed");
}

TEST(output_that_cannot_be_written_fails_and_the_other_reports_say_so) {
    static const char *const ENDINGS[] = {">/dev/full", ">&-", "--json >/dev/full", "--html .", "--record out.xml/x"};
    for (size_t index = 0; index < COUNT_OF(ENDINGS); index++) {
        Path folder = scratch_folder(), junit = path_format("%s/out.xml", folder.text);
        Path line = path_format("cd %s && %s/riposte-bot sim --seconds 1 --junit out.xml %s", folder.text, PROGRAMS_DIR,
                                ENDINGS[index]);
        assert_exits(WORDS("sh", "-c", line.text), 1, "riposte-bot: ");
        assert_true(file_holds(&junit, "<error "));
    }
}

TEST(an_option_that_would_be_ignored_or_misread_is_refused) {
    assert_exits(WORDS("riposte-bot", "sim", "--level", "nowhere", "--level", "cinder"), 2, "--level is given twice");
    assert_exits(WORDS("riposte-bot", "sim", "--expect", "stals<1"), 2, "no number 'stals'");
    assert_exits(WORDS("riposte-bot", "sim", "--expect", "actions<1"), 2, "no number 'actions'");
    assert_exits(WORDS("riposte-bot", "sim", "--expect", "stalls<=1"), 2, "--expect takes");
    assert_exits(WORDS("riposte-bot", "sim", "--expect", "stalls<inf"), 2, "--expect takes");
    assert_exits(WORDS("riposte-bot", "sim", "--expect", "stalls"), 2, "in quotes");
    assert_exits(WORDS("riposte-bot", "sim", "--junit", "a", "--html", "a"), 2, "the same file");
    assert_exits(WORDS("riposte-bot", "script", "--junit", "a.scenario", "b.scenario"), 2, "would write over");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_expectation_must_hold),
        cmocka_unit_test(an_expectation_reaches_into_the_tables),
        cmocka_unit_test(a_figure_that_was_not_measured_meets_no_expectation),
        cmocka_unit_test(simulated_bots_must_join_and_play_however_slowly),
        cmocka_unit_test(all_means_all),
        cmocka_unit_test(every_content_folder_counts_and_is_in_the_command_that_repeats_a_run),
        cmocka_unit_test(a_signal_fails_any_job),
        cmocka_unit_test(a_job_that_is_killed_leaves_a_report_of_an_error),
        cmocka_unit_test(an_empty_file_fails),
        cmocka_unit_test(output_that_cannot_be_written_fails_and_the_other_reports_say_so),
        cmocka_unit_test(an_option_that_would_be_ignored_or_misread_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
