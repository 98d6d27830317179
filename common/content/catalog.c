#include "content/catalog.h"

#include "content/source.h"

#include <stdlib.h>
#include <string.h>

/* Takes over `content`, keeping the ids in order and each once. */
static void shelve(Catalog *catalog, Content *content) {
    int at = 0;
    while (at < catalog->level_count && strcmp(catalog->levels[at]->level.id.text, content->level.id.text) < 0) {
        at++;
    }
    if (catalog_find(catalog, content->level.id.text)) {
        content_destroy(catalog->levels[at]);
    } else {
        catalog->levels = reallocate(catalog->levels, (size_t)catalog->level_count + 1, sizeof(Content *));
        memmove(catalog->levels + at + 1, catalog->levels + at,
                (size_t)(catalog->level_count++ - at) * sizeof(Content *));
    }
    catalog->levels[at] = content;
}

bool catalog_load(Catalog *catalog, ContentFolders folders, Error *error) {
    *catalog = (Catalog){0};
    if (folders.overlay && !path_exists(folders.overlay)) {
        return error_set(error, "%s: no such folder", folders.overlay);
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
        if (ok) { shelve(catalog, content); }
    }
    names_free(&ids);
    if (!ok) { catalog_free(catalog); }
    return ok;
}

const Content *catalog_require(Catalog *catalog, ContentFolders folders, const char *level, Error *error) {
    const Content *known = catalog_find(catalog, level);
    if (known) { return known; }
    Content *content = content_load(folders, level, error);
    if (content) { shelve(catalog, content); }
    return content;
}

const Content *catalog_find(const Catalog *catalog, const char *id) {
    for (int index = 0; index < catalog->level_count; index++) {
        if (strcmp(catalog->levels[index]->level.id.text, id) == 0) { return catalog->levels[index]; }
    }
    return NULL;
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
