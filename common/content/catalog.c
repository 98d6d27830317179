#include "content/catalog.h"

#include "content/readers.h"

#include <stdlib.h>
#include <string.h>

enum { CAMPAIGN_LEVELS_MAX = 256 };

/* The count when there is none. */
static int index_of(const Catalog *catalog, const char *id) {
    int index = 0;
    while (index < catalog->level_count && strcmp(catalog->levels[index]->level.id.text, id) != 0) { index++; }
    return index;
}

void catalog_add(Catalog *catalog, Content *content) {
    int at = index_of(catalog, content->level.id.text);
    if (at < catalog->level_count) {
        content_destroy(catalog->levels[at]);
    } else {
        catalog->levels = reallocate(catalog->levels, (size_t)++catalog->level_count, sizeof(Content *));
    }
    catalog->levels[at] = content;
}

static bool put_campaign_first(Catalog *catalog, ContentFolders folders, Error *error) {
    Path path = content_path(folders, "levels/campaign.json");
    if (!path_exists(path.text)) { return true; }
    JsonFile file;
    Json ids = json_list(json_open(&file, path.text, FORMAT_VERSION, error), "levels", 0, CAMPAIGN_LEVELS_MAX);
    for (int item = ids.count - 1; item >= 0; item--) {
        const char *id = json_text(json_item(ids, item), NULL);
        int at = index_of(catalog, id);
        if (at == catalog->level_count) {
            json_fail(json_item(ids, item), "there is no levels/%.64s.tmx", id);
            break;
        }
        catalog->campaign_count += at >= catalog->campaign_count;
        Content *content = catalog->levels[at];
        memmove(catalog->levels + 1, catalog->levels, (size_t)at * sizeof(Content *));
        catalog->levels[0] = content;
    }
    return json_close(&file);
}

bool catalog_load(Catalog *catalog, ContentFolders folders, Error *error) {
    *catalog = (Catalog){0};
    for (const char **overlay = folders.overlays; *overlay; overlay++) {
        if (!path_exists(*overlay)) { return error_set(error, "%s: no such folder", *overlay); }
    }
    Source *source = source_of_folders(folders);
    Names ids = source_list(source, "levels", ".tmx");
    source_destroy(source);
    bool ok = ids.count > 0 || error_set(error, "%s/levels: holds no .tmx file", folders.built_in);
    for (size_t index = 0; ok && index < ids.count; index++) {
        Name id;
        Content *content = NULL;
        if (name_set(&id, ids.items[index])) {
            content = content_load(folders, id.text, error);
        } else {
            error_set(error, "levels/%s.tmx: %s", ids.items[index], NAME_RULE);
        }
        ok = content != NULL;
        if (ok) { catalog_add(catalog, content); }
    }
    names_free(&ids);
    ok = ok && put_campaign_first(catalog, folders, error);
    if (!ok) { catalog_free(catalog); }
    return ok;
}

const Content *catalog_require(Catalog *catalog, ContentFolders folders, const char *level, Error *error) {
    const Content *known = catalog_find(catalog, level);
    if (known) { return known; }
    Content *content = content_load(folders, level, error);
    if (content) { catalog_add(catalog, content); }
    return content;
}

const Content *catalog_find(const Catalog *catalog, const char *id) {
    int index = index_of(catalog, id);
    return index < catalog->level_count ? catalog->levels[index] : NULL;
}

const Content *catalog_find_hash(const Catalog *catalog, ContentHash hash) {
    for (int index = 0; index < catalog->level_count; index++) {
        if (memcmp(&catalog->levels[index]->hash, &hash, sizeof hash) == 0) { return catalog->levels[index]; }
    }
    return NULL;
}

void catalog_free(Catalog *catalog) {
    for (int index = 0; index < catalog->level_count; index++) { content_destroy(catalog->levels[index]); }
    free(catalog->levels);
    *catalog = (Catalog){0};
}
