/* A JSON file that the player keeps, in an XDG folder: versioned, and replaced atomically.
 * One that cannot be read is never written. NAME.rescue.json stands in for it until it is mended or removed. */
#pragma once

#include "content/json_reader.h"

#include <jansson.h>

typedef struct {
    const char *name; /* Without ".json". */
    UserFolder folder;
    FileAccess access;
    int version;
    size_t size; /* Of the value, which owns no memory. */
    void (*read)(Json root, void *value);
    void (*write)(json_t *root, const void *value); /* `root` already has its version. */
} Store;

/* `value` holds the defaults, and keeps them unless a whole file is good. No file is no error.
 * After false, `error` is for the player, and `value` is still fit for use. */
bool store_load(const Store *store, void *value, Error *error);

bool store_save(const Store *store, const void *value, Error *error);

/* Bytes as hexadecimal digits, for a Store's two functions. */
void store_read_bytes(Json object, const char *key, uint8_t *bytes, size_t size);
json_t *store_bytes(const uint8_t *bytes, size_t size);
