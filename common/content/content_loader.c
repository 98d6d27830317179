#include "content/content.h"

#include "content/board_hash.h"
#include "content/enemy_reader.h"
#include "content/kits_reader.h"
#include "content/level_reader.h"
#include "content/map_files.h"
#include "content/player_reader.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static Loader loader_start(Source *source, Error *error) {
    Content *content = allocate(1, sizeof *content);
    content->kits = allocate(1, sizeof(Kits));
    content->enemies = allocate(ENEMY_KINDS_MAX, sizeof(Enemy));
    return (Loader){.source = source, .content = content, .error = error, .slack = DRAWING_SLACK};
}

static ContentHash hash_of(const uint8_t *bundle, size_t size) {
    ContentHash hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, bundle, size, NULL, 0);
    return hash;
}

static Content *loader_finish(Loader *loader, bool ok) {
    Content *content = loader->content;
    if (ok) {
        content->enemies = reallocate(content->enemies, (size_t)MAX(content->enemy_count, 1), sizeof(Enemy));
        content->board = board_hash_of_files(loader->source);
        content->bundle = source_take_bundle(loader->source);
        Bytes joined = bundle_join(&content->bundle);
        content->hash = hash_of(joined.data, joined.size);
        free(joined.data);
    } else {
        content_destroy(content);
        content = NULL;
    }
    source_destroy(loader->source);
    return content;
}

/* The map is read first, so it is the first file of the bundle. */
static bool read_from_map(Loader *loader, const SourceFile *map) {
    return map && read_player(loader) && read_level(loader, map) && read_kits(loader);
}

static const SourceFile *find_map(Source *source, ContentFolders folders, const char *level, Error *error) {
    Name id;
    if (has_map_ending(level)) { return source_adopt(source, level, "levels", error); }
    if (path_has_extension_in_any_case(level, ".tmx")) {
        error_set(error, "%s: %s", level, MAP_ENDING_RULE);
        return NULL;
    }
    Path name = map_name_of(folders, level);
    if (name_set(&id, level) && source_has(source, name.text)) { return source_read(source, name.text, error); }
    Names ids = map_ids(folders);
    error_set(error, "no level \"%.64s\"%s", level,
              spelling_hint(level, (const char *const *)ids.items, ids.count).text);
    names_free(&ids);
    return NULL;
}

Content *content_load(ContentFolders folders, const char *level, Error *error) {
    Loader loader = loader_start(source_of_folders(folders), error);
    bool ok = read_from_map(&loader, find_map(loader.source, folders, level, error));
    warnings_log(&loader.content->level.warnings);
    return loader_finish(&loader, ok);
}

static Content *load_bundle(const uint8_t *bundle, size_t size, float slack, Error *error) {
    FileName map;
    Source *source = source_of_bundle(bundle, size, &map, error);
    if (!source) { return NULL; }
    Loader loader = loader_start(source, error);
    loader.slack = slack;
    Content *content = loader_finish(&loader, read_from_map(&loader, source_read(source, map.text, error)));
    if (content && !content_hash_equal(content->hash, hash_of(bundle, size))) {
        error_set(error, "the content bundle holds files that its level does not need, or holds them out of order");
        content_destroy(content);
        return NULL;
    }
    return content;
}

Content *content_from_bundle(const uint8_t *bundle, size_t size, Error *error) {
    return load_bundle(bundle, size, DRAWING_SLACK, error);
}

Content *content_from_bundle_as_drawn(const uint8_t *bundle, size_t size, Error *error) {
    return load_bundle(bundle, size, 0, error);
}

Content *content_overlaid(const Content *content, ContentFolders folders, bool as_drawn, Error *error) {
    FileName map;
    Bytes bundle = bundle_join(&content->bundle);
    Source *source = source_of_bundle(bundle.data, bundle.size, &map, error);
    Content *overlaid = NULL;
    if (source) {
        source_overlay(source, folders);
        Loader loader = loader_start(source, error);
        if (as_drawn) { loader.slack = 0; }
        overlaid = loader_finish(&loader, read_from_map(&loader, source_read(source, map.text, error)));
    }
    free(bundle.data);
    return overlaid;
}

static bool read_lone_enemy(Loader *loader, const char *file_name) {
    const SourceFile *file = source_read(loader->source, file_name, loader->error);
    Name name;
    if (!file) { return false; }
    if (!name_of_file(&name, file_name, ".json")) { return error_set(loader->error, "%s: %s", file->label, NAME_RULE); }
    return note_enemy(loader, name.text, loader->error) >= 0 && read_enemies(loader);
}

Content *content_load_rules(ContentFolders folders, const char *name, Error *error) {
    Loader loader = loader_start(source_of_folders(folders), error);
    bool is_enemy = strcmp(path_parent(name).text, "assets/enemies") == 0;
    return loader_finish(&loader,
                         is_enemy ? read_lone_enemy(&loader, name) : read_player(&loader) && read_kits(&loader));
}

void content_destroy(Content *content) {
    if (!content) { return; }
    for (int index = 0; index < content->action_count; index++) {
        Action *action = &content->actions[index];
        free(action->stages);
        free(action->hits);
        free(action->shots);
        free(action->effects);
        free(action->summons);
        free(action->remotes);
    }
    for (int index = 0; index < content->enemy_count; index++) {
        Enemy *enemy = &content->enemies[index];
        for (int phase = 0; phase < enemy->phase_count; phase++) { free(enemy->phases[phase].choices); }
        free(enemy->phases);
    }
    level_free(&content->level);
    free(content->actions);
    free(content->changes);
    free(content->enemies);
    kits_release(content->kits);
    bundle_free(&content->bundle);
    free(content);
}
