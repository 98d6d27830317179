#include "core/options.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static struct {
    bool quiet;
    const char *name;
    int64_t max_rooms;
    double loss;
    int skill;
} got;

static const char *const SKILLS[] = {"novice", "expert"};
static const Option OPTIONS[] = {
    {.name = "quiet", .help = "say less", .flag = &got.quiet},
    {.name = "name", .placeholder = "TEXT", .help = "a name", .text = &got.name},
    {.name = "max-rooms", .placeholder = "N", .help = "rooms", .integer = &got.max_rooms, .min = 1, .max = 9},
    {.name = "loss", .placeholder = "P", .help = "loss", .number = &got.loss, .max = 1},
    {.name = "skill", .help = "skill", .choice = &got.skill, .choices = SKILLS, .choice_count = COUNT_OF(SKILLS)},
};
static const char *environment[2];
static const Program PROGRAM = {.name = "demo",
                                .usage = "Usage: demo\n",
                                .examples = "  demo --quiet\n",
                                .options = OPTIONS,
                                .option_count = COUNT_OF(OPTIONS),
                                .environment = environment};

TEST(options_are_stored_and_other_words_returned) {
    char *words[] = {"demo", "join", "--quiet", "--name=Ann", "--loss", "0.5", "--skill", "expert", "host"};
    Operands operands = options_parse(&PROGRAM, COUNT_OF(words), words);
    assert_true(got.quiet && got.loss == 0.5 && got.skill == 1);
    assert_string_equal(got.name, "Ann");
    assert_int_equal(operands.count, 2);
    assert_string_equal(operands.words[1], "host");
}

TEST(a_flag_wins_over_the_environment) {
    environment[0] = "RIPOSTE_MAX_ROOMS=7";
    options_parse(&PROGRAM, 1, (char *[]){"demo", NULL});
    assert_int_equal(got.max_rooms, 7);
    options_parse(&PROGRAM, 2, (char *[]){"demo", "--max-rooms=3", NULL});
    assert_int_equal(got.max_rooms, 3);
    environment[0] = NULL;
}

static void assert_ends_with(char *word, int expected_status, const char *message) {
    fflush(NULL);
    FILE *file = tmpfile();
    pid_t child = fork();
    if (child == 0) {
        dup2(fileno(file), expected_status == EXIT_SUCCESS ? STDOUT_FILENO : STDERR_FILENO);
        options_parse(&PROGRAM, 2, (char *[]){"demo", word, NULL});
        _exit(99);
    }
    int status;
    waitpid(child, &status, 0);
    char text[2048] = {0};
    assert_true(pread(fileno(file), text, sizeof text - 1, 0) > 0);
    fclose(file);
    assert_int_equal(WEXITSTATUS(status), expected_status);
    assert_contains(text, message);
}

TEST(wrong_usage_is_explained_and_ends_the_program) {
    assert_ends_with("--max-rooms=10", EXIT_WRONG_USAGE, "--max-rooms takes a whole number from 1 to 9, not '10'");
    assert_ends_with("--loss=nan", EXIT_WRONG_USAGE, "--loss takes a number from 0 to 1");
    assert_ends_with("--skill=god", EXIT_WRONG_USAGE, "--skill takes novice|expert, not 'god'");
    assert_ends_with("--name", EXIT_WRONG_USAGE, "--name needs a value");
    assert_ends_with("--colour", EXIT_WRONG_USAGE, "unknown option '--colour'");
}

TEST(help_lists_the_options) { assert_ends_with("--help", EXIT_SUCCESS, "--skill novice|expert"); }

TEST(a_flags_variable_can_say_no) {
    static const char *const NO_THEN_YES[] = {"RIPOSTE_QUIET=false", "RIPOSTE_QUIET=TRUE", "RIPOSTE_QUIET=No\r",
                                              "RIPOSTE_QUIET=1",     "RIPOSTE_QUIET=off",  "RIPOSTE_QUIET=yes"};
    for (size_t i = 0; i < COUNT_OF(NO_THEN_YES); i++) {
        environment[0] = NO_THEN_YES[i];
        got.quiet = i % 2 == 0;
        options_parse(&PROGRAM, 1, (char *[]){"demo", NULL});
        assert_int_equal(got.quiet, i % 2);
    }
    environment[0] = "RIPOSTE_QUIET=perhaps";
    assert_ends_with("word", EXIT_WRONG_USAGE, "RIPOSTE_QUIET takes true or false");
    environment[0] = NULL;
}

TEST(numbers_and_choices_mean_what_was_typed_or_pasted) {
    static char *const EIGHTS[] = {"08", "+8", " 8 \r", "\u00A08\u200B", "\uFF18"};
    for (size_t i = 0; i < COUNT_OF(EIGHTS); i++) {
        got.max_rooms = got.skill = 0;
        options_parse(&PROGRAM, 5, (char *[]){"demo", "--max-rooms", EIGHTS[i], "--skill", "Expert ", NULL});
        assert_true(got.max_rooms == 8 && got.skill == 1);
    }
    assert_ends_with("--loss=0,5", EXIT_WRONG_USAGE, "without a comma");
    assert_ends_with("--max-rooms=0x8", EXIT_WRONG_USAGE, "whole number");
    assert_ends_with("--max-rooms=\u00B2", EXIT_WRONG_USAGE, "whole number");
}

TEST(a_name_is_never_shortened_and_two_dashes_end_the_options) {
    assert_ends_with("--max=3", EXIT_WRONG_USAGE, "unknown option '--max'; did you mean --max-rooms?");
    char *words[] = {"demo", "say", "--", "--help"};
    Operands operands = options_parse(&PROGRAM, COUNT_OF(words), words);
    assert_int_equal(operands.count, 2);
    assert_string_equal(operands.words[1], "--help");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_are_stored_and_other_words_returned),
        cmocka_unit_test(a_flag_wins_over_the_environment),
        cmocka_unit_test(wrong_usage_is_explained_and_ends_the_program),
        cmocka_unit_test(help_lists_the_options),
        cmocka_unit_test(a_flags_variable_can_say_no),
        cmocka_unit_test(numbers_and_choices_mean_what_was_typed_or_pasted),
        cmocka_unit_test(a_name_is_never_shortened_and_two_dashes_end_the_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
