/* riposte-server as a host meets it. */
#include "platform/clock.h"
#include "platform/udp.h"
#include "support/link_pair.h"
#include "support/process.h"

#include <jansson.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void assert_fails(const char *const *words, int status, const char *message) {
    Process process = process_start(words, NULL);
    assert_int_equal(process_wait(&process, 60), status);
    assert_contains(process_stderr(&process), message);
    assert_string_equal(process_stdout(&process), "");
    process_free(&process);
}

/* Polls on the real clock until `*count` is not 0; a link that hears nothing closes by itself. */
static void await(LinkEnd *client, const int *count) {
    while (*count == 0 && client->closed == 0) {
        link_wait(client->link, 10 * MICROS_PER_MILLI);
        link_end_poll(client, clock_now());
    }
    assert_int_equal(*count, 1);
}

static LinkEnd *connect_to(uint16_t port) {
    Error error;
    LinkEnd *client = allocate(1, sizeof *client);
    client->link = link_create_udp(&error);
    link_dial(client->link, (Address){IP_V4_LOOPBACK, port}, clock_now());
    await(client, &client->opened);
    return client;
}

static void hang_up(LinkEnd *client) {
    link_destroy(client->link);
    free(client);
}

static void assert_probe_prints(uint16_t port, const char *part) {
    Process probe;
    assert_int_equal(process_run(&probe, WORDS("riposte-server", "probe", path_format("127.0.0.1:%u", port).text)), 0);
    assert_contains(process_stdout(&probe), part);
    process_free(&probe);
}

TEST(a_probe_prints_one_json_line_whatever_the_name_holds) {
    uint16_t port;
    Process server = process_start_server(WORDS("--name", "Café \"X\"\n\033"), &port);
    assert_probe_prints(port, "{\"name\":\"Café \\\"X\\\"??\",\"version\":\"" RIPOSTE_VERSION "\",");
    assert_probe_prints(port, "\"rooms\":0,\"players\":0}\n");
    process_end_well(&server);
}

TEST(an_unanswered_probe_fails) {
    Error error;
    UdpSocket *silent = udp_open((Address){.host = IP_V4_LOOPBACK}, &error);
    Path address = path_format("127.0.0.1:%u", udp_address(silent).port);
    assert_fails(WORDS("riposte-server", "probe", address.text), EXIT_JOB_FAILED, "no answer from 127.0.0.1:");
    udp_close(silent);
}

TEST(either_signal_tells_clients_why_and_the_key_outlasts_the_restart) {
    static const int SIGNALS[] = {SIGTERM, SIGINT};
    Path data = path_format("%s/new/folder", scratch_folder().text);
    PublicKey keys[COUNT_OF(SIGNALS)];
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        uint16_t port;
        Process server = process_start_server(WORDS("--data-dir", data.text), &port);
        LinkEnd *client = connect_to(port);
        keys[i] = client->opening.server_key;
        /* The answer comes from a poll that has also read the client's last step of the handshake. */
        assert_probe_prints(port, "name");
        assert_int_equal(process_stop(&server, SIGNALS[i]), 0);
        await(client, &client->closed);
        assert_int_equal(client->closing.reason, DISCONNECT_SERVER_STOPPING);
        hang_up(client);
        process_free(&server);
    }
    assert_memory_equal(&keys[0], &keys[1], sizeof(PublicKey));
    assert_true(path_exists(path_format("%s/server-key.json", data.text).text));
}

TEST(variables_set_options_and_flags_win) {
    const char *key_file = "RIPOSTE_KEY_FILE=" TESTS_DIR "/server/ops/samples/server-key-v1.json";
    Process server = process_start(WORDS("riposte-server", "--name", "flag", "--bind", "127.0.0.1"),
                                   WORDS("RIPOSTE_PORT=0", "RIPOSTE_NAME=variable", "RIPOSTE_MAX_ROOMS=3", key_file));
    assert_probe_prints(process_await_server(&server), "\"flag\"");
    assert_int_equal(process_stop(&server, SIGTERM), 0);
    assert_contains(process_stderr(&server), "rooms: up to 3;");
    assert_contains(process_stderr(&server), "public key 8520f009");
    process_free(&server);
}

TEST(every_line_of_a_json_log_is_json_and_none_holds_the_password) {
    Path folder = scratch_folder();
    Path password = scratch_file(&folder, "password.txt", "sesame\n");
    uint16_t port;
    Process server = process_start_server(WORDS("--log-format", "json", "--password-file", password.text), &port);
    assert_int_equal(process_stop(&server, SIGTERM), 0);
    const char *line = process_stderr(&server);
    assert_contains(line, "password: yes");
    assert_contains(line, path_format("listening on 127.0.0.1:%u", port).text);
    assert_null(strstr(line, "sesame"));
    for (size_t length; *line; line += length + 1) {
        length = strcspn(line, "\n");
        json_t *entry = json_loadb(line, length, 0, NULL);
        assert_true(json_is_string(json_object_get(entry, "message")));
        json_decref(entry);
    }
    process_free(&server);
}

TEST(wrong_usage_is_named) {
    Path long_name = path_format("%064d", 0);
    assert_fails(WORDS(SERVER_ON_LOOPBACK, "--port", "65536"), EXIT_WRONG_USAGE, "--port takes");
    assert_fails(WORDS(SERVER_ON_LOOPBACK, "--max-rooms", "5000"), EXIT_WRONG_USAGE, "--max-rooms takes");
    assert_fails(WORDS(SERVER_ON_LOOPBACK, "--name", long_name.text), EXIT_WRONG_USAGE, "--name takes");
    assert_fails(WORDS(SERVER_ON_LOOPBACK, "--bind", "1.2.3.4.5"), EXIT_WRONG_USAGE, "--bind");
    assert_fails(WORDS(SERVER_ON_LOOPBACK, "--content", "/dev/null"), EXIT_WRONG_USAGE, "--content takes");
    assert_fails(WORDS(SERVER_ON_LOOPBACK, "dance"), EXIT_WRONG_USAGE, "unknown command 'dance'");
    assert_fails(WORDS("riposte-server", "probe", "127.0.0.1#8hgh0mjyszhhgcr9f42h"), EXIT_WRONG_USAGE, "cannot check");
    assert_fails(WORDS("riposte-server", "check"), EXIT_WRONG_USAGE, "folder, pack or file");
    assert_fails(WORDS("riposte-server", "probe", "127.0.0.1:0"), EXIT_WRONG_USAGE, "port");
}

TEST(what_prevents_starting_is_named) {
    Path folder = scratch_folder();
    Path file = scratch_file(&folder, "levels/broken.tmx", "<map");
    Path missing = path_format("%s/missing", folder.text);
    assert_fails(WORDS(SERVER_ON_LOOPBACK, "--data-dir", file.text), EXIT_JOB_FAILED, "data folder");
    assert_fails(WORDS(SERVER_ON_LOOPBACK, "--key-file", file.text), EXIT_JOB_FAILED, "not a server key file");
    assert_fails(WORDS(SERVER_ON_LOOPBACK, "--password-file", missing.text), EXIT_JOB_FAILED, missing.text);
    assert_fails(WORDS(SERVER_ON_LOOPBACK, "--content", path_parent(file.text).text), EXIT_JOB_FAILED, "levels");

    uint16_t port;
    Process server = process_start_server(NULL, &port);
    assert_fails(WORDS(SERVER_ON_LOOPBACK, "--port", path_format("%u", port).text), EXIT_JOB_FAILED, "in use");
    process_end_well(&server);
}

TEST(check_reports_on_every_file) {
    Path folder = scratch_folder();
    Path broken = scratch_file(&folder, "broken.tmx", "\n<map");
    const char *good = TESTS_DIR "/../levels/forgemaster.tmx";
    assert_exits(WORDS("riposte-server", "check", good), 0, "");
    Process check;
    assert_int_equal(process_run(&check, WORDS("riposte-server", "check", broken.text, good)), EXIT_JOB_FAILED);
    assert_contains(process_stderr(&check), "broken.tmx:2");
    assert_contains(process_stdout(&check), "forgemaster.tmx: ok\n");
    process_free(&check);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_probe_prints_one_json_line_whatever_the_name_holds),
        cmocka_unit_test(an_unanswered_probe_fails),
        cmocka_unit_test(either_signal_tells_clients_why_and_the_key_outlasts_the_restart),
        cmocka_unit_test(variables_set_options_and_flags_win),
        cmocka_unit_test(every_line_of_a_json_log_is_json_and_none_holds_the_password),
        cmocka_unit_test(wrong_usage_is_named),
        cmocka_unit_test(what_prevents_starting_is_named),
        cmocka_unit_test(check_reports_on_every_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
