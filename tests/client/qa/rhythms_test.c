/* `riposte-bot rhythms`. The folder rhythms/ holds the player.json of 0.3.0, whose dive and guard were too strong. */
#include "support/drill.h"
#include "support/process.h"

#include <string.h>

static const char OLD_PLAYER[] = TESTS_DIR "/client/qa/rhythms";

static bool has_line_with(const char *text, const char *part, const char *without) {
    for (const char *line = strstr(text, " times: "); line; line = strstr(line + 1, " times: ")) {
        Path one = path_format("%.*s", (int)strcspn(line, "\n"), line);
        if (strstr(one.text, part) && !strstr(one.text, without)) { return true; }
    }
    return false;
}

TEST(it_finds_the_dive_and_the_guard_cancel_of_an_old_release) {
    Process bot;
    assert_int_equal(
        process_run(&bot, WORDS("riposte-bot", "rhythms", "--level", "forgemaster", "--content", OLD_PLAYER)), 1);
    const char *text = process_stdout(&bot);
    assert_contains(text, "FAIL tall dummy");
    assert_true(has_line_with(text, "hold down", "guard"));
    assert_true(has_line_with(text, "guard at", "hold down"));
    process_free(&bot);
}

TEST(a_boss_that_a_loop_beats_sooner_than_an_expert_fails) {
    Path content = drill_folder((Drill){.health = 1500});
    Process bot;
    assert_int_equal(process_run(&bot, WORDS("riposte-bot", "rhythms", "--level", "drill", "--content", content.text,
                                             "--content", OLD_PLAYER)),
                     1);
    assert_contains(process_stdout(&bot), "FAIL drill: a loop wins in ");
    process_free(&bot);
}

TEST(no_loop_beats_the_shipped_game) { assert_exits(WORDS("riposte-bot", "rhythms"), 0, ""); }

TEST(it_refuses_what_it_cannot_try) {
    assert_exits(WORDS("riposte-bot", "rhythms", "--level", "stage-1"), 1, "not a boss's level");
    assert_exits(WORDS("riposte-bot", "rhythms", "--skill", "novice"), 2, "rhythms takes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_the_dive_and_the_guard_cancel_of_an_old_release),
        cmocka_unit_test(a_boss_that_a_loop_beats_sooner_than_an_expert_fails),
        cmocka_unit_test(no_loop_beats_the_shipped_game),
        cmocka_unit_test(it_refuses_what_it_cannot_try),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
