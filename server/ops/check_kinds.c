#include "ops/check_kinds.h"

#include "content/json_reader.h"
#include "content/kits_reader.h"
#include "content/map_files.h"

#include <string.h>

/* The first that fits counts. */
static const struct {
    const char *start, *ending;
    ContentKind kind;
} KINDS[] = {
    {"levels/campaign.json", ".json", KIND_CAMPAIGN},
    {"assets/gauntlet.json", ".json", KIND_CAMPAIGN},
    {"levels/", ".tmx", KIND_MAP},
    {"levels/", ".tmj", KIND_MAP},
    {"levels/", ".json", KIND_MAP_PART},
    {"levels/", ".xml", KIND_EDITOR_FILE},
    {"assets/art/", ".svg", KIND_PICTURE},
    {"assets/art/", ".png", KIND_PICTURE},
    {"assets/art/", ".json", KIND_PICTURE},
    {"assets/rigs/", ".json", KIND_RIG},
    {"assets/scenery/", ".json", KIND_SCENERY},
    {"assets/effects.json", ".json", KIND_COMMON_ART},
    {"assets/effects/", ".json", KIND_COMMON_ART},
    {"assets/backdrop.json", ".json", KIND_COMMON_ART},
    {"assets/sounds/", ".json", KIND_SOUNDS},
    {"assets/music/", ".json", KIND_MUSIC},
    {"assets/player.json", ".json", KIND_RULES},
    {"assets/enemies/", ".json", KIND_FIGURE},
    {"assets/fighters/", ".json", KIND_FIGURE},
    {"assets/boons/", ".json", KIND_RULES},
    {"", ".tsx", KIND_MAP_PART},
    {"", ".tsj", KIND_MAP_PART},
    {"", ".tx", KIND_MAP_PART},
    {"", ".tj", KIND_MAP_PART},
    {"", ".png", KIND_MAP_IMAGE},
    {"", ".tiled-project", KIND_EDITOR_FILE},
    {"", ".tiled-session", KIND_EDITOR_FILE},
};

ContentKind kind_of_name(const char *name) {
    for (size_t at = 0; at < COUNT_OF(KINDS); at++) {
        bool starts = strncmp(name, KINDS[at].start, strlen(KINDS[at].start)) == 0;
        if (starts && path_has_extension(name, KINDS[at].ending)) { return KINDS[at].kind; }
    }
    return KIND_UNKNOWN;
}

static const char *folder_by_keys(const char *path) {
    static const char *const FOLDERS[][2] = {
        {"tilewidth", "levels"},    {"object", "levels"},          {"bones", "assets/rigs"},
        {"like", "assets/rigs"},    {"ground", "assets/scenery"},  {"sounds", "assets/sounds"},
        {"tracks", "assets/music"}, {"effects", "assets/effects"}, {"shots", "assets/effects"},
    };
    const char *folder = NULL;
    JsonFile file;
    Json root = json_open(&file, path, INT32_MAX, &(Error){0}); /* Its own reader reports what is wrong. */
    for (size_t at = 0; at < COUNT_OF(FOLDERS) && !folder; at++) {
        if (json_has(root, FOLDERS[at][0])) { folder = FOLDERS[at][1]; }
    }
    json_close(&file);
    if (!folder) { folder = kit_folder_of(path); }
    return folder ? folder : "assets/enemies";
}

Path folder_of_file(const char *path) {
    const char *last = path_last_part(path);
    if (is_map_file(path)) { return path_format("levels"); }
    Path parent = path_parent(path);
    Path real;
    real = path_format("%s/", path_resolve(parent.text, &real) ? real.text : parent.text);
    for (size_t at = strlen(real.text); at-- > 0;) {
        const char *tail = real.text + at;
        if (strncmp(tail, "/assets/", 8) != 0 && strncmp(tail, "/levels/", 8) != 0) { continue; }
        Path folder = path_format("%.*s", (int)strlen(tail) - 2, tail + 1);
        if (kind_of_name(path_format("%s/%s", folder.text, last).text) != KIND_UNKNOWN) { return folder; }
    }
    if (path_has_extension(path, ".svg")) { return path_format("assets/art"); }
    if (!path_has_extension(path, ".json") || strcmp(last, "campaign.json") == 0) { return path_format("levels"); }
    bool is_alone = kind_of_name(path_format("assets/%s", last).text) != KIND_UNKNOWN;
    return path_format("%s", is_alone ? "assets" : folder_by_keys(path));
}
