#include "support/key_order.h"

#include "content/gauntlet_rules.h"
#include "core/random.h"
#include "support/test.h"

#include <glob.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define ROOT TESTS_DIR "/../"

enum { SHUFFLES = 2 };

static Path reordered[1 + SHUFFLES];

uint64_t digest_of(uint64_t seed, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) { seed = random_stream(seed, ((const uint8_t *)bytes)[i]).state; }
    return seed;
}

uint64_t digest_named(const char *name, uint64_t digest) { return digest_of(digest, name, strlen(name)); }

static glob_t files_like(const char *pattern) {
    glob_t found;
    assert_int_equal(glob(path_format(ROOT "%s", pattern).text, GLOB_BRACE, NULL, &found), 0);
    return found;
}

/* Takes each member out at random, and puts it back last. */
static void shuffle(json_t *value, Random *random) {
    for (size_t i = 0; i < json_array_size(value); i++) { shuffle(json_array_get(value, i), random); }
    for (size_t left = json_object_size(value); left > 0; left--) {
        void *at = json_object_iter(value);
        for (uint32_t skip = random_below(random, (uint32_t)left); skip > 0; skip--) {
            at = json_object_iter_next(value, at);
        }
        Path key = path_format("%s", json_object_iter_key(at));
        json_t *member = json_incref(json_object_iter_value(at));
        shuffle(member, random);
        json_object_del(value, key.text);
        json_object_set_new(value, key.text, member);
    }
}

static void write_reordered_files(void) {
    glob_t found = files_like("{assets,assets/*,levels}/*.json");
    for (size_t seed = 0; seed < COUNT_OF(reordered); seed++) {
        reordered[seed] = scratch_folder();
        for (size_t i = 0; i < found.gl_pathc; i++) {
            Random random = random_stream(seed, i);
            json_t *root = json_load_file(found.gl_pathv[i], 0, NULL);
            shuffle(root, &random);
            char *text = json_dumps(root, seed == 0 ? JSON_SORT_KEYS : 0);
            scratch_file(&reordered[seed], found.gl_pathv[i] + strlen(ROOT), text);
            free(text);
            json_decref(root);
        }
    }
    globfree(&found);
}

void assert_order_means_nothing(const char *pattern, Digester digest) {
    if (!reordered[0].text[0]) { write_reordered_files(); }
    glob_t found = files_like(pattern);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *file = strrchr(found.gl_pathv[i], '/') + 1;
        Path name = path_format("%.*s", (int)strcspn(file, "."), file);
        if (strcmp(file, GAUNTLET_LEVEL ".tmx") == 0) { continue; } /* Nobody fights there. */
        uint64_t expected = digest((ContentFolders){.built_in = ROOT}, name.text);
        assert_int_not_equal(expected, 0); /* That of nothing. */
        for (size_t seed = 0; seed < COUNT_OF(reordered); seed++) {
            if (digest((ContentFolders){ROOT, {reordered[seed].text}}, name.text) != expected) {
                fail_msg("%s differs with seed %zu (0 sorts)", file, seed);
            }
        }
    }
    globfree(&found);
}
