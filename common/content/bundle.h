/* The files of one level, as they are hashed, sent and recorded: "RPB1", then for each its name, a zero byte, its size
 * in four little-endian bytes, and its bytes. Levels that are loaded together hold one copy of a file that they share.
 */
#pragma once

#include "content/folders.h"

enum { BUNDLE_FILES_MAX = 256 };

/* Those who share one must be used by one thread at a time. */
typedef struct BundleFile BundleFile;

BundleFile *bundle_file_create(const char *name, const uint8_t *data, size_t size);
BundleFile *bundle_file_share(BundleFile *file);
void bundle_file_release(BundleFile *file);

/* Borrowed, and followed by a zero byte. */
Bytes bundle_file_bytes(BundleFile *file);

/* Starts zeroed. */
typedef struct {
    BundleFile **files;
    int count;
    size_t size;
} Bundle;

/* Takes over the file. False if that takes the bundle over its limits, and then it is released. */
bool bundle_add(Bundle *bundle, BundleFile *file);

void bundle_free(Bundle *bundle);

/* Copies what fits of its bytes from `offset` on, and returns how many. */
size_t bundle_read(const Bundle *bundle, size_t offset, uint8_t *out, size_t capacity);

/* All its bytes, to be freed. */
Bytes bundle_join(const Bundle *bundle);

/* Where the files are in a bundle's bytes, which it borrows. */
typedef struct {
    struct BundleEntry {
        const char *name;
        const uint8_t *data;
        size_t size;
    } entries[BUNDLE_FILES_MAX];
    int count;
} BundleIndex;

/* `index` starts zeroed. False if the bytes are malformed, or hold no file. */
bool bundle_index(BundleIndex *index, const uint8_t *bytes, size_t size);
