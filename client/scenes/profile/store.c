#include "scenes/profile/store.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static Path path_of(const Store *store, bool rescue) {
    return path_format("%s/%s%s.json", path_of_user_folder(store->folder).text, store->name, rescue ? ".rescue" : "");
}

/* With a NULL `value` it only checks. */
static bool read_if_there(const Store *store, const char *path, void *value, Error *error) {
    if (!path_exists(path)) { return true; }
    void *draft = allocate(1, store->size);
    if (value) { memcpy(draft, value, store->size); }
    JsonFile file;
    store->read(json_open(&file, path, store->version, error), draft);
    bool ok = json_close(&file);
    if (ok && value) { memcpy(value, draft, store->size); }
    free(draft);
    return ok;
}

bool store_load(const Store *store, void *value, Error *error) {
    Path path = path_of(store, false), rescue = path_of(store, true);
    if (!path_exists(path.text)) { return read_if_there(store, rescue.text, value, error); }
    if (read_if_there(store, path.text, value, error)) { return true; }
    read_if_there(store, rescue.text, value, &(Error){0});
    return error_set(error, "%s. The file is kept as it is, and changes go to %s.rescue.json beside it.", error->text,
                     store->name);
}

bool store_save(const Store *store, const void *value, Error *error) {
    Path path = path_of(store, false);
    if (!read_if_there(store, path.text, NULL, error)) {
        path = path_of(store, true);
        if (!read_if_there(store, path.text, NULL, error)) { return false; }
    }
    json_t *root = json_pack("{s:i}", "version", store->version);
    store->write(root, value);
    char *text = json_dumps(root, JSON_INDENT(2));
    json_decref(root);
    bool ok = folder_create(path_parent(path.text).text, error) &&
              file_write(path.text, text, strlen(text), store->access, error);
    free(text);
    return ok;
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
