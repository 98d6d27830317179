/* Tiled's JSON forms, and the drawing of whatever map loads, in either form. */
#include "fuzz/fuzz.h"

#include "fuzz/studio.h"
#include "view/stage/map_draw.h"

#include <stdlib.h>
#include <string.h>

#define FORMS "tests/common/content/tiled_forms/levels/"

static void lay_out_forms(void) {
    static const char *const NAMES[] = {"json.tmj", "parts.tsj", "post.tj", "parts.tsx", "post.tx"};
    for (size_t at = 0; at < COUNT_OF(NAMES); at++) {
        Bytes bytes;
        Error error;
        require(file_read(path_format(PROJECT_DIR "/" FORMS "%s", NAMES[at]).text, BUNDLE_SIZE_MAX, &bytes, &error),
                error.text);
        scratch_write(path_format(OVERLAY "/levels/%s", NAMES[at]).text, bytes.data, bytes.size);
        free(bytes.data);
    }
}

static void draw(const Level *level, size_t size) {
    static ArtLoader loader;
    static MapArt art;
    art_loader_reset(&loader, studio_canvas(), fuzz_folders(OVERLAY));
    map_art_load(&art, &loader, &level->drawing);
    for (int in_front = 0; in_front <= 1; in_front++) {
        map_draw(loader.canvas, &art, &level->drawing, (Box){level->starts[0], {11, 6}}, in_front, (int64_t)size);
    }
    if (art.release) { art.release(&art); }
}

/* The input takes the place of the file `name`, among the samples, and their map is drawn. */
static void draw_with(const char *name, const uint8_t *data, size_t size) {
    static const char *replaced;
    if (replaced != name) { lay_out_forms(); }
    replaced = name;
    scratch_write(path_format(OVERLAY "/levels/%s", name).text, data, size);
    Error error;
    Content *content = load_without_kits("json", &error);
    require_of_seed(content, &error);
    if (content) { draw(&content->level, size); }
    content_destroy(content);
}

static void run_map(const uint8_t *data, size_t size) { draw_with("json.tmj", data, size); }

/* Tiled begins a template with its object. */
static void run_part(const uint8_t *data, size_t size) {
    draw_with(size > 2 && data[2] == 'o' ? "post.tj" : "parts.tsj", data, size);
}

static void sow_map(void) {
    seed_add_files(FORMS "*.tm?");
    seed_add_files(FORMS "*.json");
}

static void sow_part(void) {
    seed_add_files(FORMS "*.ts?");
    seed_add_files(FORMS "*.tj");
}

const FuzzTarget JSON_MAP_TARGET = {"json-map", sow_map, run_map, mutate_text, 6000, MILLION};
const FuzzTarget JSON_TILESET_TARGET = {"json-tileset", sow_part, run_part, mutate_text, 2000, MILLION};
