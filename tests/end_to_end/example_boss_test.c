/* The boss that docs/modding.md walks through. */
#include "support/process.h"

#define EXAMPLE TESTS_DIR "/../examples/warden"

TEST(bots_that_lack_its_files_beat_the_example_boss_on_a_dedicated_server) {
    assert_exits(WORDS("riposte-server", "check", EXAMPLE "/levels/warden.tmx"), 0, "");

    uint16_t port;
    Process server = process_start_server(WORDS("--content", EXAMPLE), &port);
    Path address = path_format("127.0.0.1:%u", port);
    Process bots = process_start(
        WORDS("riposte-bot", "join", address.text, "--level", "warden", "--expect", "victory", "--json"), NULL);
    process_expect(&bots, 0);
    assert_contains(process_stdout(&bots), "warden/rage");
    process_free(&bots);
    process_end_well(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_that_lack_its_files_beat_the_example_boss_on_a_dedicated_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
