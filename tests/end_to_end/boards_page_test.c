/* The boards and replays that a real server shows on its web port, and all that it must not. */
#include "content/board_hash.h"
#include "core/text.h"
#include "ops/times.h"
#include "platform/clock.h"
#include "protocol/gauntlet_score.h"
#include "sim/gauntlet.h"
#include "support/venue.h"

#include <stdlib.h>
#include <string.h>

#define HOSTILE_NAME "<b>&\"Ada'"
#define HOSTILE_NAME_AS_TEXT "&#60;b&#62;&#38;&#34;Ada&#39;"

static const char *get(Venue *venue, const char *path) { return venue_fetch(venue, venue->port, path); }
static bool shows(Venue *venue, const char *path, const char *text) { return strstr(get(venue, path), text) != NULL; }
static bool is_missing(Venue *venue, const char *path) { return strstr(get(venue, path), "HTTP/1.1 404") != NULL; }

static int count_in(const char *text, const char *part) {
    int count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++) { count++; }
    return count;
}

static Venue *open_venue(const char *const *options, const char *const *environment) {
    Venue *venue = venue_open(options, environment);
    VENUE_UNTIL(venue, shows(venue, "/boards", "200 OK"))
    return venue;
}

/* With a replay file, as another server that shares the records would. */
static void store(const Venue *venue, StoredTime time, int count) {
    Error error;
    Database *database = database_open(path_format("%s/" DATABASE_FILE, venue->data.text).text, &error);
    assert_non_null(database);
    time.replay = (ReplayName){"stored.riposte"};
    time.best.party = 1;
    scratch_file(&venue->data, REPLAY_FOLDER "/stored.riposte", "RIPR");
    for (int index = 0, place; index < count; index++, time.best.entry.millis++) {
        assert_true(times_add(database, &time, &place, &error));
    }
    database_close(database);
}

TEST(a_private_run_is_nowhere_until_its_leader_publishes_it) {
    Venue *venue = open_venue(NULL, NULL);
    Client *leader = venue_join(venue, HOSTILE_NAME, SKILL_EXPERT, "");
    RoomCode code = client_status(leader)->code;
    VENUE_UNTIL(venue, client_may_publish(leader) && shows(venue, "/boards", "Private rooms: 1"))
    assert_false(shows(venue, "/boards", "Ada") || shows(venue, "/boards", "replay="));
    assert_true(is_missing(venue, "/replays/1.riposte"));
    ClientConfig back = {.join = {.mode = JOIN_BY_CODE, .code = code, .token = client_status(leader)->token},
                         .server = {IP_V4_LOOPBACK, venue->port},
                         .catalog = &venue->no_levels};
    Client *replaced = leader; /* As by a page that reloads. */
    venue->guests[0] = leader = client_create(&back, link_create_udp(&(Error){0}), clock_now());
    VENUE_UNTIL(venue, client_may_publish(leader))
    client_destroy(replaced);
    assert_false(client_may_publish(venue_join(venue, "Bo", SKILL_IDLE, code.text)));

    client_publish(leader);
    VENUE_UNTIL(venue, has_heard(leader, "now on the server's web page") && !client_may_publish(leader))
    const char *page = get(venue, "/boards");
    assert_contains(page, HOSTILE_NAME_AS_TEXT);
    assert_contains(page, run_time_format(client_frame(leader)->result.millis).text);
    assert_contains(page, "href=\"/?replay=1\"");
    assert_false(strstr(page, "<b>") || strstr(page, ">Bo<") || strstr(page, code.text));
    assert_contains(get(venue, "/replays/1.riposte"), "\r\n\r\nRIPR");
    venue_close(venue);
}

TEST(an_open_room_shows_with_its_players_and_so_does_a_run_that_was_open_throughout) {
    Venue *venue = open_venue((const char *[]){"--name", "<i>Anvil", "--motd", "<u>Be kind", NULL}, NULL);
    Client *leader = venue_join(venue, HOSTILE_NAME, SKILL_EXPERT, "");
    VENUE_UNTIL(venue, client_may_publish(leader))
    client_set_open(leader, true);
    VENUE_UNTIL(venue, shows(venue, "/boards", HOSTILE_NAME_AS_TEXT))
    const char *page = get(venue, "/boards");
    assert_contains(page, "1 of 4 seats, on normal");
    assert_contains(page, "&#60;i&#62;Anvil");
    assert_contains(page, "&#60;u&#62;Be kind");
    assert_false(strstr(page, "replay=") || strstr(page, client_status(leader)->code.text) || strstr(page, "127.0"));
    assert_false(shows(venue, "/status.json", client_status(leader)->code.text));

    client_start_run(leader);
    VENUE_UNTIL(venue, shows(venue, "/boards", "replay=2"))
    client_set_open(leader, false);
    VENUE_UNTIL(venue, shows(venue, "/boards", "Nobody is in an open room"))
    venue_close(venue);
}

TEST(with_a_password_there_are_times_but_no_names_or_replays_then_or_later) {
    Venue *venue = open_venue(NULL, NULL);
    store(venue, (StoredTime){.best.entry = {61000, {"Ada"}}, .level = {"gone"}, .is_public = true}, 1);
    store(venue,
          (StoredTime){.best.entry = {62000, {"Zed"}}, .level = {"gone"}, .is_public = true, .had_password = true}, 1);
    const char *page = get(venue, "/boards/older");
    assert_true(strstr(page, "Ada") && strstr(page, "1:02.000") && !strstr(page, "Zed") && !strstr(page, "replay=2"));
    assert_contains(get(venue, "/replays/1.riposte"), "RIPR");
    assert_true(is_missing(venue, "/replays/2.riposte"));

    process_end_well(&venue->server);
    venue_reopen(venue, (const char *[]){"--motd", "Members only", NULL}, (const char *[]){"RIPOSTE_PASSWORD=x", NULL});
    VENUE_UNTIL(venue, shows(venue, "/boards/older", "1:01.000"))
    assert_false(shows(venue, "/boards/older", "Ada") || shows(venue, "/boards/older", "replay="));
    assert_false(shows(venue, "/boards", "Members only"));
    assert_true(is_missing(venue, "/replays/1.riposte"));
    venue_close(venue);
}

TEST(times_from_before_there_was_a_page_stay_off_it) {
    Path records = scratch_folder();
    assert_true(file_copy(TESTS_DIR "/server/ops/samples/records-v1.sqlite3",
                          path_format("%s/" DATABASE_FILE, records.text).text, 1 << 20, FILE_SHARED, &(Error){0}));
    scratch_file(&records, REPLAY_FOLDER "/20270102T050000Z-forgemaster-0123abcd.riposte", "RIPR");
    Venue *venue = open_venue((const char *[]){"--records-dir", records.text, NULL}, NULL);
    assert_contains(venue_admin(venue, 0, (const char *[]){"records", NULL}), "Ada");
    assert_false(shows(venue, "/boards", "Ada") || shows(venue, "/boards", "1:07.250"));
    static const char *const PATHS[] = {"/boards/older",
                                        "/replays/1.riposte",
                                        "/replays/20270102T050000Z-forgemaster-0123abcd.riposte",
                                        ("/replays/../" DATABASE_FILE),
                                        "/replays/.riposte",
                                        "/replays/99999999999999999999.riposte",
                                        "/replays",
                                        "/boards/days/-1",
                                        "/boards/x/99999999999999999999"};
    for (size_t index = 0; index < COUNT_OF(PATHS); index++) { assert_true(is_missing(venue, PATHS[index])); }
    venue_close(venue);
}

static int32_t score_of(int32_t fights) { return gauntlet_score_pack((GauntletScore){.fights = fights, .rank = 1}); }

TEST(the_daily_gauntlet_ranks_by_fights_and_a_long_board_comes_in_pages) {
    Venue *venue = open_venue(NULL, NULL);
    Catalog catalog = test_catalog(NULL);
    StoredTime time = {.best.content = board_hash(&catalog, catalog_find(&catalog, GAUNTLET_LEVEL)),
                       .level = {GAUNTLET_LEVEL},
                       .is_public = true};
    /* Tomorrow's too, for a test that runs over midnight. */
    for (int day = -1; day <= 1; day++) {
        time.best.day = gauntlet_day_at(clock_wall_seconds()) + day;
        time.best.entry = (BoardEntry){.millis = 1000, .names = {"Quick"}, .reached = score_of(2)};
        if (day >= 0) { store(venue, time, 1); }
        time.best.entry = (BoardEntry){.millis = 9000, .names = {"Far"}, .reached = score_of(day < 0 ? 3 : 7)};
        store(venue, time, 1);
    }
    const char *today = strstr(get(venue, "/boards"), "Today's Gauntlet");
    assert_true(today && strstr(today, "7 fights, rank 1") && !strstr(today, "3 fights"));
    assert_true(strstr(today, ">Far<") < strstr(today, ">Quick<"));
    assert_contains(get(venue, "/boards/days"), "3 fights");

    time = (StoredTime){.best.content = board_hash(&catalog, catalog_find(&catalog, "cinder")), .is_public = true};
    store(venue, time, 101);
    const char *link = strstr(strstr(get(venue, "/boards"), "Best times"), "/boards/");
    Line path = line_of("%.*s", (int)strcspn(link, "\""), link);
    assert_int_equal(count_in(get(venue, path.text), "<tr"), 100);
    assert_contains(get(venue, line_of("%s/2", path.text).text), "<td class=place>101<td class=time>0:00.100");
    assert_true(is_missing(venue, line_of("%s/3", path.text).text));
    catalog_free(&catalog);
    venue_close(venue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_private_run_is_nowhere_until_its_leader_publishes_it),
        cmocka_unit_test(an_open_room_shows_with_its_players_and_so_does_a_run_that_was_open_throughout),
        cmocka_unit_test(with_a_password_there_are_times_but_no_names_or_replays_then_or_later),
        cmocka_unit_test(times_from_before_there_was_a_page_stay_off_it),
        cmocka_unit_test(the_daily_gauntlet_ranks_by_fights_and_a_long_board_comes_in_pages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
