/* riposte-bot as a tester meets it, against a separate riposte-server over real UDP. */
#include "support/drill.h"
#include "support/process.h"

#include <jansson.h>

typedef struct {
    Process process;
    Path address;
} Host;

/* Only the server has the level, so every bot must download it. */
static Host start_host(const char *option, const char *value) {
    Path content = drill_folder((Drill){.health = 20});
    uint16_t port;
    Process process = process_start_server(WORDS("--content", content.text, option, value), &port);
    return (Host){process, path_format("127.0.0.1:%u", port)};
}

TEST(six_rooms_on_one_port_download_the_level_and_win_through_the_relay) {
    Host host = start_host(NULL, NULL);
    Process bot = process_start(WORDS("riposte-bot", "join", host.address.text, "--bots", "24", "--level", "drill",
                                      "--rtt", "100", "--jitter", "10", "--loss", "2", "--expect", "victory", "--json"),
                                NULL);
    process_expect(&bot, 0);
    json_t *report = json_loads(process_stdout(&bot), 0, NULL);
    assert_int_equal(json_integer_value(json_object_get(report, "bots_joined")), 24);
    assert_int_equal(json_integer_value(json_object_get(report, "victories")), 6);
    assert_int_equal(json_array_size(json_object_get(report, "invites")), 6);
    json_decref(report);
    process_free(&bot);
    process_end_well(&host.process);
}

TEST(a_refusal_is_explained_and_fails) {
    Path folder = scratch_folder();
    Path password = scratch_file(&folder, "password", "anvil\n");
    Host host = start_host("--password-file", password.text);
#define JOIN(address) "riposte-bot", "join", address, "--password-file", password.text
    assert_exits(WORDS("riposte-bot", "join", host.address.text), 1, "password");
    assert_exits(WORDS(JOIN(host.address.text), "--level", "nowhere"), 1, "level");
    assert_exits(WORDS(JOIN(path_format("%s/ABCDEFGHJK", host.address.text).text)), 1, "room");
    process_end_well(&host.process);
}

TEST(a_server_that_stops_mid_fight_fails_the_bots) {
    Host host = start_host(NULL, NULL);
    Process bot = process_start(WORDS("riposte-bot", "join", host.address.text, "--skill", "idle"), NULL);
    process_await(&host.process, "Bot 4 joined");
    process_end_well(&host.process);
    process_expect(&bot, 1);
    process_free(&bot);
}

TEST(an_unmet_expectation_fails) {
    assert_exits(WORDS("riposte-bot", "sim", "--skill", "idle", "--expect", "victory:50"), 1, "but got 0 of 1");
    assert_exits(WORDS("riposte-bot", "sim", "--skill", "idle", "--expect", "defeat"), 0, "");
}

TEST(wrong_usage_exits_with_2) {
    assert_exits(WORDS("riposte-bot"), 2, "name a command");
    assert_exits(WORDS("riposte-bot", "join"), 2, "address");
    assert_exits(WORDS("riposte-bot", "sim", "--expect", "victory:101"), 2, "--expect");
    assert_exits(WORDS("riposte-bot", "sim", "--runs", "2", "--seconds", "2"), 2, "not both");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(six_rooms_on_one_port_download_the_level_and_win_through_the_relay),
        cmocka_unit_test(a_refusal_is_explained_and_fails),
        cmocka_unit_test(a_server_that_stops_mid_fight_fails_the_bots),
        cmocka_unit_test(an_unmet_expectation_fails),
        cmocka_unit_test(wrong_usage_exits_with_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
