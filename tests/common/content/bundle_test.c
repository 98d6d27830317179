#include "content/catalog.h"
#include "content/kits_reader.h"
#include "core/random.h"
#include "support/sample_content.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool same_hash(const Content *a, const Content *b) { return memcmp(&a->hash, &b->hash, sizeof a->hash) == 0; }

static bool loads_with_hash_of(const Content *expected, const Path *overlay, const char *level) {
    Content *content = sample_load(overlay, level);
    bool same = same_hash(content, expected);
    content_destroy(content);
    return same;
}

TEST(a_bundle_gives_the_same_content_with_no_files) {
    Content *loaded = sample_load(NULL, "yard");
    Error error;
    Content *received = content_resent(loaded, &error);
    assert_non_null(received);
    assert_true(same_hash(loaded, received) && received->action_count == 4);
    assert_string_equal(received->level.id.text, "yard");
    assert_memory_equal(&loaded->player, &received->player, sizeof loaded->player);
    assert_memory_equal(loaded->level.starts, received->level.starts, sizeof loaded->level.starts);
    content_destroy(received);
    content_destroy(loaded);
}

TEST(the_hash_follows_the_files_that_are_needed_and_not_their_folder) {
    Content *plain = sample_load(NULL, "yard");
    Path overlay = scratch_folder();
    Path copy = sample_edit(&overlay, "levels/yard.tmx", "Yard", "Yard");
    scratch_file(&overlay, "assets/enemies/unused.json", "not even JSON");
    assert_true(loads_with_hash_of(plain, &overlay, "yard"));
    assert_true(loads_with_hash_of(plain, NULL, copy.text));
    sample_edit(&overlay, "assets/enemies/imp.json", "10", "11");
    assert_false(loads_with_hash_of(plain, &overlay, "yard"));
    assert_false(loads_with_hash_of(plain, NULL, copy.text));
    content_destroy(plain);
}

TEST(a_bundle_cut_short_or_with_a_file_to_spare_is_refused) {
    Content *content = sample_load(NULL, "yard");
    Bytes bundle = bundle_join(&content->bundle);
    Error error;
    for (size_t size = 0; size < content->bundle.size; size++) {
        uint8_t *part = memcpy(allocate(size, 1), bundle.data, size);
        assert_null(content_from_bundle(part, size, &error));
        free(part);
    }
    static const char SPARE[] = "x\0\1\0\0\0";
    uint8_t *longer = memcpy(allocate(content->bundle.size + sizeof SPARE, 1), bundle.data, content->bundle.size);
    memcpy(longer + content->bundle.size, SPARE, sizeof SPARE);
    assert_null(content_from_bundle(longer, content->bundle.size + sizeof SPARE, &error));
    assert_contains(error.text, "files that its level does not need");
    free(longer);
    free(bundle.data);
    content_destroy(content);
}

TEST(a_bundle_reads_the_same_in_pieces_of_any_size) {
    Content *content = sample_load(NULL, "yard");
    Bytes whole = bundle_join(&content->bundle);
    assert_int_equal(whole.size, content->bundle.size);
    Random random = random_stream(3, 0);
    for (int run = 0; run < 1000; run++) {
        uint8_t piece[2000];
        size_t offset = random_below(&random, (uint32_t)whole.size), capacity = 1 + random_below(&random, sizeof piece);
        size_t size = bundle_read(&content->bundle, offset, piece, capacity);
        assert_int_equal(size, MIN(capacity, whole.size - offset));
        assert_memory_equal(piece, whole.data + offset, size);
    }
    free(whole.data);
    content_destroy(content);
}

TEST(levels_loaded_together_share_their_kits_and_equal_those_loaded_alone) {
    ContentFolders folders = {.built_in = TESTS_DIR "/.."};
    Catalog catalog;
    Error error;
    assert_true(catalog_load(&catalog, folders, &error));
    const Content *last = catalog.levels[catalog.level_count - 1];
    assert_ptr_equal(last->kits, catalog.levels[0]->kits);
    Content *alone = content_load(folders, last->level.id.text, &error);
    assert_true(same_hash(alone, last) && alone->kits->perk_count == last->kits->perk_count);
    assert_true(is_kit_file("assets/boons/sparks.json"));
    assert_false(is_kit_file("assets/boons/props.tsx") || is_kit_file("assets/boons/tiles/props.json"));
    content_destroy(alone);
    catalog_free(&catalog);
}

static void assert_safe_to_simulate(const Content *content) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        assert_false(terrain_blocks_body(content->level.terrain, content->level.starts[seat]));
    }
    for (const Action *action = content->actions; action < content->actions + content->action_count; action++) {
        assert_in_range(action->reach, action->ticks, ACTION_REACH_MAX);
        assert_in_range(action->chained_ticks, 1, action->ticks);
        for (int at = 0; at < action->hit_count; at++) {
            assert_in_range(action->hits[at].first, WIND_UP_TICKS_MIN, action->hits[at].last);
        }
        for (int at = 0; at < action->summon_count; at++) {
            assert_in_range(action->summons[at].enemy, 0, content->enemy_count - 1);
        }
    }
}

TEST(a_damaged_bundle_is_refused_or_safe) {
    Content *content = sample_load(NULL, "yard");
    size_t size = content->bundle.size;
    uint8_t *bytes = allocate(size, 1);
    Random random = random_stream(5, 0);
    int accepted = 0;
    for (int run = 0; run < 3000; run++) {
        bundle_read(&content->bundle, 0, bytes, size);
        for (int change = 0; change <= run % 3; change++) {
            size_t at = random_below(&random, (uint32_t)size);
            while (run % 4 && (bytes[at] < '0' || bytes[at] > '9')) { at = (at + 1) % size; }
            bytes[at] = run % 4 ? (uint8_t) "0123456789-e."[random_below(&random, 13)] : (uint8_t)random_bits(&random);
        }
        Error error = {0};
        Content *damaged = content_from_bundle(bytes, size, &error);
        if (damaged) { assert_safe_to_simulate(damaged); }
        assert_true(damaged || error.text[0]);
        accepted += damaged != NULL;
        content_destroy(damaged);
    }
    assert_in_range(accepted, 300, 2700);
    free(bytes);
    content_destroy(content);
}

TEST(references_cannot_leave_the_content_folder) {
    static const char *const OUTSIDE[] = {"../../blocks.tsx", "/tmp/blocks.tsx", "C:/blocks.tsx", "a/../../../b.tsx"};
    for (size_t index = 0; index < COUNT_OF(OUTSIDE); index++) {
        Path overlay = scratch_folder();
        sample_edit(&overlay, "levels/yard.tmx", "parts/blocks.tsx", OUTSIDE[index]);
        assert_level_refused(&overlay, "yard", "is outside the content folder");
    }
    Path overlay = scratch_folder();
    sample_edit(&overlay, "levels/yard.tmx", "parts/blocks.tsx", "link.tsx");
    assert_int_equal(
        symlink(SAMPLE_FOLDER "/levels/parts/blocks.tsx", path_format("%s/levels/link.tsx", overlay.text).text), 0);
    assert_level_refused(&overlay, "yard", "link.tsx: is a link that leaves the content folder");
    assert_level_refused(NULL, "../levels/yard", "no level");
}

TEST(the_catalog_holds_both_folders_in_order_of_id) {
    Path overlay = scratch_folder();
    Path moved = sample_edit(&overlay, "levels/yard.tmx", "The Yard", "The Attic");
    assert_int_equal(rename(moved.text, path_format("%s/levels/attic.tmx", overlay.text).text), 0);
    scratch_file(&overlay, "levels/.attic.tmx", "an editor's leftover");
    Catalog catalog = {0};
    Error error;
    assert_true(catalog_load(&catalog, sample_folders(&overlay), &error));
    assert_int_equal(catalog.level_count, 2);
    assert_string_equal(catalog.levels[0]->level.title, "The Attic");
    assert_ptr_equal(catalog_find_hash(&catalog, catalog.levels[1]->hash), catalog_find(&catalog, "yard"));
    assert_null(catalog_require(&catalog, sample_folders(&overlay), "cellar", &error));
    assert_string_equal(error.text, "no level \"cellar\"; known: attic, yard");

    Path elsewhere = scratch_folder();
    Path newer = sample_edit(&elsewhere, "levels/yard.tmx", "The Yard", "Newer");
    assert_non_null(catalog_require(&catalog, sample_folders(NULL), newer.text, &error));
    assert_int_equal(catalog.level_count, 2);
    assert_string_equal(catalog_find(&catalog, "yard")->level.title, "Newer");
    catalog_free(&catalog);

    scratch_file(&overlay, "levels/zoo.tmx", "<map");
    assert_true(catalog_load(&catalog, sample_folders(&overlay), &error));
    assert_contains(catalog.skipped.items[0].cause.text, "zoo.tmx:1: ");
    assert_int_equal(catalog.level_count, 2);
    catalog_free(&catalog);
}

TEST(every_shipped_level_loads) {
    Catalog catalog = {0};
    Error error;
    if (!catalog_load(&catalog, (ContentFolders){.built_in = TESTS_DIR "/.."}, &error)) { fail_msg("%s", error.text); }
    assert_non_null(catalog_find(&catalog, "forgemaster"));
    for (int index = 0; index < catalog.level_count; index++) { assert_safe_to_simulate(catalog.levels[index]); }
    catalog_free(&catalog);
}

TEST(a_level_saved_with_crlf_and_a_byte_order_mark_keeps_its_hash_and_so_its_board) {
    Bytes map = bytes_of_file(SAMPLE_FOLDER "/levels/yard.tmx");
    char *saved = allocate(2 * map.size + 4, 1);
    char *end = stpcpy(saved, "\xEF\xBB\xBF");
    for (size_t at = 0; at < map.size; at++) {
        if (map.data[at] == '\n') { *end++ = '\r'; }
        *end++ = (char)map.data[at];
    }
    Path overlay = scratch_folder();
    scratch_file(&overlay, "levels/yard.tmx", saved);
    Content *plain = sample_load(NULL, "yard");
    assert_true(loads_with_hash_of(plain, &overlay, "yard"));
    content_destroy(plain);
    free(saved);
    free(map.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bundle_gives_the_same_content_with_no_files),
        cmocka_unit_test(the_hash_follows_the_files_that_are_needed_and_not_their_folder),
        cmocka_unit_test(a_bundle_cut_short_or_with_a_file_to_spare_is_refused),
        cmocka_unit_test(a_bundle_reads_the_same_in_pieces_of_any_size),
        cmocka_unit_test(levels_loaded_together_share_their_kits_and_equal_those_loaded_alone),
        cmocka_unit_test(a_damaged_bundle_is_refused_or_safe),
        cmocka_unit_test(references_cannot_leave_the_content_folder),
        cmocka_unit_test(the_catalog_holds_both_folders_in_order_of_id),
        cmocka_unit_test(every_shipped_level_loads),
        cmocka_unit_test(a_level_saved_with_crlf_and_a_byte_order_mark_keeps_its_hash_and_so_its_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
