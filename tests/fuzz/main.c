/* libFuzzer's entry points. FUZZ_TARGET names the target; without it the program lists each one's name,
 * largest input and goal. With FUZZ_SOW set, it writes that target's seeds into seeds/ and ends. */
#include "fuzz/fuzz.h"

#include "core/log.h"
#include "core/random.h"

#include <glob.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Target *const TARGETS[] = {&SERVER_TARGET,  &CLIENT_TARGET,   &HANDSHAKE_TARGET, &PROBE_TARGET,
                                        &BUNDLE_TARGET,  &MAP_TARGET,      &ENEMY_TARGET,     &PLAYER_TARGET,
                                        &REPLAY_TARGET,  &SETTINGS_TARGET, &PROGRESS_TARGET,  &ADDRESSES_TARGET,
                                        &SCENARIO_TARGET};

static const Target *target;
static Random secrets;

void require(bool holds, const char *what) {
    if (holds) { return; }
    fprintf(stderr, "ERROR: does not hold: %s\n", what);
    abort();
}

void scratch_write(const char *path, const void *data, size_t size) {
    Error error;
    require(folder_create(path_parent(path).text, &error), error.text);
    remove(path); /* Some file systems write to the disk at once when a file is emptied and filled again. */
    FILE *file = fopen(path, "wb");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "the working folder can be written");
}

void seed_add(const void *data, size_t size) {
    static int count;
    scratch_write(path_format("seeds/%03d", count++).text, data, size);
}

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
    return (ContentFolders){built_in.text, overlay};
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
        content_load((ContentFolders){PROJECT_DIR "/tests/common/content/version_1", NULL}, "yard", &error);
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
        target->sow();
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
