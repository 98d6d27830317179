/* Packs as archivers save them, as they get damaged, and laid over one another. */
#include "support/test.h"

#include "content/catalog.h"
#include "content/png_picture.h"
#include "core/text.h"

#include <spng.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

#define SAMPLE TESTS_DIR "/common/content/samples/version-1.rpack"
#define BUILT_IN TESTS_DIR "/.."

static Pack *sample;

static Bytes bytes_of(const char *text) {
    return (Bytes){memcpy(allocate(strlen(text) + 1, 1), text, strlen(text)), strlen(text)};
}

static bool has_art_of(const Pack *pack, const Pack *other) {
    PackHash a = pack_art_hash(pack), b = pack_art_hash(other);
    return memcmp(&a, &b, sizeof a) == 0;
}

typedef struct {
    const char *top;
    int level;
    bool has_backslashes, is_reversed, is_zip64;
    const char *extra; /* The name of one more entry. */
    size_t extra_size;
    const char *password;
} Zipping;

static void add_entry(zipFile zip, Zipping way, const char *name, Bytes bytes) {
    Path whole = path_format("%s%s", way.top ? way.top : "", name);
    for (char *slash = whole.text; way.has_backslashes && (slash = strchr(slash, '/'));) { *slash = '\\'; }
    assert_int_equal(zipOpenNewFileInZip3_64(zip, whole.text, NULL, NULL, 0, NULL, 0, "a comment",
                                             way.level ? Z_DEFLATED : 0, way.level, 0, -MAX_WBITS, 8, 0, way.password,
                                             0, way.is_zip64),
                     ZIP_OK);
    zipWriteInFileInZip(zip, bytes.data, (unsigned)bytes.size);
    zipCloseFileInZip(zip);
}

static Pack *rezipped(Zipping way, Error *error) {
    Path path = path_format("%s/again.zip", scratch_folder().text);
    zipFile zip = zipOpen(path.text, APPEND_STATUS_CREATE);
    Bytes extra = {allocate(way.extra_size + 1, 1), way.extra_size};
    if (way.extra) { add_entry(zip, (Zipping){.level = 1}, way.extra, extra); }
    for (int index = 0; index < sample->count; index++) {
        const PackEntry *entry = &sample->entries[way.is_reversed ? sample->count - 1 - index : index];
        add_entry(zip, way, entry->name.text, entry->bytes);
    }
    zipClose(zip, "zipped again");
    free(extra.data);
    return pack_read(path.text, PACK_WHOLE, error);
}

TEST(a_pack_that_was_zipped_again_holds_the_same) {
    static const Zipping WAYS[] = {
        {.level = 0},
        {.level = 9, .is_reversed = true},
        {.level = 1, .is_zip64 = true},
        {.top = "./"},
        {.top = "my mod é/", .extra = "my mod é/"},
        {.top = "belfry/", .has_backslashes = true},
        {.top = "belfry/", .extra = "__MACOSX/belfry/assets/art/._body.svg"},
        {.top = "belfry/", .extra = "read me.txt"},
        {.extra = "Erkl\x84rung.txt"},
        {.extra = "assets/art/.DS_Store"},
    };
    for (size_t way = 0; way < COUNT_OF(WAYS); way++) {
        Error error;
        Pack *pack = rezipped(WAYS[way], &error);
        if (!pack) {
            fail_msg("way %zu: %s", way, error.text);
            return;
        }
        assert_int_equal(pack->count, sample->count);
        assert_int_equal(pack->size, sample->size);
        assert_true(has_art_of(pack, sample));
        pack_destroy(pack);
    }
}

TEST(an_archive_that_is_no_pack_is_refused_by_cause) {
    static const struct {
        Zipping way;
        const char *cause;
    } CASES[] = {
        {{.extra = "../evil.png"}, "inside the content folder"},
        {{.extra = "assets/../../evil.png"}, "inside the content folder"},
        {{.extra = "/etc/evil.png"}, "inside the content folder"},
        {{.extra = "C:\\evil.png"}, "inside the content folder"},
        {{.extra = "assets/art/\x1b[2J.png"}, "printable UTF-8"},
        {{.extra = "assets/art/bell/body.svg"}, "must be PNG; unzip it, and give the folder to \"riposte pack\""},
        {{.extra = "assets/rigs/bell.json"}, "is in it twice"},
        {{.extra = "assets/art/vast.png", .extra_size = PACK_SIZE_MAX + 1}, "unzips to over the limit of 32 MiB"},
        {{.top = "two/deep/"}, "holds neither levels/ nor assets/"},
#ifndef _WIN32 /* Its minizip is built without ciphers. */
        {{.password = "sesame"}, "has a password"},
#endif
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        Error error;
        assert_null(rezipped(CASES[index].way, &error));
        assert_contains(error.text, CASES[index].cause);
    }
}

static Pack *small_pack(void) {
    Pack *pack = pack_create("small");
    assert_true(pack_add(pack, "assets/rigs/a.json", bytes_of("{\"version\": 2, \"bones\": [], \"poses\": {}}"), NULL));
    assert_true(pack_add(pack, "assets/art/a.png", bytes_of("pixels"), NULL));
    return pack;
}

TEST(a_pack_that_is_cut_short_is_refused) {
    Pack *pack = small_pack();
    Bytes archive = pack_archive(pack, PACK_WHOLE);
    for (size_t size = 0; size < archive.size; size++) {
        Error error;
        Pack *read = pack_parse((Bytes){archive.data, size}, "cut", PACK_WHOLE, &error);
        /* The last bytes are zeroes, which minizip does without. */
        if (read) {
            assert_true(size >= archive.size - 4 && has_art_of(read, pack));
        } else {
            assert_contains(error.text, size < 2 ? "not a pack" : "cut: is cut short or damaged");
        }
        pack_destroy(read);
    }
    free(archive.data);
    pack_destroy(pack);
}

TEST(sizes_that_are_left_to_zip64_are_named_as_that) {
    enum { LOCAL_SIZE_AT = 22, CENTRAL_SIZE_AT = 24 };
    Pack *pack = small_pack();
    Bytes archive = pack_archive(pack, PACK_WHOLE);
    uint8_t *central = archive.data;
    while (memcmp(central, "PK\1\2", 4) != 0) { central++; }
    memset(archive.data + LOCAL_SIZE_AT, 0xFF, 4);
    memset(central + CENTRAL_SIZE_AT, 0xFF, 4);
    Error error;
    assert_null(pack_parse(archive, "large", PACK_WHOLE, &error));
    assert_contains(error.text, "is in the Zip64 format");
    free(archive.data);
    pack_destroy(pack);
}

TEST(no_changed_bit_gives_other_files) {
    Pack *pack = small_pack();
    Bytes archive = pack_archive(pack, PACK_WHOLE);
    for (size_t bit = 0; bit < 8 * archive.size; bit++) {
        archive.data[bit / 8] ^= 1 << bit % 8;
        Pack *read = pack_parse(archive, "changed", PACK_WHOLE, &(Error){0});
        if (read && !has_art_of(read, pack)) { fail_msg("bit %zu of byte %zu went unnoticed", bit % 8, bit / 8); }
        pack_destroy(read);
        archive.data[bit / 8] ^= 1 << bit % 8;
    }
    free(archive.data);
    pack_destroy(pack);
}

TEST(a_server_sends_only_the_art_of_a_pack) {
    Pack *pack = rezipped((Zipping){.extra = "passwords.txt", .extra_size = 9}, NULL);
    PackOffer offer = {0};
    assert_true(pack_offer_add(&offer, pack, NULL));
    Pack *sent = pack_parse(offer.archives[0], "sent", PACK_WHOLE, NULL);
    assert_true(has_art_of(sent, sample) && pack_find(sent, "levels/tiles/belfry.png"));
    assert_true(pack_find(pack, "passwords.txt") && !pack_find(sent, "passwords.txt"));
    assert_null(pack_find(sent, "levels/belfry.tmx"));
    pack_offer_free(&offer);
    pack_destroy(sent);
    pack_destroy(pack);
}

static Path write_pack(const Path *folder, const char *file, const char *name, const char *text) {
    Pack *pack = pack_create(file);
    assert_true(pack_add(pack, name, bytes_of(text), NULL));
    Bytes archive = pack_archive(pack, PACK_WHOLE);
    Path path = path_format("%s/%s", folder->text, file);
    assert_true(file_write(path.text, archive.data, archive.size, FILE_SHARED, NULL));
    free(archive.data);
    pack_destroy(pack);
    return path;
}

TEST(packs_and_folders_lie_over_one_another_in_the_order_given) {
    static const char NAME[] = "assets/sounds/custom.json";
    Path mods = scratch_folder(), elsewhere = scratch_folder();
    write_pack(&mods, "b.rpack", NAME, "b");
    write_pack(&mods, "a.rpack", NAME, "a");
    write_pack(&mods, "backup.zip", NAME, "x");
    scratch_file(&mods, NAME, "c");
    scratch_file(&mods, "broken.rpack", "PK");
    Path last = write_pack(&elsewhere, "any name", NAME, "d");
    Catalog catalog;
    Error error;
    assert_true(catalog_load(&catalog, (ContentFolders){BUILT_IN, {SAMPLE, mods.text, last.text}}, &error));

    Line order = {""};
    for (ContentFile file = {0}; content_next(catalog.folders, NAME, &file);) {
        Bytes bytes;
        assert_true(content_read(&file, 1, &bytes, &error));
        order = line_of("%s%s", order.text, (char *)bytes.data);
        free(bytes.data);
    }
    assert_string_equal(order.text, "abcd");
    assert_string_equal(catalog_find(&catalog, "belfry")->level.title, "The Belfry");
    assert_int_equal(catalog.offer.names.count, 4);
    assert_int_equal(catalog.skipped.count, 1);
    assert_contains(catalog.skipped.items[0].cause.text, "broken.rpack: is cut short or damaged");
    assert_contains(catalog.unsent_art.text, path_format("\"riposte pack %s\"", mods.text).text);
    catalog_free(&catalog);

    assert_false(
        catalog_load(&catalog, (ContentFolders){BUILT_IN, {path_format("%s/broken.rpack", mods.text).text}}, &error));
    assert_contains(error.text, "is cut short or damaged");
}

TEST(what_a_pack_holds_in_the_wrong_place_or_case_is_named) {
    static const char *const NAMES[][2] = {{"levels/Cave.TMX", "ending must be in small letters"},
                                           {"levels/world/cave.tmx", "read only from the pack's levels/"},
                                           {"Assets/rigs/bell.json", "only levels/ and assets/ are read"}};
    for (size_t index = 0; index < COUNT_OF(NAMES); index++) {
        Path mods = scratch_folder();
        write_pack(&mods, "MINE.RPACK", NAMES[index][0], "");
        ContentFolders folders = {BUILT_IN, {mods.text}};
        SkippedFiles skipped = {0};
        assert_true(content_folders_open(&folders, &skipped, NULL) && content_folders_check(folders, &skipped, NULL));
        assert_int_equal(skipped.count, 1);
        assert_contains(skipped.items[0].cause.text, NAMES[index][1]);
        content_folders_close(&folders);
        free(skipped.items);
    }
}

TEST(no_name_leads_out_of_the_content) {
    static const char *const NAMES[] = {"assets/../../secret.json", "assets/..\\..\\secret.json", "../secret.json"};
    Path above = scratch_folder(), mod = path_format("%s/mod", above.text);
    scratch_file(&above, "secret.json", "{}");
    scratch_file(&mod, "assets/own.json", "{}");
    ContentFolders folders = {BUILT_IN, {mod.text}};
    assert_true(content_find(folders, "assets/own.json").exists);
    for (size_t index = 0; index < COUNT_OF(NAMES); index++) {
        assert_false(content_find(folders, NAMES[index]).exists);
    }
}

/* Two pixels: clear, and white. */
static Bytes png_saved_as(uint8_t color_type, uint8_t depth, bool interlaced, const void *row, size_t size) {
    spng_ctx *writer = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(writer, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(writer, &(struct spng_ihdr){2, 1, depth, color_type, .interlace_method = interlaced});
    if (color_type == SPNG_COLOR_TYPE_INDEXED) {
        spng_set_plte(writer, &(struct spng_plte){2, {{0}, {255, 255, 255}}});
    }
    if (color_type < SPNG_COLOR_TYPE_GRAYSCALE_ALPHA) {
        spng_set_trns(writer, &(struct spng_trns){.n_type3_entries = 1});
    }
    spng_set_text(writer, &(struct spng_text){"Author", SPNG_TEXT, 6, "secret"}, 1);
    int status = spng_encode_image(writer, row, size, SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE);
    Bytes file = {0};
    file.data = spng_get_png_buffer(writer, &file.size, &status);
    assert_int_equal(status, SPNG_OK);
    spng_ctx_free(writer);
    return file;
}

TEST(a_png_of_any_type_gives_the_same_pixels) {
    const Bytes files[] = {
        png_saved_as(SPNG_COLOR_TYPE_INDEXED, 1, false, "\x40", 1),
        png_saved_as(SPNG_COLOR_TYPE_GRAYSCALE, 8, true, "\0\xff", 2),
        png_saved_as(SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, 16, false, "\0\0\0\0\xff\xff\xff\xff", 8),
        png_saved_as(SPNG_COLOR_TYPE_TRUECOLOR, 8, false, "\0\0\0\xff\xff\xff", 6),
        png_saved_as(SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 8, true, "\0\0\0\0\xff\xff\xff\xff", 8),
    };
    for (size_t index = 0; index < COUNT_OF(files); index++) {
        PngImage image;
        Error error;
        if (!png_decode(files[index], &image, &error)) { fail_msg("file %zu %s", index, error.text); }
        assert_memory_equal(image.pixels, ((uint32_t[]){0, UINT32_MAX}), 8);
        Bytes plain = png_without_notes(files[index]);
        assert_int_equal(plain.size, files[index].size - 12 - strlen("Author.secret"));
        free(plain.data);
        free(image.pixels);
        free(files[index].data);
    }
}

TEST(a_png_that_is_damaged_or_too_large_is_refused) {
    PngImage image;
    Error error;
    Bytes file = *pack_find(sample, "assets/art/bell/chime.lit.png");
    for (size_t size = 0; size + 40 < file.size; size += 7) {
        assert_false(png_decode((Bytes){file.data, size}, &image, &error));
        assert_contains(error.text, "cut short or damaged");
    }
    Bytes svg = bytes_of("<svg xmlns='http://www.w3.org/2000/svg' width='10' height='10'/>");
    assert_false(png_decode(svg, &image, &error));
    assert_contains(error.text, "is not a PNG");
    free(svg.data);

    Bytes wide = png_encode((PngImage){PNG_SIDE_MAX + 1, 1, (uint32_t[PNG_SIDE_MAX + 1]){0}});
    assert_false(png_decode(wide, &image, &error));
    assert_contains(error.text, "8193 by 1 pixels is over the limit");
    free(wide.data);
}

static int open_sample(void **state) {
    (void)state;
    sample = pack_read(SAMPLE, PACK_WHOLE, &(Error){0});
    return !sample;
}

static int close_sample(void **state) {
    (void)state;
    pack_destroy(sample);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_that_was_zipped_again_holds_the_same),
        cmocka_unit_test(an_archive_that_is_no_pack_is_refused_by_cause),
        cmocka_unit_test(a_pack_that_is_cut_short_is_refused),
        cmocka_unit_test(sizes_that_are_left_to_zip64_are_named_as_that),
        cmocka_unit_test(no_changed_bit_gives_other_files),
        cmocka_unit_test(a_server_sends_only_the_art_of_a_pack),
        cmocka_unit_test(packs_and_folders_lie_over_one_another_in_the_order_given),
        cmocka_unit_test(no_name_leads_out_of_the_content),
        cmocka_unit_test(a_png_of_any_type_gives_the_same_pixels),
        cmocka_unit_test(a_png_that_is_damaged_or_too_large_is_refused),
        cmocka_unit_test(what_a_pack_holds_in_the_wrong_place_or_case_is_named),
    };
    return cmocka_run_group_tests(tests, open_sample, close_sample);
}
