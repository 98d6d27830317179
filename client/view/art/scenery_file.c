#include "view/art/art_json.h"
#include "view/stage/scenery.h"

#include <stdlib.h>

enum { LAYER_ITEMS_MAX = 256 };

static const char *const KINDS[LAYER_KIND_COUNT] = {[LAYER_ART] = "art",
                                                    [LAYER_FOG] = "fog",
                                                    [LAYER_SHAFTS] = "shafts",
                                                    [LAYER_GLITCHES] = "glitches",
                                                    [LAYER_MOTES] = "motes"};
static const char *const FITS[FIT_COUNT] = {
    [FIT_COVER] = "cover", [FIT_ONCE] = "once", [FIT_MIRROR] = "mirror", [FIT_SIDES] = "sides"};

static void read_art(SceneryLayer *layer, Json json, ArtLoader *loader) {
    layer->fit = (Fit)json_choice_or(json, "fit", FITS, COUNT_OF(FITS), FIT_MIRROR);
    Color tint = json_color(json, "lit", "#ffffff");
    float sharpness = json_float_or(json, "sharpness", 0.05F, 1, 1);
    const char *name = json_text(json, "art");
    Error error;
    if (json_ok(json) && !loader->painter->panel(&layer->panel, loader, name, tint, sharpness, &error)) {
        json_fail(json_at(json, "art"), "%s", error.text);
    }
}

static void read_layer(SceneryLayer *layer, Json json, ArtLoader *loader) {
    layer->kind = (LayerKind)json_choice_or(json, "kind", KINDS, COUNT_OF(KINDS), LAYER_ART);
    layer->parallax = json_float_or(json, "parallax", 0, 4, 0);
    layer->in_front = json_flag_or(json, "front", false);
    if (layer->kind == LAYER_ART) {
        read_art(layer, json, loader);
        return;
    }
    layer->color = json_color(json, "color", NULL);
    layer->from = json_vec(json, "from", -ART_LENGTH_MAX, ART_LENGTH_MAX);
    layer->to = json_vec(json, "to", -ART_LENGTH_MAX, ART_LENGTH_MAX);
    if (layer->kind != LAYER_FOG) { layer->count = json_int(json, "count", 1, LAYER_ITEMS_MAX); }
}

static BlockPattern read_block_pattern(Json json) {
    return (BlockPattern){json_vec_or(json, "block", 36, 400, vec(120, 60)), json_float_or(json, "stagger", 0, 1, 0.5F),
                          json_float_or(json, "chamfer", 0, 12, 3), json_float_or(json, "lean", -60, 60, 0)};
}

Scenery *scenery_load(ArtLoader *loader, const char *name, Error *error) {
    JsonFile file;
    ContentFile found = art_loader_find(loader, "scenery", name);
    Json root = json_open_content(&file, &found, SCENERY_VERSION, error);
    Scenery *scenery = allocate(1, sizeof *scenery);
    snprintf(scenery->name.text, sizeof scenery->name.text, "%s", name);
    Json layers = json_list(root, "layers", 1, LAYERS_MAX), ground = json_at(root, "ground");
    scenery->layer_count = layers.count;
    for (int i = 0; i < layers.count; i++) { read_layer(&scenery->layers[i], json_item(layers, i), loader); }
    scenery->ground = (GroundStyle){json_color(ground, "deck_far", NULL), json_color(ground, "deck_near", NULL),
                                    json_color(ground, "body", NULL),     json_color(ground, "plate", NULL),
                                    json_color(ground, "edge", NULL),     read_block_pattern(ground)};
    scenery->vignette = json_color(root, "vignette", "#00000000");
    if (json_close(&file)) { return scenery; }
    scenery_destroy(scenery);
    return NULL;
}

void scenery_destroy(Scenery *scenery) {
    for (int i = 0; scenery && i < scenery->layer_count; i++) { panel_release(&scenery->layers[i].panel); }
    free(scenery);
}
