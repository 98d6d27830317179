#include "scenes/profile/store.h"

#include "platform/file_lock.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const Micros LOCK_PATIENCE = 2 * MICROS_PER_SECOND;

typedef struct {
    Path folder, original, rescue;
} StorePaths;

static StorePaths paths_of(const Store *store) {
    Path folder = path_of_user_folder(store->folder);
    return (StorePaths){folder, path_format("%s/%s.json", folder.text, store->name),
                        path_format("%s/%s.rescue.json", folder.text, store->name)};
}

static void *copy_of(const Store *store, const void *value) {
    return memcpy(allocate(1, store->size), value, store->size);
}

/* Leaves `value` alone unless the whole file is good. */
static bool read_if_there(const Store *store, const char *path, void *value, Error *error) {
    if (!path_exists(path)) { return true; }
    void *draft = copy_of(store, value);
    JsonFile file;
    store->read(json_open(&file, path, store->version, error), draft);
    bool ok = json_close(&file);
    if (ok) { memcpy(value, draft, store->size); }
    free(draft);
    return ok;
}

/* Adds the rescue file to `value`, which holds the original if there is one. Returns whether there was a good one. */
static bool add_rescued(const Store *store, const StorePaths *paths, void *value) {
    if (!path_exists(paths->rescue.text)) { return false; }
    void *rescued = copy_of(store, value);
    bool is_good = read_if_there(store, paths->rescue.text, rescued, &(Error){0});
    if (is_good && path_exists(paths->original.text)) {
        store->merge(value, NULL, rescued);
    } else if (is_good) {
        memcpy(value, rescued, store->size);
    }
    free(rescued);
    return is_good;
}

static bool write_file(const Store *store, const char *path, const void *value, Error *error) {
    json_t *root = json_pack("{s:i}", "version", store->version);
    store->write(root, value);
    char *text = json_dumps(root, JSON_INDENT(2));
    json_decref(root);
    bool ok = file_write(path, text, strlen(text), store->access, error);
    free(text);
    return ok;
}

/* `merged` starts as a copy of `saved`, which stands in where there is no file. */
static bool merge_into_file(const Store *store, const StorePaths *paths, void *merged, const void *saved,
                            const void *value, Error *error) {
    bool is_readable = read_if_there(store, paths->original.text, merged, error);
    if (!is_readable && !read_if_there(store, paths->rescue.text, merged, error)) { return false; }
    bool ends_rescue = is_readable && add_rescued(store, paths, merged);
    store->merge(merged, saved, value);
    if (!write_file(store, is_readable ? paths->original.text : paths->rescue.text, merged, error)) { return false; }
    if (ends_rescue) { file_remove(paths->rescue.text); }
    return true;
}

bool store_save_changes(const Store *store, void *saved, const void *value, Error *error) {
    StorePaths paths = paths_of(store);
    if (!folder_create(paths.folder.text, error)) { return false; }
    bool is_taken = false;
    FileLock *lock =
        file_lock(path_format("%s/.%s.lock", paths.folder.text, store->name).text, LOCK_PATIENCE, &is_taken, error);
    /* A file system with no locks is still saved to. */
    if (is_taken) { return false; }
    void *merged = copy_of(store, saved);
    bool ok = merge_into_file(store, &paths, merged, saved, value, error);
    free(merged);
    file_unlock(lock);
    if (ok) { memmove(saved, value, store->size); }
    return ok;
}

bool store_load(const Store *store, void *value, Error *error) {
    StorePaths paths = paths_of(store);
    if (!read_if_there(store, paths.original.text, value, error)) {
        read_if_there(store, paths.rescue.text, value, &(Error){0});
        return error_set(error, "%s. The file is kept as it is, and changes go to %s.rescue.json beside it.",
                         error->text, store->name);
    }
    /* Saving no change ends the rescue, which would otherwise override later edits to the original. */
    if (add_rescued(store, &paths, value)) { store_save_changes(store, value, value, &(Error){0}); }
    return path_exists(paths.original.text) || read_if_there(store, paths.rescue.text, value, error);
}

void store_read_bytes(Json object, const char *key, uint8_t *bytes, size_t size) {
    const char *hex = json_text(object, key);
    if (strlen(hex) != 2 * size || sodium_hex2bin(bytes, size, hex, 2 * size, NULL, NULL, NULL) != 0) {
        json_fail(json_at(object, key), "must be %zu hexadecimal digits", 2 * size);
    }
}

json_t *store_bytes(const uint8_t *bytes, size_t size) {
    char *hex = allocate(2 * size + 1, 1);
    json_t *text = json_string(sodium_bin2hex(hex, 2 * size + 1, bytes, size));
    free(hex);
    return text;
}

int store_read_names(Json object, const char *key, Name *names, int max) {
    Json list = json_list(object, key, 0, max);
    for (int index = 0; index < list.count; index++) {
        json_copy_text(json_item(list, index), NULL, names[index].text, sizeof(Name), NULL);
    }
    return list.count;
}

json_t *store_names(const Name *names, int count) {
    json_t *list = json_array();
    for (int index = 0; index < count; index++) { json_array_append_new(list, json_string(names[index].text)); }
    return list;
}
