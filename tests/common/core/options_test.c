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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_are_stored_and_other_words_returned),
        cmocka_unit_test(a_flag_wins_over_the_environment),
        cmocka_unit_test(wrong_usage_is_explained_and_ends_the_program),
        cmocka_unit_test(help_lists_the_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
