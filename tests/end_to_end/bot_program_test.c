/* riposte-bot as a tester meets it, against a separate riposte-server over real UDP. */
#include "support/drill.h"
#include "support/process.h"

#include <jansson.h>
#include <signal.h>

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

TEST(bots_beat_a_boss_over_ipv6_and_print_an_invite_with_the_fingerprint) {
    Path content = drill_folder((Drill){.health = 20}), port = path_format("%u", unused_udp_port());
    Process server = process_start(
        WORDS("riposte-server", "--bind", "::1", "--port", port.text, "--http", "[::1]:0", "--content", content.text),
        NULL);
    Path http = path_format("[::1]:%u", process_await_listener(&server, "tcp"));
    process_await_listener(&server, "udp");
    Process bot = process_start(WORDS("riposte-bot", "join", path_format("[::1]:%s", port.text).text, "--level",
                                      "drill", "--expect", "victory", "--metrics", http.text),
                                NULL);
    assert_contains(process_await(&bot, "invite: [::1]:"), "#");
    process_expect(&bot, 0);
    process_free(&bot);
    process_end_well(&server);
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

static json_int_t count_players(const Host *host) {
    Process probe;
    process_run(&probe, WORDS("riposte-server", "probe", host->address.text));
    json_t *status = json_loads(process_stdout(&probe), 0, NULL);
    json_int_t players = json_integer_value(json_object_get(status, "players"));
    json_decref(status);
    process_free(&probe);
    return players;
}

TEST(a_server_that_stops_mid_fight_fails_the_bots) {
    Host host = start_host(NULL, NULL);
    Process bot = process_start(WORDS("riposte-bot", "join", host.address.text, "--skill", "idle"), NULL);
    while (count_players(&host) < PLAYERS_MAX) { assert_false(process_has_ended(&bot)); }
    process_end_well(&host.process);
    process_expect(&bot, 1);
    process_free(&bot);
}

static void expect_failure(Process *bot, const char *complaint) {
    process_expect(bot, 1);
    assert_contains(process_stderr(bot), complaint);
    process_free(bot);
}

static Process start_idle_bot(const char *address, const char *seconds) {
    return process_start(WORDS("riposte-bot", "join", address, "--skill", "idle", "--level", "drill", "--players", "1",
                               "--seconds", seconds, "--record", scratch_folder().text),
                         NULL);
}

/* Side by side, since a client takes a while to give up. */
TEST(a_server_that_is_missing_killed_or_frozen_fails_the_bots_however_soon_they_end) {
    Process alone = start_idle_bot(path_format("127.0.0.1:%u", unused_udp_port()).text, "0.5");
    static const int SIGNALS[] = {SIGKILL, SIGSTOP};
    Host hosts[COUNT_OF(SIGNALS)];
    Process bots[COUNT_OF(SIGNALS)];
    for (size_t index = 0; index < COUNT_OF(SIGNALS); index++) {
        hosts[index] = start_host(NULL, NULL);
        bots[index] = start_idle_bot(hosts[index].address.text, "5");
        process_await(&bots[index], "invite: ");
        kill(hosts[index].process.pid, SIGNALS[index]);
    }
    expect_failure(&alone, "bots that could not join: 1");
    for (size_t index = 0; index < COUNT_OF(SIGNALS); index++) {
        expect_failure(&bots[index], "riposte-bot: ");
        process_free(&hosts[index].process);
    }
}

TEST(a_server_that_restarts_fails_the_bots) {
    Path data = scratch_folder(), content = drill_folder((Drill){0}), port = path_format("%u", unused_udp_port());
    const char *const *words = WORDS("riposte-server", "--bind", "127.0.0.1", "--port", port.text, "--data-dir",
                                     data.text, "--content", content.text);
    Process server = process_start(words, NULL);
    process_await_server(&server);
    Process bot = start_idle_bot(path_format("127.0.0.1:%s", port.text).text, "5");
    process_await(&bot, "invite: ");
    process_free(&server);
    server = process_start(words, NULL);
    expect_failure(&bot, "riposte-bot: ");
    process_free(&server);
}

TEST(every_bot_joins_however_short_the_time) {
    Host host = start_host(NULL, NULL);
    assert_exits(WORDS("riposte-bot", "join", host.address.text, "--bots", "6", "--rtt", "300", "--seconds", "0.1",
                       "--expect", "bots_joined>5"),
                 0, "");
    process_end_well(&host.process);
}

TEST(a_room_that_plays_something_else_fails) {
    Host host = start_host(NULL, NULL);
    Process first = start_idle_bot(host.address.text, "1000");
    Path invite = path_format("%s", process_await(&first, "invite: "));
    assert_exits(WORDS("riposte-bot", "join", invite.text, "--bots", "1", "--level", "cinder"), 1,
                 "the room plays drill");
    assert_exits(WORDS("riposte-bot", "join", invite.text, "--bots", "1", "--difficulty", "brutal"), 1,
                 "plays on normal");
    kill(first.pid, SIGINT);
    expect_failure(&first, "interrupted");
    process_end_well(&host.process);
}

TEST(metrics_that_never_come_fail) {
    Host host = start_host("--http", "127.0.0.1:0");
    Path http = path_format("127.0.0.1:%u", process_await_listener(&host.process, "tcp"));
    const char *const *words =
        WORDS("riposte-bot", "join", host.address.text, "--seconds", "0.1", "--metrics", http.text);
    assert_exits(words, 0, "");
    Host other = start_host(NULL, NULL);
    process_end_well(&host.process);
    host.address = other.address;
    assert_exits(words, 1, "never gave a Riposte server's metrics");
    process_end_well(&other.process);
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
        cmocka_unit_test(bots_beat_a_boss_over_ipv6_and_print_an_invite_with_the_fingerprint),
        cmocka_unit_test(a_refusal_is_explained_and_fails),
        cmocka_unit_test(a_server_that_stops_mid_fight_fails_the_bots),
        cmocka_unit_test(a_server_that_is_missing_killed_or_frozen_fails_the_bots_however_soon_they_end),
        cmocka_unit_test(a_server_that_restarts_fails_the_bots),
        cmocka_unit_test(every_bot_joins_however_short_the_time),
        cmocka_unit_test(a_room_that_plays_something_else_fails),
        cmocka_unit_test(metrics_that_never_come_fail),
        cmocka_unit_test(an_unmet_expectation_fails),
        cmocka_unit_test(wrong_usage_exits_with_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
