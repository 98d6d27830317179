/* A damaged replay is told from one that was cut short, and never passes `verify`. */
#include "qa/verify.h"
#include "support/test.h"
#include "sync/playback.h"

#include <stdlib.h>
#include <string.h>

enum { SECTOR = 512, ENTRIES_MAX = 2000 };

static struct {
    int version, entry_count;
    Bytes file;
    size_t starts[ENTRIES_MAX]; /* And last, the file's size. */
    EntryKind kinds[ENTRIES_MAX];
    size_t play_start; /* Where the first snapshot ends. */
} sample;

static void load(const char *name) {
    Error error;
    Replay *replay = replay_open(path_format("%s/client/qa/samples/%s.riposte", TESTS_DIR, name).text, &error);
    if (!replay) {
        fail_msg("%s", error.text);
        return;
    }
    free(sample.file.data);
    memset(&sample, 0, sizeof sample);
    sample.version = replay->version;
    sample.file = (Bytes){memcpy(allocate(replay->end, 1), replay->bytes.data, replay->end), replay->end};
    ReplayReader reader = replay_reader(replay, NULL);
    sample.starts[0] = reader.offset;
    for (ReplayEntry entry; replay_read(&reader, &entry);) {
        assert_true(sample.entry_count + 1 < ENTRIES_MAX);
        if (entry.kind == ENTRY_SNAPSHOT && !sample.play_start) { sample.play_start = reader.offset; }
        sample.kinds[sample.entry_count] = entry.kind;
        sample.starts[++sample.entry_count] = reader.offset;
    }
    replay_close(replay);
}

static int unload(void **state) {
    (void)state;
    free(sample.file.data);
    return 0;
}

static void append(Bytes *file, size_t from, size_t to) {
    memcpy(file->data + file->size, sample.file.data + from, to - from);
    file->size += to - from;
}

/* The sample's first bytes, with room for more. */
static Bytes start_of_sample(size_t size) {
    Bytes file = {allocate(2 * sample.file.size, 1), 0};
    append(&file, 0, size);
    return file;
}

/* These two take the bytes. A file that cannot be opened must not blame a cut. */
static void assert_damaged(Bytes file, const char *what, size_t where) {
    Error error;
    Replay *replay = replay_parse(file, "file", &error);
    bool is_told = replay ? replay->is_damaged && !replay->is_whole && replay_verify(replay, &error) == VERIFY_DAMAGED
                          : !strstr(error.text, "stops");
    if (!is_told) { fail_msg("format %d, %s at %zu: not told as damage", sample.version, what, where); }
    replay_close(replay);
}

static void assert_fails(Bytes file, const char *what, size_t where) {
    Error error;
    Replay *replay = replay_parse(file, "file", &error);
    if (replay && replay_verify(replay, &error) == VERIFIED) {
        fail_msg("format %d, %s at %zu: passed", sample.version, what, where);
    }
    replay_close(replay);
}

static const char *const SAMPLES[] = {"format-1", "format-2"};

TEST(a_zeroed_sector_is_damage_in_each_format) {
    for (size_t index = 0; index < COUNT_OF(SAMPLES); index++) {
        load(SAMPLES[index]);
        for (size_t at = 0; at < sample.file.size; at += SECTOR) {
            Bytes file = start_of_sample(sample.file.size);
            memset(file.data + at, 0, MIN(SECTOR, file.size - at));
            assert_damaged(file, "a zeroed sector", at);
        }
    }
}

TEST(bytes_after_the_end_are_damage_in_each_format) {
    for (size_t index = 0; index < COUNT_OF(SAMPLES); index++) {
        load(SAMPLES[index]);
        const size_t extras[] = {1, 2, SECTOR, sample.file.size};
        for (size_t extra = 0; extra < COUNT_OF(extras); extra++) {
            Bytes file = start_of_sample(sample.file.size);
            append(&file, sample.file.size - extras[extra], sample.file.size);
            assert_damaged(file, "trailing bytes", extras[extra]);
        }
    }
}

TEST(a_cut_is_never_taken_for_damage_in_either_format) {
    for (size_t index = 0; index < COUNT_OF(SAMPLES); index++) {
        load(SAMPLES[index]);
        for (size_t size = REPLAY_PREAMBLE_SIZE; size < sample.file.size;
             size += size + 200 < sample.file.size ? 37 : 1) {
            Error error;
            Replay *replay = replay_parse(start_of_sample(size), "file", &error);
            assert_int_equal(replay != NULL, size >= sample.play_start);
            assert_contains(replay ? replay_flaw(replay) : error.text, replay ? "cut short" : "stops");
            replay_close(replay);
        }
    }
}

/* Every bit of the first and last entries, where the preamble and the file's end come into it, and some of the rest. */
TEST(any_changed_byte_is_damage) {
    load("format-2");
    Random random = random_stream(1, 0);
    for (size_t at = 0; at < sample.file.size; at++) {
        bool is_near_an_end = at < 40 || at + 60 > sample.file.size;
        for (int bit = 0; bit < (is_near_an_end ? 8 : at % 13 == 0); bit++) {
            Bytes file = start_of_sample(sample.file.size);
            file.data[at] ^= is_near_an_end ? 1U << bit : 1 + random_below(&random, 255);
            assert_damaged(file, "a changed byte", at);
        }
    }
}

TEST(a_wrong_size_that_reaches_past_the_end_of_format_1_is_not_a_cut) {
    load("format-1");
    for (int entry = sample.entry_count - 20; entry < sample.entry_count; entry++) {
        Bytes file = start_of_sample(sample.file.size);
        file.data[sample.starts[entry] + 1] ^= 2;
        assert_damaged(file, "a wrong size", sample.starts[entry]);
    }
}

static void disorder_entries(void (*check)(Bytes, const char *, size_t)) {
    const size_t *at = sample.starts;
    for (int entry = 0; entry + 1 < sample.entry_count;
         entry += entry < 30 || entry + 30 > sample.entry_count ? 1 : 11) {
        Bytes file = start_of_sample(at[entry]);
        append(&file, at[entry + 1], sample.file.size);
        check(file, "a dropped entry", at[entry]);
        file = start_of_sample(at[entry + 1]);
        append(&file, at[entry], sample.file.size);
        check(file, "a repeated entry", at[entry]);
        /* In format 1 a change may come before or after the inputs that made it, and means the same. */
        bool are_unordered = sample.kinds[entry] == ENTRY_CHANGE && sample.kinds[entry + 1] == ENTRY_INPUTS;
        if (sample.version == 1 && (are_unordered || sample.kinds[entry] == ENTRY_SEAT)) { continue; }
        file = start_of_sample(at[entry]);
        append(&file, at[entry + 1], at[entry + 2]);
        append(&file, at[entry], at[entry + 1]);
        append(&file, at[entry + 2], sample.file.size);
        check(file, "swapped entries", at[entry]);
    }
}

TEST(a_dropped_repeated_or_swapped_entry_is_damage) {
    load("format-2");
    disorder_entries(assert_damaged);
    load("format-1");
    disorder_entries(assert_fails);
}

/* Changes a letter of the first player's name in one roster. False when there are no more. */
static bool alter_name(int roster, Bytes *file) {
    Replay *replay = replay_parse(start_of_sample(sample.file.size), "file", &(Error){0});
    ReplayReader reader = replay_reader(replay, NULL);
    ReplayEntry entry;
    size_t at = 0;
    bool is_found = false;
    while (!is_found && (at = reader.offset, replay_read(&reader, &entry))) {
        is_found = entry.kind == ENTRY_ROSTER && entry.roster.seats[0].taken && roster-- == 0;
    }
    replay_close(replay);
    if (!is_found) { return false; }
    const char *name = entry.roster.seats[0].name;
    while (memcmp(sample.file.data + at, name, strlen(name)) != 0) { at++; }
    *file = start_of_sample(sample.file.size);
    file->data[at] = 'Z';
    return true;
}

TEST(an_altered_name_is_found_and_in_format_1_once_the_roster_has_been_repeated) {
    Bytes file = {0};
    load("format-2");
    assert_true(alter_name(0, &file));
    assert_damaged(file, "an altered name", 0);
    load("format-1-long");
    int roster = 0;
    for (; alter_name(roster, &file); roster++) { assert_fails(file, "an altered name", (size_t)roster); }
    assert_true(roster > 1);
}

TEST(a_damaged_replay_plays_up_to_the_damage) {
    load("format-2");
    Bytes file = start_of_sample(sample.file.size);
    file.data[(sample.play_start + file.size) / 2] ^= 1;
    Replay *replay = replay_parse(file, "file", &(Error){0});
    assert_string_equal(replay_flaw(replay), "damaged");
    Playback *playback = playback_create(replay);
    playback_advance(playback, playback_length(playback));
    assert_true(replay->last_tick > replay->keys[0].tick + 100);
    assert_in_range(playback_frame(playback)->tick, replay->last_tick - PAST_TICKS, replay->last_tick);
    playback_destroy(playback);
    replay_close(replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zeroed_sector_is_damage_in_each_format),
        cmocka_unit_test(bytes_after_the_end_are_damage_in_each_format),
        cmocka_unit_test(a_cut_is_never_taken_for_damage_in_either_format),
        cmocka_unit_test(any_changed_byte_is_damage),
        cmocka_unit_test(a_wrong_size_that_reaches_past_the_end_of_format_1_is_not_a_cut),
        cmocka_unit_test(a_dropped_repeated_or_swapped_entry_is_damage),
        cmocka_unit_test(an_altered_name_is_found_and_in_format_1_once_the_roster_has_been_repeated),
        cmocka_unit_test(a_damaged_replay_plays_up_to_the_damage),
    };
    return cmocka_run_group_tests(tests, NULL, unload);
}
