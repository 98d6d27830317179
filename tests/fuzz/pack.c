/* The way that a server's art and sound take into a client: the archive, a picture in it, and a fight shown with it. */
#include "fuzz/fuzz.h"

#include "content/png_file.h"
#include "content/source.h"
#include "fuzz/studio.h"
#include "local/local.h"
#include "view/art/png_images.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define SAMPLE PROJECT_DIR "/tests/common/content/samples/version-1.rpack"

enum { ATTEMPTS_MAX = 16, FRAMES = 24, TICKS_PER_FRAME = 6, FRAMES_PER_DRAWING = 6, PNG_SIGNATURE_SIZE = 8 };

static Bytes copy_of(const void *data, size_t size) { return (Bytes){memcpy(allocate(size + 1, 1), data, size), size}; }

static const Catalog *sample(void) {
    static Catalog catalog;
    Error error;
    if (!catalog.levels) { require(catalog_load(&catalog, fuzz_folders(SAMPLE), &error), error.text); }
    return &catalog;
}

static const Pack *sample_pack(void) { return sample()->folders.packs->set.packs[0]; }

static void run_pack(const uint8_t *data, size_t size) {
    Error error;
    Pack *pack = pack_parse((Bytes){(uint8_t *)data, size}, "input", PACK_WHOLE, &error);
    require_of_seed(pack, &error);
    if (!pack) { return; }
    for (int index = 0; index < pack->count; index++) {
        require(!strstr(path_format("/%s/", pack->entries[index].name.text).text, "/../"), "no name leaves the pack");
    }
    Bytes archive = pack_archive(pack, PACK_ART);
    Pack *sent = pack_parse(archive, "sent", PACK_ART, &error);
    require(sent, error.text);
    PackHash named = pack_art_hash(pack), found = pack_art_hash(sent);
    require(memcmp(&named, &found, sizeof named) == 0, "what a server sends has the hash that it names");
    pack_destroy(sent);
    free(archive.data);
    pack_destroy(pack);
}

static void sow_pack(void) {
    static const char *const NAMES[] = {"assets/art/bell/chime.png", "assets/art/bell/chime.json",
                                        "levels/tiles/belfry.tsx"};
    Pack *pack = pack_create("seed");
    for (size_t index = 0; index < COUNT_OF(NAMES); index++) {
        const Bytes *bytes = pack_find(sample_pack(), NAMES[index]);
        pack_add(pack, NAMES[index], copy_of(bytes->data, bytes->size), NULL);
        Bytes archive = pack_archive(pack, PACK_WHOLE);
        seed_add(archive.data, archive.size);
        free(archive.data);
    }
    pack_destroy(pack);
}

/* A changed chunk would be refused for its checksum, before anything read it. */
static void mend_checksums(Bytes png) {
    for (size_t at = PNG_SIGNATURE_SIZE; at + 12 <= png.size;) {
        uint8_t *chunk = png.data + at;
        size_t size = (size_t)chunk[0] << 24 | chunk[1] << 16 | chunk[2] << 8 | chunk[3];
        if (size > png.size - at - 12) { return; }
        uLong sum = crc32(0, chunk + 4, (uInt)size + 4);
        for (size_t byte = 0; byte < 4; byte++) { chunk[8 + size + byte] = (uint8_t)(sum >> (24 - 8 * byte)); }
        at += size + 12;
    }
}

static void run_png(const uint8_t *data, size_t size) {
    Error error;
    PackSet set = {{pack_create("input")}, 1};
    ContentFolders folders = {.visiting = &set};
    Bytes png = copy_of(data, size);
    mend_checksums(png);
    pack_add(set.packs[0], "assets/art/a.png", png, &error);
    ContentFile file = content_find(folders, "assets/art/a.png");
    SvgImages images;
    /* As the last picture of a level, so that one of millions of pixels is refused, and does not take all the time. */
    SvgCost spent = {.pixels = SVG_LEVEL_PIXELS_MAX - 100000};
    require_of_seed(png_images_load(folders, &file, 0.7F, &spent, &images, &error), &error);
    svg_release(&images);
    pack_destroy(set.packs[0]);
}

static Bytes tiny_png(void) {
    return png_encode((PngImage){2, 2, (uint32_t[]){UINT32_MAX, 0, 0x80FF0000, 0xFF00FF00}});
}

static void sow_png(void) {
    Bytes tiny = tiny_png();
    seed_add(tiny.data, tiny.size);
    free(tiny.data);
    seed_add_files("levels/tiles/*.png");
    const Bytes *chime = pack_find(sample_pack(), "assets/art/bell/chime.lit.png");
    seed_add(chime->data, chime->size);
}

/* The input is the pack's JSON files, as a bundle. Its pictures are all the same few pixels. */
static Pack *pack_of_input(const uint8_t *data, size_t size) {
    Pack *pack = pack_create("input");
    Error error;
    Source *source = source_of_bundle(data, size, &(FileName){0}, &error);
    for (const PackEntry *entry = sample_pack()->entries; entry < sample_pack()->entries + sample_pack()->count;
         entry++) {
        const SourceFile *file = source ? source_read(source, entry->name.text, &error) : NULL;
        if (path_has_extension(entry->name.text, ".png")) {
            pack_add(pack, entry->name.text, tiny_png(), &error);
        } else if (file) {
            pack_add(pack, entry->name.text, copy_of(file->bytes.data, file->bytes.size), &error);
        }
    }
    if (source) { source_destroy(source); }
    return pack;
}

static void run_mod(const uint8_t *data, size_t size) {
    PackSet set = {{pack_of_input(data, size)}, 1};
    Local *local = local_create(&(LocalConfig){.catalog = sample(), .level = {"belfry"}, .party = 1});
    const Client *client = local_add_player(local, &(LocalPlayer){.bot = {.skill = SKILL_MASHER}});
    studio_begin();
    studio_visit(&set);
    for (int frame = 1; frame <= FRAMES; frame++) {
        local_advance(local, micros_of(TICKS_PER_FRAME));
        studio_show(client_frame(client), frame % FRAMES_PER_DRAWING == 0);
    }
    studio_visit(NULL);
    local_destroy(local);
    pack_destroy(set.packs[0]);
}

static void sow_mod(void) {
    Source *source = source_of_folders(sample()->folders);
    for (const PackEntry *entry = sample_pack()->entries; entry < sample_pack()->entries + sample_pack()->count;
         entry++) {
        const char *name = entry->name.text;
        if (pack_part_holds(PACK_ART, name) && path_has_extension(name, ".json")) { source_read(source, name, NULL); }
    }
    Bundle bundle = source_take_bundle(source);
    Bytes joined = bundle_join(&bundle);
    seed_add(joined.data, joined.size);
    free(joined.data);
    bundle_free(&bundle);
    source_destroy(source);
}

static bool holds_only_json(const Pack *pack) {
    bool holds = true;
    for (const PackEntry *entry = pack->entries; entry < pack->entries + pack->count; entry++) {
        if (!path_has_extension(entry->name.text, ".json")) { continue; }
        JsonFile file;
        Error error;
        holds &= json_ok(json_parse(&file, "", entry->bytes, INT32_MAX, &error));
        json_close(&file);
    }
    return holds;
}

/* A run is slow, so it is not spent on bad syntax, which is the business of the targets for single files. */
static size_t mutate_mod(uint8_t *data, size_t size, size_t size_max, unsigned seed) {
    uint8_t *draft = allocate(size_max, 1);
    bool is_sound = false;
    for (unsigned attempt = 0; attempt < ATTEMPTS_MAX && !is_sound; attempt++) {
        size_t changed = mutate_bundle(memcpy(draft, data, size), size, size_max, seed + attempt);
        Pack *pack = pack_of_input(draft, changed);
        is_sound = holds_only_json(pack);
        if (is_sound) { memcpy(data, draft, size = changed); }
        pack_destroy(pack);
    }
    free(draft);
    return size;
}

const FuzzTarget PACK_TARGET = {"pack", sow_pack, run_pack, NULL, 2500, MILLION};
const FuzzTarget PNG_TARGET = {"png", sow_png, run_png, NULL, 4000, MILLION};
const FuzzTarget MOD_TARGET = {"mod", sow_mod, run_mod, mutate_mod, 10000, 10000};
