/* A running riposte-server as its host steers it, kills it and fills its disk. */
#include "ops/key_file.h"
#include "platform/clock.h"
#include "replay/replay.h"
#include "support/link_pair.h"
#include "support/venue.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Board board_seen_by(Venue *venue, Client *client) {
    uint64_t before = client_talk(client)->board_count;
    client_ask_for_board(client, (BoardChoice){{"drill"}, DIFFICULTY_NORMAL, 1});
    VENUE_UNTIL(venue, client_talk(client)->board_count > before)
    return client_talk(client)->board;
}

static void assert_first_replay_is_in(Venue *venue, const Path *folder) {
    const char *replay = strstr(venue_admin(venue, 0, WORDS("records")), "\"replay\":\"");
    assert_non_null(replay);
    replay += strlen("\"replay\":\"");
    Path path = path_format("%s/replays/%.*s", folder->text, (int)strcspn(replay, "\""), replay);
    Bytes bytes;
    assert_true(file_read(path.text, 1 << 20, &bytes, &(Error){0}));
    assert_memory_equal(bytes.data, REPLAY_MAGIC, strlen(REPLAY_MAGIC));
    free(bytes.data);
}

static PublicKey key_in(const Path *folder) {
    ServerKey key;
    assert_true(key_file_read(path_format("%s/server-key.json", folder->text).text, &key, &(Error){0}));
    return key.public_key;
}

/* No file of the server's can then grow past that size, as on a full disk. */
static void limit_files(const Venue *venue, const char *size) {
    Process tool;
    assert_int_equal(process_run(&tool, WORDS("prlimit", "--pid", path_format("%d", venue->server.pid).text,
                                              path_format("--fsize=%s:", size).text)),
                     0);
    process_free(&tool);
}

TEST(a_full_disk_costs_only_the_time_and_a_saved_time_outlasts_a_kill_and_a_restore) {
    Venue *venue = venue_open(NULL, NULL);
    limit_files(venue, "4096");
    Client *ada = venue_join(venue, "Ada", SKILL_EXPERT, "");
    VENUE_UNTIL(venue, has_heard(ada, "could not save"))
    process_await(&venue->server, "error: cannot save a best time: ");
    assert_int_equal(board_seen_by(venue, ada).count, 0);

    limit_files(venue, "unlimited");
    client_start_run(ada);
    VENUE_UNTIL(venue, has_heard(ada, "is number 1 on this server"))
    process_stop(&venue->server, SIGKILL);
    venue_reopen(venue, NULL, NULL);
    assert_contains(venue_admin(venue, 0, WORDS("records")), "\"names\":[\"Ada\"]");

    Path backup = path_format("%s/backup", scratch_folder().text);
    PublicKey key = key_in(&venue->data);
    venue_admin(venue, 0, WORDS("backup", backup.text));
    assert_contains(venue_admin(venue, EXIT_JOB_FAILED, WORDS("backup", backup.text)), "exists");
    assert_int_equal(process_stop(&venue->server, SIGTERM), 0);
    venue->data = backup;
    venue_reopen(venue, NULL, NULL);
    PublicKey restored = key_in(&backup);
    assert_memory_equal(&restored, &key, sizeof key);
    Board board = board_seen_by(venue, venue_join(venue, "Bo", SKILL_IDLE, ""));
    assert_int_equal(board.count, 1);
    assert_string_equal(board.entries[0].names[0], "Ada");
    assert_first_replay_is_in(venue, &backup);
    venue_close(venue);
}

TEST(servers_with_one_records_folder_share_times_and_bans_which_outlast_their_data_folders) {
    Path records = path_format("%s/records", scratch_folder().text);
    const char *const *options = WORDS("--records-dir", records.text);
    Venue *first = venue_open(options, NULL);
    Venue *second = venue_open(options, NULL);
    Client *ada = venue_join(first, "Ada", SKILL_EXPERT, "");
    VENUE_UNTIL(first, has_heard(ada, "is number 1 on this server"))
    Client *bo = venue_join(second, "Bo", SKILL_IDLE, "");
    VENUE_UNTIL(second, board_seen_by(second, bo).count == 1)

    venue_admin(first, 0, WORDS("ban", "127.0.0.1"));
    VENUE_UNTIL(second, is_closed(bo))
    assert_int_equal(client_status(bo)->reason, DISCONNECT_BANNED);
    process_stop(&first->server, SIGKILL);
    first->data = scratch_folder();
    venue_reopen(first, options, NULL);
    assert_int_equal(client_status(venue_join(first, "Ada", SKILL_IDLE, ""))->reason, DISCONNECT_BANNED);
    assert_first_replay_is_in(first, &records);

    venue_admin(first, 0, WORDS("unban", "127.0.0.1"));
    Client *cy = venue_join(first, "Cy", SKILL_IDLE, "");
    assert_int_equal(board_seen_by(first, cy).count, 1);
    assert_contains(venue_admin(second, 0, WORDS("backup")), records.text);
    venue_close(first);
    venue_close(second);
}

TEST(a_stalled_disk_stops_neither_play_nor_the_health_check) {
    Venue *venue = venue_open(NULL, NULL);
    Path draft = path_format("%s/replays/.draft-0", venue->data.text);
    assert_int_equal(mkfifo(draft.text, 0600), 0); /* Opening it waits for a reader. */
    Client *ada = venue_join(venue, "Ada", SKILL_EXPERT, "");
    VENUE_UNTIL(venue, strstr(venue_fetch(venue, venue->http_port, "/metrics"), "runs_total{result=\"won\"} 1"))
    assert_false(is_closed(venue_join(venue, "Bo", SKILL_IDLE, "")));
    assert_contains(venue_fetch(venue, venue->http_port, "/healthz"), " 200 ");
    assert_false(has_heard(ada, "Best time saved"));

    int reader = open(draft.text, O_RDWR | O_CLOEXEC);
    VENUE_UNTIL(venue, has_heard(ada, "Best time saved"))
    close(reader);
    venue_close(venue);
}

TEST(the_host_lists_tells_kicks_and_bans_and_a_ban_outlasts_a_kill) {
    Venue *venue = venue_open(NULL, NULL);
    Client *ada = venue_join(venue, "Ada \"\033[2J", SKILL_IDLE, "");
    Client *bo = venue_join(venue, "Bo Peep", SKILL_IDLE, client_status(ada)->code.text);
    assert_contains(venue_admin(venue, 0, WORDS("rooms")), "\"state\":\"fighting\",\"open\":false,\"players\":2");
    assert_contains(venue_admin(venue, 0, WORDS("players")),
                    "/0\",\"name\":\"Ada \\\"?[2J\",\"address\":\"127.0.0.1\"");
    venue_admin(venue, 0, WORDS("say", "back", "in %s"));
    VENUE_UNTIL(venue, has_heard(bo, "back in %s"))
    assert_contains(venue_admin(venue, EXIT_JOB_FAILED, WORDS("kick", "Cy")), "0 players go by 'Cy'");
    assert_contains(venue_admin(venue, EXIT_WRONG_USAGE, WORDS("kick")), "kick PLAYER");
    venue_admin(venue, 0, WORDS("kick", "Bo Peep"));
    venue_admin(venue, 0, WORDS("ban", path_format("%s/0", client_status(ada)->code.text).text));
    VENUE_UNTIL(venue, is_closed(ada) && is_closed(bo))
    assert_int_equal(client_status(bo)->reason, DISCONNECT_KICKED);
    assert_int_equal(client_status(ada)->reason, DISCONNECT_BANNED);

    process_stop(&venue->server, SIGKILL);
    assert_contains(venue_admin(venue, EXIT_JOB_FAILED, WORDS("rooms")), "Cannot reach a server");
    venue_reopen(venue, NULL, NULL);
    assert_int_equal(client_status(venue_join(venue, "Ada \"\033[2J", SKILL_IDLE, ""))->reason, DISCONNECT_BANNED);
    venue_admin(venue, 0, WORDS("unban", "127.0.0.1"));
    assert_string_equal(venue_admin(venue, 0, WORDS("bans")), "");
    assert_false(is_closed(venue_join(venue, "Ada", SKILL_IDLE, "")));
    venue_admin(venue, 0, WORDS("drain", "1"));
    VENUE_UNTIL(venue, process_has_ended(&venue->server))
    assert_true(has_heard(venue->guests[1], "will shut down"));
    assert_int_equal(process_wait(&venue->server, 1), 0);
    venue_close(venue);
}

TEST(a_signal_starts_the_drain_and_a_second_ends_it) {
    Venue *venue = venue_open(WORDS("--drain-seconds", "600"), NULL);
    Client *ada = venue_join(venue, "Ada", SKILL_IDLE, "");
    kill(venue->server.pid, SIGTERM);
    VENUE_UNTIL(venue, has_heard(ada, "in 600 s at the latest"))
    assert_int_equal(client_status(venue_join(venue, "Bo", SKILL_IDLE, ""))->reason, DISCONNECT_SERVER_STOPPING);
    assert_false(is_closed(ada));
    kill(venue->server.pid, SIGTERM);
    VENUE_UNTIL(venue, is_closed(ada))
    assert_int_equal(client_status(ada)->reason, DISCONNECT_SERVER_STOPPING);
    assert_int_equal(process_wait(&venue->server, 30), 0);
    venue_close(venue);
}

static void pump(FaultProxy *proxy, LinkEnd *client) {
    fault_proxy_pump(proxy, clock_now());
    link_end_poll(client, clock_now());
    fault_proxy_pump(proxy, clock_now());
}

TEST(a_lost_goodbye_is_repeated) {
    Venue *venue = venue_open(NULL, NULL);
    Error error;
    FaultProxy *proxy = fault_proxy_create((Address){IP_V4_LOOPBACK, venue->port}, (Faults){0}, 1, &error);
    static LinkEnd client;
    client.link = link_create_udp(&error);
    link_dial(client.link, fault_proxy_address(proxy), clock_now());
    VENUE_UNTIL(venue, (pump(proxy, &client),
                        strstr(venue_fetch(venue, venue->http_port, "/metrics"), "\nriposte_connections 1")))
    fault_proxy_set_faults(proxy, (Faults){.loss = 1});
    kill(venue->server.pid, SIGTERM);
    VENUE_UNTIL(venue, strstr(venue_fetch(venue, venue->http_port, "/metrics"), "\nriposte_connections 0"))
    pump(proxy, &client);
    assert_int_equal(client.closed, 0);
    fault_proxy_set_faults(proxy, (Faults){0});
    VENUE_UNTIL(venue, (pump(proxy, &client), client.closed))
    assert_int_equal(client.closing.reason, DISCONNECT_SERVER_STOPPING);
    assert_int_equal(process_wait(&venue->server, 30), 0);
    link_destroy(client.link);
    fault_proxy_destroy(proxy);
    venue_close(venue);
}

static void assert_cannot_start(const char *option, const char *value, int status, const char *cause) {
    Process second;
    assert_int_equal(process_run(&second, WORDS("riposte-server", "--bind", "127.0.0.1", "--port", "0", option, value)),
                     status);
    assert_contains(process_stderr(&second), cause);
    process_free(&second);
}

TEST(a_busy_http_port_or_data_folder_is_named) {
    Venue *venue = venue_open(NULL, NULL);
    assert_cannot_start("--http", path_format("127.0.0.1:%u", venue->http_port).text, EXIT_JOB_FAILED, "in use");
    assert_cannot_start("--data-dir", venue->data.text, EXIT_JOB_FAILED, "another server");
    assert_cannot_start("--records-dir", "/dev/null", EXIT_JOB_FAILED, "records folder");
    assert_cannot_start("--http", "on", EXIT_WRONG_USAGE, "--http takes");
    venue_admin(venue, 0, WORDS("rooms"));
    venue_close(venue);
}

TEST(a_ban_in_the_first_releases_database_still_holds) {
    Path records = scratch_folder();
    Path path = path_format("%s/records.sqlite3", records.text);
    assert_true(
        file_copy(TESTS_DIR "/server/ops/samples/records-v1.sqlite3", path.text, 1 << 20, FILE_SHARED, &(Error){0}));
    sqlite3 *sqlite;
    sqlite3_open(path.text, &sqlite);
    assert_int_equal(sqlite3_exec(sqlite, "UPDATE bans SET address = '127.0.0.1'", NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(sqlite);
    Venue *venue = venue_open(WORDS("--records-dir", records.text), NULL);
    assert_int_equal(client_status(venue_join(venue, "Ada", SKILL_IDLE, ""))->reason, DISCONNECT_BANNED);
    venue_close(venue);
}

TEST(a_ban_keeps_out_a_caller_over_ipv6) {
    Venue *venue = allocate(1, sizeof *venue);
    venue->data = scratch_folder();
    venue->server =
        process_start(WORDS("riposte-server", "--bind", "::1", "--port", "0", "--data-dir", venue->data.text), NULL);
    Path address = path_format("[::1]:%u", process_await_listener(&venue->server, "udp"));
    VENUE_UNTIL(venue, path_exists(path_format("%s/admin.sock", venue->data.text).text))
    assert_contains(venue_admin(venue, 0, WORDS("ban", "::1")), "\"::1\"");
    Process bot;
    assert_int_equal(process_run(&bot, WORDS("riposte-bot", "join", address.text, "--bots", "1")), EXIT_JOB_FAILED);
    assert_contains(path_format("%s%s", process_stdout(&bot), process_stderr(&bot)).text, "banned");
    process_free(&bot);
    venue_close(venue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_costs_only_the_time_and_a_saved_time_outlasts_a_kill_and_a_restore),
        cmocka_unit_test(servers_with_one_records_folder_share_times_and_bans_which_outlast_their_data_folders),
        cmocka_unit_test(a_stalled_disk_stops_neither_play_nor_the_health_check),
        cmocka_unit_test(the_host_lists_tells_kicks_and_bans_and_a_ban_outlasts_a_kill),
        cmocka_unit_test(a_signal_starts_the_drain_and_a_second_ends_it),
        cmocka_unit_test(a_lost_goodbye_is_repeated),
        cmocka_unit_test(a_busy_http_port_or_data_folder_is_named),
        cmocka_unit_test(a_ban_in_the_first_releases_database_still_holds),
        cmocka_unit_test(a_ban_keeps_out_a_caller_over_ipv6),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
