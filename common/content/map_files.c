#include "content/map_files.h"

#include "content/content_files.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

static const char *const ENDINGS[] = {".tmx", ".tmj", ".json"};

bool has_map_ending(const char *path) {
    bool has = false;
    for (size_t at = 0; at < COUNT_OF(ENDINGS); at++) { has |= path_has_extension(path, ENDINGS[at]); }
    return has;
}

bool holds_map(ContentFile file) {
    const char *path = file.path.text;
    file.watch = NULL; /* A look is no use of it. */
    if (!path_has_extension(path, ".json")) { return has_map_ending(path); }
    Bytes bytes;
    Error unused;
    if (!content_read(&file, BUNDLE_SIZE_MAX, &bytes, &unused)) { return path_status(path).size > BUNDLE_SIZE_MAX; }
    /* Keys that Tiled writes in no other file, and that none of the game's own has. */
    char *converted = text_from_utf16(bytes.data, bytes.size);
    const char *text = converted ? converted : (const char *)bytes.data;
    bool is_map = strstr(text, "\"tilesets\"") || strstr(text, "\"infinite\"") || strstr(text, "\"tilelayer\"") ||
                  (strstr(text, "\"layers\"") && strstr(text, "\"objectgroup\""));
    free(converted);
    free(bytes.data);
    return is_map;
}

bool is_map_file(const char *path) { return holds_map(content_file_at(path)); }

Path map_name_of(ContentFolders folders, const char *id) {
    Path chosen = path_format("levels/%s%s", id, ENDINGS[0]);
    int layer = 0;
    for (size_t at = 0; at < COUNT_OF(ENDINGS); at++) {
        Path name = path_format("levels/%s%s", id, ENDINGS[at]);
        ContentFile file = content_find(folders, name.text);
        if (file.layer <= layer || !holds_map(file)) { continue; }
        chosen = name;
        layer = file.layer;
    }
    return chosen;
}

static int by_bytes(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

Names map_ids(ContentFolders folders) {
    Names ids = {.items = allocate(1, sizeof(char *))};
    for (size_t ending = 0; ending < COUNT_OF(ENDINGS); ending++) {
        Names listed = content_list(folders, "levels", ENDINGS[ending]);
        for (size_t at = 0; at < listed.count; at++) {
            if (!path_has_extension(map_name_of(folders, listed.items[at]).text, ENDINGS[ending])) { continue; }
            ids.items = reallocate(ids.items, ids.count + 1, sizeof(char *));
            ids.items[ids.count++] = listed.items[at];
            listed.items[at] = NULL;
        }
        names_free(&listed);
    }
    qsort(ids.items, ids.count, sizeof(char *), by_bytes);
    return ids;
}
