/* libFuzzer's entry points. FUZZ_TARGET names the target; without it the program lists each one's name,
 * largest input and goal. With FUZZ_SOW set, it writes that target's seeds into seeds/ and ends. */
#include "fuzz/fuzz.h"

#include "core/random.h"
#include "platform/log.h"

#include <fcntl.h>
#include <glob.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const FuzzTarget *const TARGETS[] = {
    &PROBE_TARGET,      &DATAGRAM_TARGET, &HANDSHAKE_TARGET, &SERVER_TARGET,   &CLIENT_TARGET,       &PICTURE_TARGET,
    &SCENE_TARGET,      &BUNDLE_TARGET,   &MAP_TARGET,       &JSON_MAP_TARGET, &JSON_TILESET_TARGET, &TILESET_TARGET,
    &ENEMY_TARGET,      &PLAYER_TARGET,   &STAGE_TARGET,     &BOSS_TARGET,     &CAMPAIGN_TARGET,     &REPLAY_TARGET,
    &SETTINGS_TARGET,   &PROGRESS_TARGET, &ADDRESSES_TARGET, &SCENARIO_TARGET, &INVITE_TARGET,       &KEY_TARGET,
    &PASSWORD_TARGET,   &MOTD_TARGET,     &NAME_TARGET,      &ADMIN_TARGET,    &AGONES_TARGET,       &RIG_TARGET,
    &SCENERY_TARGET,    &EFFECTS_TARGET,  &BACKDROP_TARGET,  &SOUNDS_TARGET,   &MUSIC_TARGET,        &ANSWER_TARGET,
    &COMPARISON_TARGET, &REQUEST_TARGET,  &FRAMES_TARGET,    &PACK_TARGET,     &PNG_TARGET,          &MOD_TARGET,
    &REPORT_TARGET,     &FIGHTER_TARGET,  &BOON_TARGET,      &GAUNTLET_TARGET, &COUCH_TARGET,        &SAVED_RUN_TARGET};

static const FuzzTarget *target;
static Random secrets;
static bool is_sowing;
static int seed_count;

void require(bool holds, const char *what) {
    if (holds) { return; }
    fprintf(stderr, "ERROR: does not hold: %s\n", what);
    abort();
}

void require_of_seed(bool is_accepted, const Error *error) { require(is_accepted || !is_sowing, error->text); }

void scratch_write(const char *path, const void *data, size_t size) {
    Error error;
    require(path_exists(path) || folder_create(path_parent(path).text, &error), error.text);
    /* Some file systems write to the disk at once when a file is emptied and filled again, so it is cut afterwards. */
    int file = open(path, O_WRONLY | O_CREAT, 0644);
    require(file >= 0 && write(file, data, size) == (ssize_t)size && ftruncate(file, (off_t)size) == 0 &&
                close(file) == 0,
            "the working folder can be written");
}

static Path path_of_seed(int index) { return path_format("seeds/%03d", index); }

void seed_add(const void *data, size_t size) { scratch_write(path_of_seed(seed_count++).text, data, size); }

void seed_add_text(const char *text) { seed_add(text, strlen(text)); }

void seed_add_files(const char *pattern) {
    glob_t found;
    require(glob(path_format(PROJECT_DIR "/%s", pattern).text, 0, NULL, &found) == 0, pattern);
    for (size_t index = 0; index < found.gl_pathc; index++) {
        Bytes bytes;
        Error error;
        require(file_read(found.gl_pathv[index], BUNDLE_SIZE_MAX, &bytes, &error), error.text);
        if (bytes.size <= (size_t)target->size_max) { seed_add(bytes.data, bytes.size); }
        free(bytes.data);
    }
    globfree(&found);
}

ContentFolders fuzz_folders(const char *overlay) {
    static Path built_in;
    if (!built_in.text[0]) { built_in = path_of_built_in_content(); }
    return (ContentFolders){built_in.text, {overlay}};
}

const Catalog *fuzz_catalog(void) {
    static Catalog catalog;
    if (catalog.level_count > 0) { return &catalog; }
    Error error;
    require(catalog_load(&catalog, fuzz_folders(NULL), &error), error.text);
    for (int index = 0; index < catalog.level_count; index++) {
        Content *content = catalog.levels[index];
        strncpy((char *)content->hash.bytes, content->level.id.text, sizeof content->hash.bytes);
    }
    return &catalog;
}

Content *fuzz_small_level(void) {
    Error error;
    Content *content =
        content_load((ContentFolders){.built_in = PROJECT_DIR "/tests/common/content/version_1"}, "yard", &error);
    require(content, error.text);
    return content;
}

void fuzz_reseed(uint64_t seed) { secrets = random_stream(seed, 0); }

static const char *secrets_name(void) { return "seeded"; }
static uint32_t secret_number(void) { return (uint32_t)random_bits(&secrets); }

static void secret_bytes(void *bytes, size_t size) {
    for (size_t at = 0; at < size; at++) { ((uint8_t *)bytes)[at] = (uint8_t)secret_number(); }
}

static void ignore_line(void *context, const char *line) {
    (void)context;
    (void)line;
}

static void try_seeds(void) {
    require(seed_count > 0, "some seed fits the target");
    for (int index = 0; index < seed_count; index++) {
        Bytes seed;
        Error error;
        require(file_read(path_of_seed(index).text, (size_t)target->size_max, &seed, &error), error.text);
        fuzz_reseed(0);
        target->run(seed.data, seed.size);
        free(seed.data);
    }
}

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    const char *name = getenv("FUZZ_TARGET");
    for (size_t index = 0; index < COUNT_OF(TARGETS); index++) {
        if (!name) { printf("%s %d %d\n", TARGETS[index]->name, TARGETS[index]->size_max, TARGETS[index]->goal); }
        if (name && strcmp(name, TARGETS[index]->name) == 0) { target = TARGETS[index]; }
    }
    if (!name) { exit(EXIT_SUCCESS); }
    if (!target) {
        fprintf(stderr, "no fuzz target \"%s\"\n", name);
        exit(EXIT_WRONG_USAGE);
    }
    static randombytes_implementation seeded = {
        .implementation_name = secrets_name, .random = secret_number, .buf = secret_bytes};
    randombytes_set_implementation(&seeded);
    require(sodium_init() >= 0, "libsodium starts");
    log_divert(ignore_line, NULL);
    if (getenv("FUZZ_SOW")) {
        is_sowing = true;
        target->sow();
        try_seeds();
        exit(EXIT_SUCCESS);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_reseed(0);
    target->run(data, size);
    return 0;
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t size_max);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned seed) {
    return target->mutate ? target->mutate(data, size, size_max, seed) : LLVMFuzzerMutate(data, size, size_max);
}
