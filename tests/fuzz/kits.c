/* A fighter, a boon and the Gauntlet's rules, each alone in its folder. */
#include "fuzz/fuzz.h"

#include "content/kits_reader.h"

#include <stdlib.h>

#define KIT_FOLDER "kit"

/* The level is read once, and only its fighters and boons anew. */
static void play_with(const char *name, const uint8_t *data, size_t size) {
    static Content *content;
    Error error;
    if (!content) { content = content_load(fuzz_folders(OVERLAY), "duel", &error); }
    require(content, error.text);
    scratch_write(name, data, size);
    content->kits->fighter_count = content->kits->boon_count = content->kits->perk_count = 0;
    Loader loader = {source_of_folders((ContentFolders){.built_in = KIT_FOLDER}), content, &error};
    bool is_read = read_kits(&loader);
    source_destroy(loader.source);
    require_of_seed(is_read, &error);
    if (is_read) { play_briefly(content); }
}

static void run_fighter(const uint8_t *data, size_t size) {
    play_with(KIT_FOLDER "/assets/fighters/a.json", data, size);
}
static void run_boon(const uint8_t *data, size_t size) { play_with(KIT_FOLDER "/assets/boons/a.json", data, size); }

static void run_gauntlet(const uint8_t *data, size_t size) {
    static GauntletRules rules;
    scratch_write(KIT_FOLDER "/" GAUNTLET_FILE, data, size);
    SkippedFiles skipped = {0};
    gauntlet_rules_load(&rules, (ContentFolders){.built_in = KIT_FOLDER}, &skipped);
    if (skipped.count > 0) { require_of_seed(false, &skipped.items[0].cause); }
    free(skipped.items);
}

static void sow_fighter(void) { seed_add_files("assets/fighters/*.json"); }
static void sow_boon(void) { seed_add_files("assets/boons/*.json"); }
static void sow_gauntlet(void) { seed_add_files(GAUNTLET_FILE); }

const FuzzTarget FIGHTER_TARGET = {"fighter", sow_fighter, run_fighter, mutate_text, 2500, MILLION};
const FuzzTarget BOON_TARGET = {"boon", sow_boon, run_boon, mutate_text, 800, MILLION};
const FuzzTarget GAUNTLET_TARGET = {"gauntlet", sow_gauntlet, run_gauntlet, mutate_text, 5000, MILLION};
