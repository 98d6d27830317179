#include "ops/key_file.h"

#include "core/text.h"
#include "platform/files.h"

#include <jansson.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_FILE_VERSION = 1, KEY_FILE_SIZE_MAX = 4096 };

static bool create(const char *path, Error *error) {
    ServerKey key = server_key_generate();
    char digits[2 * sizeof key.secret + 1];
    sodium_bin2hex(digits, sizeof digits, key.secret, sizeof key.secret);
    char text[sizeof digits + 64];
    snprintf(text, sizeof text, "{\"version\": %d, \"secret\": \"%s\"}\n", KEY_FILE_VERSION, digits);
    return folder_create(path_parent(path).text, error) && file_create(path, text, strlen(text), FILE_SECRET, error);
}

/* Returns what is wrong, or NULL. */
static const char *decode(const json_t *root, ServerKey *key) {
    json_int_t version = json_integer_value(json_object_get(root, "version"));
    if (version > KEY_FILE_VERSION) { return "version: written by a newer release of the server"; }
    if (version != KEY_FILE_VERSION) { return "not a server key file"; }
    const char *digits = json_string_value(json_object_get(root, "secret"));
    uint8_t secret[sizeof key->secret];
    if (!digits || strlen(digits) != 2 * sizeof secret ||
        sodium_hex2bin(secret, sizeof secret, digits, strlen(digits), NULL, NULL, NULL) != 0) {
        return "secret: expected 64 hexadecimal digits";
    }
    *key = server_key_from_secret(secret);
    return NULL;
}

bool key_file_read(const char *path, ServerKey *key, Error *error) {
    Bytes file;
    if (!file_read(path, KEY_FILE_SIZE_MAX, &file, error)) { return false; }
    size_t mark = text_mark_size(file.data, file.size);
    json_t *root = json_loadb((const char *)file.data + mark, file.size - mark, JSON_REJECT_DUPLICATES, NULL);
    const char *problem = file.size == 0 ? "not a server key file: it is empty"
                          : root         ? decode(root, key)
                                         : "not a server key file: its JSON is not valid";
    json_decref(root);
    free(file.data);
    return !problem || error_set(error, "%s: %s; restore it, or remove it to make a new key", path, problem);
}

/* A new key is read back, because another server may have made the file first. */
bool key_file_open(const char *path, ServerKey *key, Error *error) {
    return (!path_is_free(path) || create(path, error)) && key_file_read(path, key, error);
}
