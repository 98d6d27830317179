/* The files of the picture, each alone. */
#include "fuzz/fuzz.h"

#include "fuzz/studio.h"
#include "support/art_load.h"
#include "view/art/art.h"

/* An empty loader, in whose folders the input is the file `name`. */
static ArtLoader *loader_with(const char *name, const uint8_t *data, size_t size) {
    static ArtLoader loader;
    scratch_write(path_format(OVERLAY "/assets/%s", name).text, data, size);
    art_loader_reset(&loader, studio_canvas(), fuzz_folders(OVERLAY));
    return &loader;
}

static void run_rig(const uint8_t *data, size_t size) {
    Error error;
    Rig *rig = rig_load(loader_with("rigs/subject.json", data, size), "subject", &error);
    require_of_seed(rig, &error);
    rig_destroy(rig);
}

static void run_scenery(const uint8_t *data, size_t size) {
    Error error;
    Scenery *scenery = scenery_load(loader_with("scenery/subject.json", data, size), "subject", &error);
    require_of_seed(scenery, &error);
    scenery_destroy(scenery);
}

static void run_effects(const uint8_t *data, size_t size) {
    Error error;
    EffectSet set;
    require_of_seed(effect_set_load(&set, loader_with("effects.json", data, size), &error), &error);
    effect_set_release(&set);
}

static void run_backdrop(const uint8_t *data, size_t size) {
    static Art art;
    Error error;
    const ArtLoader *loader = loader_with("backdrop.json", data, size);
    require_of_seed(art_load(&art, loader->canvas, loader->folders, &error), &error);
    art_release(&art);
}

static void sow_rig(void) {
    seed_add_files("assets/rigs/*.json");
    seed_add_files("tests/fuzz/seeds/rig/*");
}

static void sow_scenery(void) { seed_add_files("assets/scenery/*.json"); }
static void sow_effects(void) { seed_add_files("tests/fuzz/seeds/effects/*"); }
static void sow_backdrop(void) { seed_add_files("tests/fuzz/seeds/backdrop/*"); }

const FuzzTarget RIG_TARGET = {"rig", sow_rig, run_rig, mutate_text, 2500, MILLION};
const FuzzTarget SCENERY_TARGET = {"scenery", sow_scenery, run_scenery, mutate_text, 2000, MILLION};
const FuzzTarget EFFECTS_TARGET = {"effects", sow_effects, run_effects, mutate_text, 2000, MILLION};
const FuzzTarget BACKDROP_TARGET = {"backdrop", sow_backdrop, run_backdrop, mutate_text, 1000, MILLION};
