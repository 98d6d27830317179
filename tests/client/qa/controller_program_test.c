/* riposte-bot --controller, with real programs at the other end. */
#include "qa/program_player.h"
#include "support/drill.h"
#include "support/process.h"

#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define EXAMPLE "python3 " TESTS_DIR "/../examples/controller.py"

static Process start_sim(const char *controller, const char *const *more) {
    const char *words[WORDS_MAX] = {"riposte-bot",        "sim", "--json", "--controller", controller, "--record",
                                    scratch_folder().text};
    words_append(words, more);
    return process_start(words, NULL);
}

static json_t *report_of(Process *bot) {
    process_expect(bot, 0);
    json_t *report = json_loads(process_stdout(bot), 0, NULL);
    process_free(bot);
    return report;
}

/* Whether an enemy of that name was within a few units in one line of the log, and gone in the next. */
static bool shows_the_death_of(const char *log, const char *name) {
    bool was_near = false, died = false;
    for (const char *line = log; !died && strchr(line, '\n'); line = strchr(line, '\n') + 1) {
        json_t *view = json_loads(line, JSON_DISABLE_EOF_CHECK, NULL), *enemy;
        double own_x = json_number_value(json_object_get(json_object_get(view, "me"), "x"));
        bool is_there = false, is_near = false;
        size_t index;
        json_array_foreach(json_object_get(view, "enemies"), index, enemy) {
            if (strcmp(json_string_value(json_object_get(enemy, "name")), name) != 0) { continue; }
            is_there = true;
            is_near = fabs(json_number_value(json_object_get(enemy, "x")) - own_x) < 5;
        }
        died = was_near && !is_there;
        was_near = is_near;
        json_decref(view);
    }
    return died;
}

TEST(the_example_beats_the_tutorials_first_enemies_and_plays_the_same_each_time) {
    Path log = path_format("%s/views", scratch_folder().text);
    const char *const *tutorial = WORDS("--level", "tutorial", "--players", "1", "--seconds", "30");
    Process logged = start_sim(path_format("tee %s | " EXAMPLE, log.text).text, tutorial);
    Process plain = start_sim(EXAMPLE, tutorial);
    json_t *first = report_of(&logged), *second = report_of(&plain);
    assert_true(json_equal(json_object_get(first, "state_hash"), json_object_get(second, "state_hash")));
    assert_true(json_integer_value(json_object_get(first, "parries_won")) > 0);
    Bytes views = bytes_of_file(log.text);
    assert_true(shows_the_death_of((char *)views.data, "patroller"));
    assert_true(shows_the_death_of((char *)views.data, "trainer_swing"));
    char *first_end = strchr((char *)views.data, '\n');
    *first_end = '\0';
    assert_contains((char *)views.data, "\"enemies\":[]"); /* All are still off screen. */
    free(views.data);
    json_decref(first);
    json_decref(second);
}

TEST(two_programs_win_on_a_real_server_and_one_that_dies_fails_the_job) {
    uint16_t port;
    Process server = process_start_server(WORDS("--content", drill_folder((Drill){.health = 20}).text), &port);
    Path address = path_format("127.0.0.1:%u", port);
#define JOIN "riposte-bot", "join", address.text, "--level", "drill", "--players", "2", "--controller"
    assert_exits(WORDS(JOIN, (EXAMPLE), "--expect", "victory"), 0, "");
    assert_exits(WORDS(JOIN, "read line; exit 3"), 1, "the controller ended with status 3");
    process_end_well(&server);
}

/* Side by side, since some take ten seconds. */
TEST(a_program_that_hangs_dies_or_talks_nonsense_fails_by_cause_and_leaves_nothing_running) {
    Path id_file = path_format("%s/id", scratch_folder().text),
         hang = path_format("echo $$ >%s; exec sleep 999", id_file.text);
    const struct {
        const char *command, *complaint;
    } cases[] = {
        {hang.text, "gave no answer in 10 s"},
        {"while read line; do printf {}; done", "end each with a newline"},
        {"no-such-program", "ended with status 127"},
        {"read line; echo {}; kill -9 $$", "ended with status 137"},
        {"exec >&-; sleep 999", "closed its input or output"},
        {"echo Hello; cat >/dev/null", "answered 'Hello', but it is not one JSON object"},
        {"printf '\\033[31m\\n'; cat >/dev/null", "answered '?[31m'"},
        {"echo '{\"press\": [\"parry\"]}'; cat >/dev/null", "\"press\" takes only slash, guard"},
        {"yes {}", "more than one line"},
        {"cat /dev/zero", "a line of over 4095 bytes"},
    };
    Process bots[COUNT_OF(cases)];
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        bots[index] = start_sim(cases[index].command, WORDS("--players", "1"));
    }
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        process_expect(&bots[index], 1);
        assert_contains(process_stderr(&bots[index]), cases[index].complaint);
        process_free(&bots[index]);
    }
    Bytes id = bytes_of_file(id_file.text);
    assert_int_equal(kill((pid_t)strtol((char *)id.data, NULL, 10), 0), -1);
    free(id.data);
}

TEST(a_program_that_dies_is_not_started_again_to_fill_the_time) {
    Process bot = start_sim("exit 3", WORDS("--players", "1", "--seconds", "30"));
    process_expect(&bot, 1);
    json_t *report = json_loads(process_stdout(&bot), 0, NULL);
    assert_int_equal(json_array_size(json_object_get(report, "failures")), 1);
    json_decref(report);
    process_free(&bot);
}

static bool reads_as(const char *line, Command command) {
    Command held, pressed;
    return program_answer_parse(line, strlen(line), &held, &pressed, &(Error){0}) && (held | pressed) == command;
}

TEST(an_answer_reads_as_any_system_prints_it) {
    assert_true(reads_as("{}", 0));
    assert_true(reads_as("\xEF\xBB\xBF{\"hold\": [\"left\", \"guard\"], \"press\": [\"guard\"]}\r",
                         HOLD_LEFT | HOLD_GUARD | PRESS_GUARD));
    static const char *const WRONG[] = {"",     "[]", "{\"hold\": \"left\"}", "{\"hold\": [1]}", "{\"holds\": []}",
                                        "{} {}"};
    for (size_t index = 0; index < COUNT_OF(WRONG); index++) { assert_false(reads_as(WRONG[index], 0)); }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_beats_the_tutorials_first_enemies_and_plays_the_same_each_time),
        cmocka_unit_test(a_program_that_dies_is_not_started_again_to_fill_the_time),
        cmocka_unit_test(two_programs_win_on_a_real_server_and_one_that_dies_fails_the_job),
        cmocka_unit_test(a_program_that_hangs_dies_or_talks_nonsense_fails_by_cause_and_leaves_nothing_running),
        cmocka_unit_test(an_answer_reads_as_any_system_prints_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
