/* What reaches the disk, and what survives there. */
#include "core/random.h"
#include "ops/run_saver.h"
#include "ops/sanction_store.h"
#include "platform/clock.h"
#include "support/test.h"

#include <glob.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Stands in for the system's. A thousand upgrades would each wait for the disk, and a kill loses nothing without it. */
int fdatasync(int fildes) { return (void)fildes, 0; }

typedef struct {
    int count;
    StoredTime times[5 * BOARD_SIZE];
} Times;

static void collect(void *context, const StoredTime *time) {
    Times *times = context;
    assert_true(times->count < (int)COUNT_OF(times->times));
    times->times[times->count++] = *time;
}

static Database *open_in(const Path *folder) {
    Error error;
    Database *database = database_open(path_format("%s/" DATABASE_FILE, folder->text).text, &error);
    if (!database) { fail_msg("%s", error.text); }
    return database;
}

static Times times_in(const Path *folder) {
    Times times = {0};
    Error error;
    Database *database = open_in(folder);
    assert_true(times_each(database, collect, &times, &error));
    database_close(database);
    return times;
}

static Bytes bytes_of(const char *path) {
    Bytes bytes = {0};
    Error error;
    if (!file_read(path, 1 << 20, &bytes, &error)) { fail_msg("%s", error.text); }
    return bytes;
}

static Path folder_with_sample(void) {
    Path folder = scratch_folder();
    Bytes sample = bytes_of(TESTS_DIR "/server/ops/samples/records-v1.sqlite3");
    Error error;
    assert_true(
        file_write(path_format("%s/" DATABASE_FILE, folder.text).text, sample.data, sample.size, FILE_SHARED, &error));
    free(sample.data);
    return folder;
}

static size_t count_files(const Path *folder, const char *pattern) {
    glob_t found = {0};
    glob(path_format("%s/%s", folder->text, pattern).text, 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void note_host(void *host, const StoredSanction *ban) {
    *(Origin *)host = origin_of(ban->sanction.range.address);
}

TEST(the_first_releases_database_opens) {
    Path folder = folder_with_sample();
    Times times = times_in(&folder);
    assert_int_equal(times.count, 1);
    assert_int_equal(times.times[0].best.entry.millis, 67250);
    assert_string_equal(times.times[0].best.entry.names[1], "Zoë");
    Database *database = open_in(&folder);
    Origin host = {0};
    Error error;
    assert_true(sanction_store_each(database, note_host, &host, &error));
    assert_string_equal(origin_format(host).text, "203.0.113.7");
    database_close(database);
}

static void assert_refused_untouched(const char *path, const char *cause) {
    Bytes before = bytes_of(path);
    Error error;
    assert_null(database_open(path, &error));
    assert_contains(error.text, path);
    assert_contains(error.text, cause);
    Bytes after = bytes_of(path);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.data, before.data, before.size);
    free(before.data);
    free(after.data);
}

TEST(a_newer_foreign_or_damaged_database_is_named_and_left_alone) {
    Path folder = folder_with_sample();
    Path path = path_format("%s/" DATABASE_FILE, folder.text);
    sqlite3 *sqlite;
    sqlite3_open(path.text, &sqlite);
    sqlite3_exec(sqlite, "PRAGMA user_version = 3", NULL, NULL, NULL);
    assert_refused_untouched(path.text, "has version 3");
    sqlite3_exec(sqlite, "PRAGMA application_id = 7", NULL, NULL, NULL);
    assert_refused_untouched(path.text, "not a Riposte database");
    sqlite3_close(sqlite);
    assert_refused_untouched(scratch_file(&folder, "notes", "These are somebody's notes.").text, "not a database");
}

static _Noreturn void save_for_ever(const Path *folder, int32_t millis, int announcements) {
    Error error;
    Database *database = database_open(path_format("%s/" DATABASE_FILE, folder->text).text, &error);
    while (database &&
           times_add(database, &(StoredTime){.best = {.party = 1, .entry = {--millis}}, .identities = {{"ada"}}},
                     &(int){0}, &error) &&
           write(announcements, &millis, sizeof millis) > 0) {}
    _exit(EXIT_JOB_FAILED);
}

TEST(a_kill_at_any_moment_loses_no_time_that_was_saved) {
    Path folder = scratch_folder();
    int32_t announced = 1000000;
    for (int round = 0; round < 20; round++) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        pid_t child = fork();
        if (child == 0) { save_for_ever(&folder, announced - 1, ends[1]); }
        close(ends[1]);
        assert_int_equal(read(ends[0], &announced, sizeof announced), sizeof announced);
        clock_sleep_until(clock_now() + round * 370);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        while (read(ends[0], &announced, sizeof announced) > 0) {}
        close(ends[0]);
        Times times = times_in(&folder);
        assert_int_equal(times.count, 1);
        assert_in_range(times.times[0].best.entry.millis, announced - 1, announced);
    }
}

enum { RIVALS = 4, TIMES_EACH = 12 };

static _Noreturn void save_rival_times(const Path *folder, int rival) {
    Error error;
    Database *database = database_open(path_format("%s/" DATABASE_FILE, folder->text).text, &error);
    bool sound = database != NULL;
    for (int left = TIMES_EACH - 1; sound && left >= 0; left--) {
        StoredTime time = {.best = {.party = 1, .entry = {left * RIVALS + rival}}};
        sound = times_add(database, &time, &(int){0}, &error);
    }
    _exit(sound ? EXIT_SUCCESS : EXIT_JOB_FAILED);
}

TEST(servers_that_make_and_fill_one_database_at_once_keep_the_best_of_all) {
    Path folder = scratch_folder();
    for (int rival = 0; rival < RIVALS; rival++) {
        if (fork() == 0) { save_rival_times(&folder, rival); }
    }
    for (int status; wait(&status) > 0;) { assert_int_equal(status, 0); }
    Times times = times_in(&folder);
    assert_int_equal(times.count, RIVALS * TIMES_EACH);
    for (int index = 0; index < times.count; index++) { assert_int_equal(times.times[index].best.entry.millis, index); }
}

enum { HOSTS = 3 };

TEST(whoever_bans_and_unbans_in_whatever_order_each_server_comes_to_the_stored_bans) {
    Path folder = scratch_folder();
    Database *databases[] = {open_in(&folder), open_in(&folder)};
    bool banned[HOSTS] = {0};
    Random random = random_stream(1, 0);
    Error error;
    for (int step = 0; step < 300; step++) {
        uint32_t server = random_below(&random, 2), action = random_below(&random, 3);
        uint8_t host = (uint8_t)random_below(&random, HOSTS);
        StoredSanction ban = {.sanction.range = {IP_V4(203, 0, 113, host), 128}};
        if (action < 2) {
            banned[host] = action == 0;
            assert_true(action == 0 ? sanction_store_add(databases[server], &ban, &error)
                                    : sanction_store_remove(databases[server], &ban.sanction, &error));
            continue;
        }
        Sanctions loaded = {0};
        assert_true(sanction_store_load(databases[server], &loaded, &error));
        Standing standing =
            sanctions_judge(&loaded, (Identity){0}, origin_of(ban.sanction.range.address), "", clock_now());
        assert_int_equal(standing.ban != NULL, banned[host]);
        sanctions_free(&loaded);
    }
    database_close(databases[0]);
    database_close(databases[1]);
}

enum { REPLAY_SIZE = 20000 };

/* Twelve runs that count, each slower than the last, of which the last two repeat a team; and one given up. */
static Path keep_runs(RecordMode mode) {
    Path folder = scratch_folder();
    Error error;
    RunSaver saver = {0};
    Worker *worker = worker_create(&error);
    assert_true(run_saver_open(&saver, worker, folder.text, folder.text, mode, &error));
    worker_start(worker);
    RunSink sink = run_saver_sink(&saver);
    for (int index = 0; index < 13; index++) {
        bool wants_replay = false;
        void *run = sink.begin(sink.context, &wants_replay);
        for (int at = 0; wants_replay && at < REPLAY_SIZE; at += 5) { sink.write(run, (const uint8_t *)"abcde", 5); }
        sink.end(run, &(RunRecord){.level = {"drill"},
                                   .won = index < 12,
                                   .counts = index < 12,
                                   .millis = 1000 + index,
                                   .party = 1,
                                   .identities = {{{(char)('a' + index % BOARD_SIZE)}}},
                                   .names = {"'); DROP TABLE times; --"}});
    }
    worker_finish(worker);
    run_saver_close(&saver);
    worker_destroy(worker);
    assert_int_equal(times_in(&folder).count, BOARD_SIZE);
    assert_int_equal(count_files(&folder, "replays/.draft*"), 0);
    return folder;
}

TEST(each_mode_keeps_the_best_times_and_its_own_choice_of_replays) {
    Path off = keep_runs(RECORD_OFF);
    Path all = keep_runs(RECORD_ALL);
    Path best = keep_runs(RECORD_BEST);
    assert_int_equal(count_files(&off, "replays/*"), 0);
    assert_int_equal(count_files(&all, "replays/*"), 13);
    assert_int_equal(count_files(&best, "replays/*"), BOARD_SIZE);
    StoredTime first = times_in(&best).times[0];
    assert_string_equal(first.best.entry.names[0], "'); DROP TABLE times; --");
    Bytes replay = bytes_of(path_format("%s/replays/%s", best.text, first.replay.text).text);
    assert_int_equal(replay.size, REPLAY_SIZE);
    for (size_t at = 0; at < replay.size; at++) { assert_int_equal(replay.data[at], 'a' + at % 5); }
    free(replay.data);
}

TEST(a_replay_that_grows_too_long_keeps_its_beginning) {
    static const uint8_t MEBIBYTE[1 << 20];
    Path folder = scratch_folder();
    RunSaver saver = {0};
    Worker *worker = worker_create(&(Error){0});
    assert_true(run_saver_open(&saver, worker, folder.text, folder.text, RECORD_BEST, &(Error){0}));
    RunSink sink = run_saver_sink(&saver);
    void *run = sink.begin(sink.context, &(bool){false});
    for (int count = 0; count < 20; count++) { sink.write(run, MEBIBYTE, sizeof MEBIBYTE); }
    sink.end(run, &(RunRecord){.level = {"drill"}, .won = true, .counts = true, .party = 1});
    worker_start(worker);
    worker_finish(worker);
    run_saver_close(&saver);
    worker_destroy(worker);
    struct stat status;
    assert_int_equal(
        stat(path_format("%s/replays/%s", folder.text, times_in(&folder).times[0].replay.text).text, &status), 0);
    assert_in_range(status.st_size, 15 << 20, 16 << 20);
}

TEST(a_full_folder_loses_its_oldest_replays_and_a_best_times_last) {
    Path folder = folder_with_sample();
    Path text = path_format("%01000d", 0);
    Path best = scratch_file(&folder, "replays/20270102T050000Z-forgemaster-0123abcd.riposte", text.text);
    Path older = scratch_file(&folder, "replays/20280101T000000Z-cinder-00000001.riposte", text.text);
    Path newer = scratch_file(&folder, "replays/20290101T000000Z-cinder-00000002.riposte", text.text);
    Path notes = scratch_file(&folder, "replays/0-notes.txt", text.text);
    Path players = scratch_file(&folder, "replays/20200101T000000Z-00-cinder.riposte", text.text);
    Path draft = scratch_file(&folder, "replays/.draft-3", text.text);
    Database *database = open_in(&folder);
    ReplayArchive archive;
    Error error;
    assert_true(replay_archive_open(&archive, path_parent(best.text).text, path_parent(best.text).text, 2500, &error));
    replay_archive_trim(&archive, database);
    assert_true(path_exists(best.text) && !path_exists(older.text) && path_exists(newer.text) &&
                !path_exists(draft.text));
    archive.size_max = 500;
    replay_archive_trim(&archive, database);
    assert_true(!path_exists(best.text) && !path_exists(newer.text) && path_exists(notes.text) &&
                path_exists(players.text));
    database_close(database);
}

TEST(servers_that_share_a_folder_spare_each_others_drafts_and_keep_it_within_its_size) {
    static const uint8_t REPLAY[1000];
    Path folder = scratch_folder();
    Database *database = open_in(&folder);
    ReplayArchive archives[2];
    Error error;
    for (int round = 0; round < 8; round++) {
        for (ReplayArchive *archive = archives; archive < archives + 2; archive++) {
            assert_true(round > 0 || replay_archive_open(archive, folder.text, scratch_folder().text, 5500, &error));
            assert_true(replay_archive_add_to_draft(archive, 0, true, REPLAY, sizeof REPLAY, &error));
        }
        for (ReplayArchive *archive = archives; archive < archives + 2; archive++) {
            ReplayName name;
            assert_true(replay_archive_keep_draft(archive, 0, "drill", &name, &error) && name.text[0]);
            replay_archive_trim(archive, database);
            assert_int_equal(count_files(&archive->drafts, ".draft*"), 0);
        }
        assert_int_equal(count_files(&folder, "*.riposte"), MIN(2 * round + 2, 5));
    }
    database_close(database);
}

static void write_database(const Path *path, const uint8_t *bytes, size_t size) {
    file_remove(path->text);
    assert_true(file_append(path->text, bytes, size, &(Error){0}));
}

TEST(a_database_that_is_emptied_or_cut_anywhere_is_refused_and_left_alone) {
    Path path = path_format("%s/" DATABASE_FILE, folder_with_sample().text);
    Bytes whole = bytes_of(path.text);
    for (size_t size = 0; size < whole.size; size += size % 512 ? 511 : 1) {
        write_database(&path, whole.data, size);
        assert_refused_untouched(path.text, "");
    }
    write_database(&path, whole.data, whole.size - 1);
    assert_refused_untouched(path.text, "cut short");
    free(whole.data);
}

static void describe_ban(void *text, const StoredSanction *ban) {
    *(Path *)text = path_format("%s %s", ban->sanction.name, ban->made_at);
}

TEST(a_partly_zeroed_database_is_refused_unless_nothing_was_lost) {
    Path folder = folder_with_sample();
    Path path = path_format("%s/" DATABASE_FILE, folder.text);
    Bytes whole = bytes_of(path.text); /* Before it is upgraded. */
    Times times = times_in(&folder);
    Path ban = {0};
    Database *database = open_in(&folder);
    assert_true(sanction_store_each(database, describe_ban, &ban, &(Error){0}));
    database_close(database);
    int refusals = 0;
    for (size_t span = 32; span <= 4096; span *= 2) {
        for (size_t at = 0; at + span <= whole.size; at += span) {
            uint8_t *damaged = memcpy(allocate(whole.size, 1), whole.data, whole.size);
            memset(damaged + at, 0, span);
            write_database(&path, damaged, whole.size);
            free(damaged);
            database = database_open(path.text, &(Error){0});
            if (!database) {
                assert_refused_untouched(path.text, "");
                refusals++;
                continue;
            }
            Times times_now = {0};
            Path ban_now = {0};
            assert_true(times_each(database, collect, &times_now, &(Error){0}));
            assert_true(sanction_store_each(database, describe_ban, &ban_now, &(Error){0}));
            database_close(database);
            assert_int_equal(times_now.count, 1);
            assert_memory_equal(&times_now.times[0].best, &times.times[0].best, sizeof(BestTime));
            assert_string_equal(ban_now.text, ban.text);
        }
    }
    assert_true(refusals > 0);
    free(whole.data);
}

TEST(a_journal_beside_an_empty_or_missing_database_is_kept) {
    static const char *const JOURNALS[] = {DATABASE_FILE "-wal", DATABASE_FILE "-journal"};
    for (size_t i = 0; i < COUNT_OF(JOURNALS); i++) {
        Path folder = scratch_folder();
        Path journal = scratch_file(&folder, JOURNALS[i], "the last changes");
        Path path = scratch_file(&folder, DATABASE_FILE, "");
        assert_refused_untouched(path.text, "empty");
        file_remove(path.text);
        Error error;
        assert_null(database_open(path.text, &error));
        assert_contains(error.text, journal.text);
        assert_true(path_exists(journal.text) && !path_exists(path.text));
    }
}

TEST(after_the_clock_is_set_back_the_newest_replays_stay) {
    static const uint8_t REPLAY[1000];
    Path folder = scratch_folder();
    Path text = path_format("%01000d", 0);
    scratch_file(&folder, "20990101T000000Z-cinder-00000001.riposte", text.text);
    scratch_file(&folder, "20990102T000000Z_s9-cinder-00000002.riposte", text.text);
    Path last = scratch_file(&folder, "20990103T000000Z_s10-cinder-00000003.riposte", text.text);
    Database *database = open_in(&folder);
    for (int restart = 0; restart < 5; restart++) {
        ReplayArchive archive;
        ReplayName name;
        Error error;
        assert_true(replay_archive_open(&archive, folder.text, folder.text, 2500, &error));
        assert_true(replay_archive_add_to_draft(&archive, 0, true, REPLAY, sizeof REPLAY, &error));
        assert_true(replay_archive_keep_draft(&archive, 0, "drill", &name, &error));
        replay_archive_trim(&archive, database);
        Path newest = path_format("%s/%s", folder.text, name.text);
        assert_true(path_exists(last.text) && path_exists(newest.text));
        assert_int_equal(count_files(&folder, "*.riposte"), 2);
        last = newest;
    }
    database_close(database);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_releases_database_opens),
        cmocka_unit_test(a_newer_foreign_or_damaged_database_is_named_and_left_alone),
        cmocka_unit_test(a_kill_at_any_moment_loses_no_time_that_was_saved),
        cmocka_unit_test(servers_that_make_and_fill_one_database_at_once_keep_the_best_of_all),
        cmocka_unit_test(whoever_bans_and_unbans_in_whatever_order_each_server_comes_to_the_stored_bans),
        cmocka_unit_test(each_mode_keeps_the_best_times_and_its_own_choice_of_replays),
        cmocka_unit_test(a_replay_that_grows_too_long_keeps_its_beginning),
        cmocka_unit_test(a_full_folder_loses_its_oldest_replays_and_a_best_times_last),
        cmocka_unit_test(servers_that_share_a_folder_spare_each_others_drafts_and_keep_it_within_its_size),
        cmocka_unit_test(a_database_that_is_emptied_or_cut_anywhere_is_refused_and_left_alone),
        cmocka_unit_test(a_partly_zeroed_database_is_refused_unless_nothing_was_lost),
        cmocka_unit_test(a_journal_beside_an_empty_or_missing_database_is_kept),
        cmocka_unit_test(after_the_clock_is_set_back_the_newest_replays_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
