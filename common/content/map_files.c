#include "content/map_files.h"

#include <stdlib.h>
#include <string.h>

static const char *const ENDINGS[] = {".tmx", ".tmj", ".json"};

bool has_map_ending(const char *path) {
    bool has = false;
    for (size_t at = 0; at < COUNT_OF(ENDINGS); at++) { has |= path_has_extension(path, ENDINGS[at]); }
    return has;
}

bool is_map_file(const char *path) {
    if (!path_has_extension(path, ".json")) { return has_map_ending(path); }
    Bytes bytes;
    Error unused;
    if (!file_read(path, BUNDLE_SIZE_MAX, &bytes, &unused)) { return path_status(path).size > BUNDLE_SIZE_MAX; }
    /* Keys that Tiled writes in no other file, and that none of the game's own has. */
    const char *text = (const char *)bytes.data;
    bool is_map = strstr(text, "\"tilesets\"") || strstr(text, "\"infinite\"") || strstr(text, "\"tilelayer\"") ||
                  (strstr(text, "\"layers\"") && strstr(text, "\"objectgroup\""));
    free(bytes.data);
    return is_map;
}

static void find_in(const char *folder, const char *id, Path *name) {
    for (size_t at = 0; at < COUNT_OF(ENDINGS); at++) {
        Path path = path_format("%s/levels/%s%s", folder, id, ENDINGS[at]);
        if (path_is_free(path.text) || !is_map_file(path.text)) { continue; }
        *name = path_format("levels/%s%s", id, ENDINGS[at]);
        return;
    }
}

Path map_name_of(ContentFolders folders, const char *id) {
    Path name = path_format("levels/%s%s", id, ENDINGS[0]);
    find_in(folders.built_in, id, &name);
    for (const char **overlay = folders.overlays; *overlay; overlay++) { find_in(*overlay, id, &name); }
    return name;
}

static int by_bytes(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

Names map_ids(ContentFolders folders) {
    Source *source = source_of_folders(folders);
    Names ids = {.items = allocate(1, sizeof(char *))};
    for (size_t ending = 0; ending < COUNT_OF(ENDINGS); ending++) {
        Names listed = source_list(source, "levels", ENDINGS[ending]);
        for (size_t at = 0; at < listed.count; at++) {
            if (!path_has_extension(map_name_of(folders, listed.items[at]).text, ENDINGS[ending])) { continue; }
            ids.items = reallocate(ids.items, ids.count + 1, sizeof(char *));
            ids.items[ids.count++] = listed.items[at];
            listed.items[at] = NULL;
        }
        names_free(&listed);
    }
    source_destroy(source);
    qsort(ids.items, ids.count, sizeof(char *), by_bytes);
    return ids;
}
