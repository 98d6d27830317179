/* Which times a board keeps, and in which order. */
#include "core/random.h"
#include "ops/sql.h"
#include "ops/times.h"
#include "support/test.h"

#include <sys/stat.h>

enum { TEAMS = 14, STEPS = 500 };

typedef struct {
    int count;
    StoredTime items[STEPS];
} Listed;

static void collect(void *context, const StoredTime *time) {
    Listed *listed = context;
    listed->items[listed->count++] = *time;
}

static Database *open_database(void) {
    Database *database = database_open(path_format("%s/" DATABASE_FILE, scratch_folder().text).text, &(Error){0});
    assert_true(sql_execute(database, "PRAGMA synchronous = OFF", &(Error){0}));
    return database;
}

/* The team's two players sit either way round, under any names. */
static StoredTime draw_time(Random *random, int *team) {
    *team = (int)random_below(random, TEAMS);
    StoredTime time = {
        .best = {.party = 2,
                 .entry = {.millis = (int32_t)random_below(random, 60), .reached = (int32_t)random_below(random, 3)}},
        .is_public = random_chance(random, 0.3F)};
    uint32_t seat = random_below(random, 2);
    time.identities[seat] = (Identity){"shared"};
    time.identities[!seat] = (Identity){{(char)('A' + *team)}};
    time.best.entry.names[0][0] = (char)('a' + random_below(random, 26));
    return time;
}

static bool beats(const StoredTime *a, const StoredTime *b) {
    const BoardEntry *x = &a->best.entry, *y = &b->best.entry;
    return !b->id || (x->reached != y->reached ? x->reached > y->reached
                      : x->millis != y->millis ? x->millis < y->millis
                                               : a->id < b->id);
}

/* Returns the place of `id`, or 0. */
static int assert_lists(Database *database, TimesListed which, const StoredTime expected[TEAMS], int64_t id) {
    static Listed listed;
    listed.count = 0;
    for (int first = 0; first < TEAMS; first += 5) {
        assert_true(
            times_each_on_board(database, which, &(BestTime){.party = 2}, first, 5, collect, &listed, &(Error){0}));
    }
    int count = 0, place_of_id = 0;
    for (const StoredTime *time = expected; time < expected + TEAMS; time++) {
        if (!time->id) { continue; }
        int place = 0;
        for (const StoredTime *other = expected; other < expected + TEAMS; other++) {
            place += other->id && beats(other, time);
        }
        assert_int_equal(listed.items[place].id, time->id);
        if (time->id == id) { place_of_id = place + 1; }
        count++;
    }
    assert_int_equal(listed.count, count);
    return place_of_id;
}

TEST(a_board_keeps_each_teams_best_and_its_best_public_time) {
    Database *database = open_database();
    static StoredTime best[TEAMS], public[TEAMS];
    Random random = random_stream(1, 0);
    Error error;
    for (int step = 0; step < STEPS; step++) {
        int team, place = 0;
        StoredTime time = draw_time(&random, &team);
        uint32_t action = best[team].id ? random_below(&random, 8) : 7;
        if (action == 0) {
            assert_true(times_publish(database, best[team].id, &public[team], &error));
        } else if (action == 1) {
            assert_true(times_remove(database, best[team].id, &time, &error));
            best[team] = public[team] = public[team].id == time.id ? (StoredTime){0} : public[team];
        } else {
            assert_true(times_add(database, &time, &place, &error));
            StoredTime newest = time;
            newest.id = INT64_MAX;
            if (beats(&newest, &best[team])) { best[team] = time; }
            if (time.is_public && beats(&newest, &public[team])) { public[team] = time; }
        }
        assert_int_equal(assert_lists(database, TIMES_BEST, best, time.id), place);
        assert_lists(database, TIMES_PUBLIC, public, 0);
    }
    static Listed removed, left;
    assert_true(times_remove_player(database, (Identity){"shared"}, collect, &removed, &error));
    assert_true(times_each(database, collect, &left, &error));
    assert_in_range(removed.count, 1, 2 * TEAMS);
    assert_int_equal(left.count, 0);
    database_close(database);
}

TEST(only_a_time_with_no_identities_is_removed_by_a_name) {
    Database *database = open_database();
    Error error;
    static Listed removed, left;
    StoredTime newer = {.best = {.party = 1, .entry.names = {"Zoë"}}, .identities = {{"zoe"}}};
    assert_true(times_add(database, &newer, &(int){0}, &error));
    assert_true(sql_execute(database,
                            "INSERT INTO times (content, difficulty, party, millis, level, replay, name1)"
                            " SELECT content, difficulty, party, millis, level, replay, name1 FROM times",
                            &error));
    assert_true(times_remove_name(database, "Zoë", collect, &removed, &error));
    assert_true(times_each(database, collect, &left, &error));
    assert_true(removed.count == 1 && left.count == 1 && left.items[0].id == newer.id);
    database_close(database);
}

TEST(other_users_cannot_read_the_visitors_addresses_even_in_an_older_file) {
    Path path = path_format("%s/" DATABASE_FILE, scratch_folder().text);
    for (int round = 0; round < 2; round++) {
        database_close(database_open(path.text, &(Error){0}));
        struct stat status;
        assert_int_equal(stat(path.text, &status), 0);
        assert_int_equal(status.st_mode & 0777, 0600);
        assert_int_equal(chmod(path.text, 0644), 0);
    }
}

static void count_board(void *count, const StoredBoard *board) { *(int *)count += board->count == 1; }

TEST(each_day_has_a_board_and_no_id_is_used_again) {
    Database *database = open_database();
    StoredTime time = {.best.party = 1, .identities = {{"ada"}}};
    int place, boards = 0;
    for (time.best.day = 0; time.best.day < 3; time.best.day++) {
        assert_true(times_add(database, &time, &place, &(Error){0}));
        assert_int_equal(place, 1);
    }
    assert_true(times_each_board(database, TIMES_BEST, count_board, &boards, &(Error){0}));
    assert_int_equal(boards, 3);
    StoredTime removed;
    assert_true(times_remove(database, time.id, &removed, &(Error){0}) &&
                times_add(database, &time, &place, &(Error){0}));
    assert_true(time.id > removed.id);
    database_close(database);
}

TEST(only_the_first_ten_need_their_replays) {
    Database *database = open_database();
    for (int index = 0; index < BOARD_SIZE + 2; index++) {
        StoredTime time = {.best = {.party = 1, .entry.millis = index},
                           .replay = {{(char)('a' + index)}},
                           .is_public = index == BOARD_SIZE + 1};
        assert_true(times_add(database, &time, &(int){0}, &(Error){0}));
        assert_int_equal(times_need_replay(database, time.replay.text), index != BOARD_SIZE);
    }
    database_close(database);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_keeps_each_teams_best_and_its_best_public_time),
        cmocka_unit_test(only_a_time_with_no_identities_is_removed_by_a_name),
        cmocka_unit_test(other_users_cannot_read_the_visitors_addresses_even_in_an_older_file),
        cmocka_unit_test(each_day_has_a_board_and_no_id_is_used_again),
        cmocka_unit_test(only_the_first_ten_need_their_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
