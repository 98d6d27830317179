#include "content/bundle.h"

#include <stdlib.h>
#include <string.h>

static const char MAGIC[] = "RPB1";
enum { MAGIC_SIZE = sizeof MAGIC - 1, SIZE_BYTES = 4 };

struct BundleFile {
    int users;
    size_t head_size, size; /* Of its name and size; and of all that it adds to a bundle. */
    uint8_t packed[];
};

BundleFile *bundle_file_create(const char *name, const uint8_t *data, size_t size) {
    size_t name_size = strlen(name) + 1, head_size = name_size + SIZE_BYTES;
    BundleFile *file = allocate(1, sizeof *file + head_size + size + 1);
    file->users = 1;
    file->head_size = head_size;
    file->size = head_size + size;
    memcpy(file->packed, name, name_size);
    for (size_t byte = 0; byte < SIZE_BYTES; byte++) { file->packed[name_size + byte] = (uint8_t)(size >> (8 * byte)); }
    memcpy(file->packed + head_size, data, size);
    return file;
}

BundleFile *bundle_file_share(BundleFile *file) {
    file->users++;
    return file;
}

void bundle_file_release(BundleFile *file) {
    if (--file->users == 0) { free(file); }
}

Bytes bundle_file_bytes(BundleFile *file) {
    return (Bytes){file->packed + file->head_size, file->size - file->head_size};
}

bool bundle_add(Bundle *bundle, BundleFile *file) {
    size_t size = MAX(bundle->size, (size_t)MAGIC_SIZE) + file->size;
    if (bundle->count == BUNDLE_FILES_MAX || size > BUNDLE_SIZE_MAX) {
        bundle_file_release(file);
        return false;
    }
    bundle->files = reallocate(bundle->files, (size_t)bundle->count + 1, sizeof(BundleFile *));
    bundle->files[bundle->count++] = file;
    bundle->size = size;
    return true;
}

void bundle_free(Bundle *bundle) {
    for (int index = 0; index < bundle->count; index++) { bundle_file_release(bundle->files[index]); }
    free(bundle->files);
    *bundle = (Bundle){0};
}

size_t bundle_read(const Bundle *bundle, size_t offset, uint8_t *out, size_t capacity) {
    size_t copied = 0;
    for (int index = -1; index < bundle->count && copied < capacity; index++) {
        const uint8_t *part = index < 0 ? (const uint8_t *)MAGIC : bundle->files[index]->packed;
        size_t size = index < 0 ? MAGIC_SIZE : bundle->files[index]->size;
        size_t skipped = MIN(offset, size), taken = MIN(size - skipped, capacity - copied);
        memcpy(out + copied, part + skipped, taken);
        offset -= skipped;
        copied += taken;
    }
    return copied;
}

Bytes bundle_join(const Bundle *bundle) {
    uint8_t *data = allocate(bundle->size + 1, 1);
    return (Bytes){data, bundle_read(bundle, 0, data, bundle->size)};
}

bool bundle_index(BundleIndex *index, const uint8_t *bytes, size_t size) {
    if (size <= MAGIC_SIZE || size > BUNDLE_SIZE_MAX || memcmp(bytes, MAGIC, MAGIC_SIZE) != 0) { return false; }
    for (size_t at = MAGIC_SIZE; at < size;) {
        struct BundleEntry entry = {.name = (const char *)bytes + at};
        const char *end = memchr(entry.name, 0, size - at);
        if (!end) { return false; }
        size_t length = (size_t)(end - entry.name);
        at += length + 1 + SIZE_BYTES;
        if (length >= FILE_NAME_SIZE || at > size || index->count == BUNDLE_FILES_MAX) { return false; }
        for (size_t byte = 1; byte <= SIZE_BYTES; byte++) { entry.size = entry.size << 8 | bytes[at - byte]; }
        if (entry.size > size - at) { return false; }
        entry.data = bytes + at;
        at += entry.size;
        index->entries[index->count++] = entry;
    }
    return true;
}
