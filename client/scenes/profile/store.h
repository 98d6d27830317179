/* A JSON file that the player keeps: versioned, replaced atomically, and shared by all of their windows.
 * One that cannot be read is never written. NAME.rescue.json stands in for it, and is merged into it once it has been
 * mended or removed. */
#pragma once

#include "content/json_reader.h"
#include "content/name.h"

#include <jansson.h>

typedef struct {
    const char *name; /* Without ".json". */
    UserFolder folder;
    FileAccess access;
    int version;
    size_t size; /* Of the value, which owns no memory. */
    void (*read)(Json root, void *value);
    void (*write)(json_t *root, const void *value); /* `root` already has its version. */
    /* Makes in `onto` the changes that led from `before` to `after`. With a NULL `before`, `after` is a rescue file. */
    void (*merge)(void *onto, const void *before, const void *after);
} Store;

/* `value` holds the defaults, and keeps them unless a whole file is good. No file is no error.
 * After false, `error` is for the player, and `value` is still fit for use. */
bool store_load(const Store *store, void *value, Error *error);

/* Merges into the file whatever differs between `saved` and `value`, so that another window's changes stay.
 * `saved` is a copy of the value as it was last loaded or saved, and success brings it up to date. */
bool store_save_changes(const Store *store, void *saved, const void *value, Error *error);

/* Bytes as hexadecimal digits, for a Store's two functions. */
void store_read_bytes(Json object, const char *key, uint8_t *bytes, size_t size);
json_t *store_bytes(const uint8_t *bytes, size_t size);

/* A list of names. Reading returns how many there are. */
int store_read_names(Json object, const char *key, Name *names, int max);
json_t *store_names(const Name *names, int count);
