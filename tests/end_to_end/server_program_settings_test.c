/* What a host puts in riposte-server's environment, and around it. */
#include "support/process.h"
#include "support/venue.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_refused(const char *const *environment, int status, const char *cause) {
    Process server = process_start(WORDS(SERVER_ON_LOOPBACK), environment);
    assert_int_equal(process_wait(&server, 60), status);
    assert_contains(process_stderr(&server), cause);
    assert_null(strstr(process_stderr(&server), "sesame"));
    process_free(&server);
}

TEST(the_password_variable_closes_the_server_and_is_never_logged) {
    Venue *venue = venue_open(NULL, WORDS("RIPOSTE_PASSWORD=sesame\r"));
    assert_int_equal(client_status(venue_join(venue, "Ada", SKILL_IDLE, ""))->reason, DISCONNECT_WRONG_PASSWORD);
    assert_int_equal(process_stop(&venue->server, SIGTERM), 0);
    assert_null(strstr(process_stderr(&venue->server), "sesame"));
    venue_close(venue);
}

TEST(a_slip_never_leaves_the_server_open) {
    assert_refused(WORDS("RIPOSTE_PASSWORD="), EXIT_JOB_FAILED, "RIPOSTE_PASSWORD: the password is empty");
    assert_refused(WORDS("RIPOSTE_PASSWORD=sesame", "RIPOSTE_PASSWORD_FILE=/dev/null"), EXIT_JOB_FAILED, "keep one");
    static const char *const SLIPS[] = {"RIPOSTE_PASWORD=sesame",        "RIPOSTE_PASS=sesame",
                                        "riposte_password=sesame",       "RIPOSTE_SERVER_PASSWORD=sesame",
                                        "\uFEFFRIPOSTE_PASSWORD=sesame", "RIPOSTE_PASSWORD =sesame"};
    for (size_t i = 0; i < COUNT_OF(SLIPS); i++) {
        assert_refused(WORDS(SLIPS[i]), EXIT_WRONG_USAGE, "did you mean RIPOSTE_PASSWORD?");
    }
    assert_refused(WORDS("RIPOSTE_MAX_ROOM=3"), EXIT_WRONG_USAGE, "RIPOSTE_MAX_ROOM; did you mean RIPOSTE_MAX_ROOMS?");
    Process server = process_start(WORDS(SERVER_ON_LOOPBACK, "--password", "sesame"), NULL);
    process_expect(&server, EXIT_WRONG_USAGE);
    assert_null(strstr(process_stderr(&server), "sesame"));
    process_free(&server);
}

TEST(unknown_variables_are_named_and_those_of_kubernetes_docker_and_compose_are_not) {
    Process server = process_start(WORDS(SERVER_ON_LOOPBACK),
                                   WORDS("RIPOSTE_SERVICE_HOST=127.0.0.9", "RIPOSTE_SERVICE_PORT=7460",
                                         "RIPOSTE_SERVICE_PORT_GAME=7460", "RIPOSTE_PORT_7460_UDP=udp://127.0.0.9:7460",
                                         "RIPOSTE_PORT_7460_UDP_PROTO=udp", "RIPOSTE_PORT_7460_UDP_ADDR=127.0.0.9",
                                         "RIPOSTE_HTTP_PORT=tcp://127.0.0.9:7461",
                                         "RIPOSTE_EU_1_SERVICE_HOST=127.0.0.9", "RIPOSTE_EU_1_NAME=/web/riposte-eu-1",
                                         "RIPOSTE_ENV_RIPOSTE_PASSWORD=x", "RIPOSTE_NAME=/web/riposte",
                                         "RIPOSTE_PUBLIC_PORT=7500", "RIPOSTE_COLOUR=red", "RIPOSTE_TAG=latest"));
    Path address = path_format("127.0.0.1:%u", process_await_server(&server));
    Process probe =
        process_start(WORDS("riposte-server", "probe", address.text), WORDS("RIPOSTE_PORT=udp://127.0.0.9:7460"));
    process_expect(&probe, 0);
    assert_contains(process_stdout(&probe), "\"name\":\"Riposte\"");
    process_free(&probe);
    assert_int_equal(process_stop(&server, SIGTERM), 0);
    int named = 0;
    for (const char *at = process_stderr(&server); (at = strstr(at, "RIPOSTE_")); at++) { named++; }
    assert_int_equal(named, 2);
    assert_contains(process_stderr(&server), "unknown variable RIPOSTE_COLOUR");
    assert_contains(process_stderr(&server), "unknown variable RIPOSTE_TAG");
    process_free(&server);
}

TEST(a_bare_probe_follows_bind_and_port) {
    static const char *const BINDS[] = {"RIPOSTE_BIND=127.0.0.2", "RIPOSTE_BIND=::1", "RIPOSTE_BIND= [::1]"};
    for (size_t i = 0; i < COUNT_OF(BINDS); i++) {
        Process server =
            process_start(WORDS("riposte-server", "--port", "0"), WORDS(BINDS[i], "RIPOSTE_NAME=/r/second"));
        Path port = path_format("RIPOSTE_PORT=%u", process_await_listener(&server, "udp"));
        Process probe = {0};
        for (int tries = 0; !probe.out.size; tries++) { /* The socket opens a moment before the server answers. */
            assert_true(tries < 30);
            process_free(&probe);
            probe = process_start(WORDS("riposte-server", "probe"), WORDS(BINDS[i], port.text));
            process_wait(&probe, 60);
            process_stdout(&probe);
        }
        assert_contains(process_stdout(&probe), "/r/second");
        process_free(&probe);
        process_end_well(&server);
    }
}

TEST(every_content_folder_is_read_and_a_broken_map_is_named) {
    Path first = scratch_folder(), second = scratch_folder();
    scratch_file(&first, "levels/one.tmx", "<map");
    scratch_file(&second, "levels/two.tmx", "<map");
    uint16_t port;
    Process server = process_start_server(WORDS("--content", first.text, "--content", second.text), &port);
    assert_int_equal(process_stop(&server, SIGTERM), 0);
    assert_contains(process_stderr(&server), "one.tmx:1");
    assert_contains(process_stderr(&server), "two.tmx:1");
    process_free(&server);
}

TEST(a_hang_up_stops_nothing) {
    Venue *venue = venue_open(NULL, NULL);
    kill(venue->server.pid, SIGHUP);
    assert_false(is_closed(venue_join(venue, "Ada", SKILL_IDLE, "")));
    venue_close(venue);
}

TEST(a_log_that_nobody_reads_stops_neither_the_health_check_nor_the_exit) {
    Path fifo = path_format("%s/log", scratch_folder().text);
    assert_int_equal(mkfifo(fifo.text, 0600), 0);
    int log = open(fifo.text, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    const char *program = PROGRAMS_DIR "/riposte-server";
    while (write(log, ".", 1) == 1) {}

    Process server = process_start(
        WORDS("sh", "-c", "exec \"$0\" 2>\"$1\"", program, fifo.text),
        WORDS("RIPOSTE_BIND=127.0.0.1", "RIPOSTE_PORT=0", "RIPOSTE_HTTP=127.0.0.1:0", "RIPOSTE_COLOUR=red"));
    process_await_server(&server);
    Bytes page = http_fetch(process_await_listener(&server, "tcp"), "GET", "/healthz");
    assert_contains((const char *)page.data, " 200 ");
    free(page.data);
    process_end_well(&server);
    close(log);
}

TEST(a_key_or_database_that_is_emptied_under_a_running_server_makes_no_backup) {
    static const char *const FILES[] = {"server-key.json", "records.sqlite3"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        Venue *venue = venue_open(NULL, NULL);
        Path file = path_format("%s/%s", venue->data.text, FILES[i]);
        assert_int_equal(truncate(file.text, 0), 0);
        assert_contains(venue_admin(venue, EXIT_JOB_FAILED, WORDS("backup")), file.text);
        assert_exits(WORDS(SERVER_ON_LOOPBACK, "--records-dir", venue->data.text, "--key-file",
                           path_format("%s/%s", venue->data.text, FILES[0]).text),
                     EXIT_JOB_FAILED, file.text);
        assert_int_equal(path_status(file.text).size, 0);
        venue_close(venue);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_password_variable_closes_the_server_and_is_never_logged),
        cmocka_unit_test(a_slip_never_leaves_the_server_open),
        cmocka_unit_test(unknown_variables_are_named_and_those_of_kubernetes_docker_and_compose_are_not),
        cmocka_unit_test(a_bare_probe_follows_bind_and_port),
        cmocka_unit_test(every_content_folder_is_read_and_a_broken_map_is_named),
        cmocka_unit_test(a_hang_up_stops_nothing),
        cmocka_unit_test(a_log_that_nobody_reads_stops_neither_the_health_check_nor_the_exit),
        cmocka_unit_test(a_key_or_database_that_is_emptied_under_a_running_server_makes_no_backup),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
