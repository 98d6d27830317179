/* The real programs on the web port, in a network namespace of the test's own: behind a firewall, and behind Caddy. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for unshare. */
#include "platform/clock.h"
#include "platform/tcp.h"
#include "support/process.h"
#include "support/venue.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define ROOT TESTS_DIR "/.."
#define VISITOR "203.0.113.7"

static Path prefix, data; /* An installed server, with a page of one line. */

static void run(const char *const *words) { assert_exits(words, 0, ""); }

static void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "we");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static int set_up(void **state) {
    (void)state;
    Path user = path_format("0 %u 1", geteuid()), group = path_format("0 %u 1", getegid());
    bool is_root = geteuid() == 0;
    assert_int_equal(unshare(CLONE_NEWNET | (is_root ? 0 : CLONE_NEWUSER)), 0);
    if (!is_root) {
        write_text("/proc/self/setgroups", "deny");
        write_text("/proc/self/uid_map", user.text);
        write_text("/proc/self/gid_map", group.text);
    }
    run(WORDS("ip", "link", "set", "lo", "up"));
    run(WORDS("ip", "address", "add", VISITOR, "dev", "lo"));
    prefix = scratch_folder();
    scratch_file(&prefix, "share/riposte/web/index.html", "the page");
    run(WORDS("install", "-D", (PROGRAMS_DIR "/riposte-server"), path_format("%s/bin/server", prefix.text).text));
    run(WORDS("ln", "-s", ROOT "/assets", ROOT "/levels", path_format("%s/share/riposte", prefix.text).text));
    return 0;
}

/* Repeats the server's admin command until it prints `part`. */
static void await_admin(const char *command, const char *part) {
    for (int tries = 0;; tries++) {
        Process tool;
        int status = process_run(&tool, WORDS("riposte-server", "--data-dir", data.text, "admin", command));
        bool has_it = status == 0 && strstr(process_stdout(&tool), part);
        process_free(&tool);
        if (has_it) { return; }
        if (tries > 3000) { fail_msg("admin %s never printed %s", command, part); }
    }
}

static Process start_server(const char *const *options) {
    Path program = path_format("%s/bin/server", prefix.text);
    data = scratch_folder();
    const char *words[WORDS_MAX] = {program.text, "--data-dir", data.text, "--http", "off"};
    words_append(words, options);
    Process server = process_start(words, NULL);
    await_admin("rooms", "");
    return server;
}

/* Returns once it has a room. */
static Process start_bot(const char *invite, const char *const *environment) {
    Process bot = process_start(WORDS("riposte-bot", "join", invite, "--bots", "1", "--skill", "idle"), environment);
    process_await(&bot, "invite: ");
    return bot;
}

static void assert_prints(const char *const *words, const char *part) {
    Process tool;
    assert_int_equal(process_run(&tool, words), 0);
    assert_contains(process_stdout(&tool), part);
    process_free(&tool);
}

TEST(bots_churn_over_the_web_socket) {
    Process server = start_server(NULL);
    Process bots = process_start(
        WORDS("riposte-bot", "join", "ws://127.0.0.1:7460", "--bots", "8", "--churn", "0.1", "--seconds", "3600"),
        NULL);
    process_await(&bots, "invite: ws://");
    process_await(&server, " left room ");
    process_free(&bots);
    process_free(&server);
}

TEST(both_kinds_of_player_share_a_room) {
    Process server = start_server(NULL);
    assert_contains(process_stderr(&server), "play at http://127.0.0.1:7460/");
    Process first = start_bot("ws://127.0.0.1:7460", NULL);
    Path room = path_format("%.10s", process_await(&first, "ws://127.0.0.1:7460/"));
    Process second = start_bot(path_format("http://127.0.0.1:7460/%s", room.text).text, NULL);
    await_admin("players", path_format("%s/1", room.text).text);
    for (int tries = 0;; tries++) {
        Bytes status = http_fetch(7460, "GET", "/status.json");
        bool has_both = strstr((char *)status.data, "\"rooms\":1,\"players\":2") != NULL;
        assert_null(strstr((char *)status.data, room.text));
        free(status.data);
        if (has_both) { break; }
        assert_true(tries < 3000);
        clock_sleep_until(clock_now() + 20 * MICROS_PER_MILLI);
    }
    assert_prints(WORDS("curl", "-fsS", "--noproxy", "*", path_format("http://[::1]:7460/%s", room.text).text),
                  "the page");
    process_free(&first);
    process_free(&second);
    process_end_well(&server);
}

TEST(a_bot_whose_udp_is_blocked_falls_back_by_itself) {
    run(WORDS("nft", "table inet wall { chain in { type filter hook input priority 0; meta l4proto udp drop; }; }"));
    Process server = start_server(NULL), bot = start_bot("127.0.0.1", NULL);
    await_admin("players", "\"connected\":true");
    process_free(&bot);
    process_end_well(&server);
    run(WORDS("nft", "delete table inet wall"));
}

TEST(a_busy_port_and_a_missing_web_game_are_named_and_udp_goes_on) {
    Path index = path_format("%s/share/riposte/web/index.html", prefix.text);
    int holder = tcp_listen(&(Address){.port = DEFAULT_PORT}, &(Error){0});
    assert_true(file_remove(index.text));
    Process server = start_server(NULL), bot = start_bot("http://127.0.0.1:7460", NULL);
    write_text(index.text, "the page");
    assert_contains(process_stderr(&server), "cannot open TCP [::]:7460: Address already in use");
    assert_contains(process_stderr(&server), "the web game is missing");
    assert_null(strstr(process_stderr(&server), "play at"));
    tcp_close(holder);
    process_free(&bot);
    process_end_well(&server);
}

TEST(wrong_web_options_are_refused) {
    assert_exits(WORDS(SERVER_ON_LOOPBACK, "--web", "7460"), 2, "--web takes");
    assert_exits(WORDS(SERVER_ON_LOOPBACK, "--public-url", "play.example.org"), 2, "--public-url takes");
    assert_exits(WORDS(SERVER_ON_LOOPBACK, "--public-url", "https://example.org/game"), 2, "no path");
    assert_exits(WORDS(SERVER_ON_LOOPBACK, "--trusted-proxy", "caddy"), 2, "--trusted-proxy");
    assert_exits(WORDS(SERVER_ON_LOOPBACK, "--motd", path_format("%200s", "a").text), 2, "--motd takes");
}

/* For an address, Caddy signs the certificate itself. */
TEST(behind_caddy_players_come_over_https_with_their_own_addresses) {
    Path home = scratch_folder(), authority = path_format("%s/caddy/pki/authorities/local/root.crt", home.text);
    Path trusting = path_format("SSL_CERT_FILE=%s", authority.text);
    Process caddy = process_start(WORDS(ROOT "/build/caddy/usr/bin/caddy", "run", "--config", ROOT "/docker/Caddyfile"),
                                  WORDS(path_format("XDG_DATA_HOME=%s", home.text).text,
                                        "RIPOSTE_UPSTREAM=127.0.0.1:7460", "RIPOSTE_DOMAIN=" VISITOR));
    Process server = start_server(WORDS("--public-url", ("https://" VISITOR), "--trusted-proxy", "127.0.0.0/8"));
    process_await(&caddy, "certificate obtained successfully");
    assert_prints(WORDS("curl", "-fsS", "--noproxy", "*", "--retry", "9", "--retry-all-errors", "--cacert",
                        authority.text, ("https://" VISITOR "/ABCDEFGH23")),
                  "the page");
    Process doubter = process_start(WORDS("riposte-bot", "join", ("wss://" VISITOR), "--bots", "1"), NULL);
    process_await(&doubter, "its certificate cannot be trusted");
    Process bot = start_bot("wss://" VISITOR, WORDS(trusting.text));
    await_admin("players", "\"" VISITOR "\"");
    process_free(&doubter);
    process_free(&bot);
    process_free(&caddy);
    process_end_well(&server);
}

TEST(a_trusted_certificate_for_another_name_is_refused) {
    Path folder = scratch_folder();
    Path key = path_format("%s/key", folder.text), certificate = path_format("%s/certificate", folder.text);
    run(WORDS("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=other.example", "-keyout",
              key.text, "-out", certificate.text));
    Process other = process_start(
        WORDS("openssl", "s_server", "-www", "-accept", "127.0.0.1:8443", "-key", key.text, "-cert", certificate.text),
        NULL);
    process_await_listener(&other, "tcp");
    static const char *const INVITES[] = {"wss://localhost:8443", "wss://127.0.0.1:8443"};
    for (size_t index = 0; index < COUNT_OF(INVITES); index++) {
        Process bot = process_start(WORDS("riposte-bot", "join", INVITES[index], "--bots", "1"),
                                    WORDS(path_format("SSL_CERT_FILE=%s", certificate.text).text));
        assert_contains(process_await(&bot, "cannot be trusted"), "mismatch");
        process_free(&bot);
    }
    process_free(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_churn_over_the_web_socket),
        cmocka_unit_test(both_kinds_of_player_share_a_room),
        cmocka_unit_test(a_bot_whose_udp_is_blocked_falls_back_by_itself),
        cmocka_unit_test(a_busy_port_and_a_missing_web_game_are_named_and_udp_goes_on),
        cmocka_unit_test(wrong_web_options_are_refused),
        cmocka_unit_test(behind_caddy_players_come_over_https_with_their_own_addresses),
        cmocka_unit_test(a_trusted_certificate_for_another_name_is_refused),
    };
    setenv("PATH", path_format("%s:/usr/sbin", getenv("PATH")).text, 1);
    return cmocka_run_group_tests(tests, set_up, NULL);
}
