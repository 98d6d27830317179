#include "content/source.h"

#include "content/content_files.h"
#include "core/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char MAGIC[] = "RPB1";
enum { MAGIC_SIZE = sizeof MAGIC - 1, SIZE_BYTES = 4 };

typedef struct {
    const char *name;
    const uint8_t *data;
    size_t size;
} PackedFile;

struct Source {
    ContentFolders folders; /* None, for a peer's bundle. */
    Path adopted;
    PackedFile entries[BUNDLE_FILES_MAX];
    int entry_count;
    SourceFile files[BUNDLE_FILES_MAX];
    int file_count;
    size_t packed_size;
};

static Source *source_create(void) {
    Source *source = allocate(1, sizeof *source);
    source->packed_size = MAGIC_SIZE;
    return source;
}

Source *source_of_folders(ContentFolders folders) {
    Source *source = source_create();
    source->folders = folders;
    return source;
}

static bool index_bundle(Source *source, const uint8_t *bundle, size_t size) {
    if (size <= MAGIC_SIZE || size > BUNDLE_SIZE_MAX || memcmp(bundle, MAGIC, MAGIC_SIZE) != 0) { return false; }
    for (size_t at = MAGIC_SIZE; at < size;) {
        PackedFile entry = {.name = (const char *)bundle + at};
        const char *end = memchr(entry.name, 0, size - at);
        if (!end) { return false; }
        size_t length = (size_t)(end - entry.name);
        at += length + 1 + SIZE_BYTES;
        if (length >= FILE_NAME_SIZE || at > size || source->entry_count == BUNDLE_FILES_MAX) { return false; }
        for (size_t byte = 1; byte <= SIZE_BYTES; byte++) { entry.size = entry.size << 8 | bundle[at - byte]; }
        if (entry.size > size - at) { return false; }
        entry.data = bundle + at;
        at += entry.size;
        source->entries[source->entry_count++] = entry;
    }
    return true;
}

Source *source_of_bundle(const uint8_t *bundle, size_t size, FileName *first, Error *error) {
    Source *source = source_create();
    if (!index_bundle(source, bundle, size)) {
        error_set(error, "the content bundle is damaged, too large, or from another version of Riposte");
        source_destroy(source);
        return NULL;
    }
    snprintf(first->text, sizeof first->text, "%s", source->entries[0].name);
    return source;
}

void source_overlay(Source *source, ContentFolders folders) { source->folders = folders; }

static void free_files(SourceFile *files, int count) {
    for (int index = 0; index < count; index++) {
        free(files[index].label);
        free(files[index].bytes.data);
    }
}

void source_destroy(Source *source) {
    free_files(source->files, source->file_count);
    free(source);
}

void source_cache_free(SourceCache *cache) {
    for (int index = 0; index < cache->count; index++) {
        json_memo_free(cache->files[index].memo);
        free(cache->files[index].memo);
    }
    free_files(cache->files, cache->count);
    free(cache->files);
}

static char *copy_of_text(const char *text, size_t length) { return (char *)bytes_copy(text, length).data; }

/* Takes over `bytes`. */
static SourceFile *keep(Source *source, const char *name, const char *label, Bytes bytes, Error *error) {
    source->packed_size += strlen(name) + 1 + SIZE_BYTES + bytes.size;
    if (source->file_count == BUNDLE_FILES_MAX || source->packed_size > BUNDLE_SIZE_MAX) {
        error_set(error, "%s: takes the level over the limit of %d files and %d bytes in all", label, BUNDLE_FILES_MAX,
                  BUNDLE_SIZE_MAX);
        free(bytes.data);
        return NULL;
    }
    SourceFile *file = &source->files[source->file_count++];
    snprintf(file->name.text, sizeof file->name.text, "%s", name);
    file->label = copy_of_text(label, strlen(label));
    file->bytes = bytes;
    return file;
}

/* Drops a UTF-8 byte-order mark and the CR of each CRLF, so that a level's hash, and with it its best times, does
 * not depend on the editor that last saved it. */
static Bytes in_plain_form(Bytes text) {
    size_t size = 0;
    for (size_t at = text_mark_size(text.data, text.size); at < text.size; at++) {
        if (text.data[at] != '\r' || text.data[at + 1] != '\n') { text.data[size++] = text.data[at]; }
    }
    text.data[size] = 0;
    return (Bytes){text.data, size};
}

static SourceFile *keep_file(Source *source, const ContentFile *file, Error *error) {
    Bytes bytes;
    if (!content_read(file, BUNDLE_SIZE_MAX, &bytes, error)) { return NULL; }
    return keep(source, file->name.text, file->path.text, in_plain_form(bytes), error);
}

const SourceFile *source_adopt(Source *source, const char *path, const char *folder, Error *error) {
    source->adopted = path_format("%s", path);
    source->folders.adopted = source->adopted.text;
    source->folders.adopted_as = folder;
    ContentFile file = content_file_at(path);
    snprintf(file.name.text, sizeof file.name.text, "%s/%s", folder, path_last_part(path));
    return keep_file(source, &file, error);
}

static const PackedFile *entry_named(const Source *source, const char *name) {
    for (int index = 0; index < source->entry_count; index++) {
        if (strcmp(source->entries[index].name, name) == 0) { return &source->entries[index]; }
    }
    return NULL;
}

bool source_has(const Source *source, const char *name) {
    return entry_named(source, name) || content_find(source->folders, name).exists;
}

static const char *place_searched(const Source *source) {
    const ContentFolders *folders = &source->folders;
    const char *place = folders->built_in ? folders->built_in : "the content bundle";
    for (const char *const *overlay = folders->overlays; *overlay; overlay++) { place = *overlay; }
    return place;
}

static const SourceFile *file_named(const SourceFile *files, int count, const char *name) {
    for (int index = 0; index < count; index++) {
        if (strcmp(files[index].name.text, name) == 0) { return &files[index]; }
    }
    return NULL;
}

static SourceFile *read_anew(Source *source, const char *name, Error *error) {
    const PackedFile *entry = entry_named(source, name);
    ContentFile file = content_find(source->folders, name);
    if (entry && (!file.exists || content_is_built_in(&file))) {
        return keep(source, name, name, bytes_copy(entry->data, entry->size), error);
    }
    /* A link in someone else's content must not put one of the host's own files into the bundle. */
    if (file.exists) { return content_stays_inside(&file, error) ? keep_file(source, &file, error) : NULL; }
    const char *adopted = source->folders.adopted;
    error_set(error, "%s: no such file in %s", name, adopted ? path_parent(adopted).text : place_searched(source));
    return NULL;
}

static const SourceFile *cache_add(SourceCache *cache, const SourceFile *file) {
    cache->files = reallocate(cache->files, (size_t)cache->count + 1, sizeof *file);
    cache->files[cache->count] =
        (SourceFile){file->name, copy_of_text(file->label, strlen(file->label)),
                     bytes_copy(file->bytes.data, file->bytes.size), allocate(1, sizeof(JsonMemo))};
    return &cache->files[cache->count++];
}

const SourceFile *source_read(Source *source, const char *name, Error *error) {
    const SourceFile *known = file_named(source->files, source->file_count, name);
    if (known) { return known; }
    SourceCache *cache = source->folders.cache;
    if (!cache || strncmp(name, "assets/", strlen("assets/")) != 0) { return read_anew(source, name, error); }
    const SourceFile *cached = file_named(cache->files, cache->count, name);
    SourceFile *file =
        cached ? keep(source, name, cached->label, bytes_copy(cached->bytes.data, cached->bytes.size), error)
               : read_anew(source, name, error);
    if (file) { file->memo = (cached ? cached : cache_add(cache, file))->memo; }
    return file;
}

const SourceFile *source_file(const Source *source, int index) {
    return index < source->file_count ? &source->files[index] : NULL;
}

static uint8_t *put(uint8_t *at, const void *data, size_t size) { return (uint8_t *)memcpy(at, data, size) + size; }

Bytes source_pack(const Source *source) {
    Bytes bundle = {allocate(source->packed_size + 1, 1), source->packed_size};
    uint8_t *at = put(bundle.data, MAGIC, MAGIC_SIZE);
    for (const SourceFile *file = source->files; file < source->files + source->file_count; file++) {
        at = put(at, file->name.text, strlen(file->name.text) + 1);
        for (int byte = 0; byte < SIZE_BYTES; byte++) { *at++ = (uint8_t)(file->bytes.size >> (8 * byte)); }
        at = put(at, file->bytes.data, file->bytes.size);
    }
    return bundle;
}

Names source_list(const Source *source, const char *folder, const char *extension) {
    ContentFolders listed = source->folders;
    if (source->entry_count > 0) { listed.built_in = NULL; }
    Names names = content_list(listed, folder, extension);
    for (int index = 0; index < source->entry_count; index++) {
        names_add_if_in(&names, source->entries[index].name, folder, extension);
    }
    return names;
}

Hint source_hint(const Source *source, const char *folder, const char *extension, const char *typed) {
    Names names = source_list(source, folder, extension);
    Hint hint = spelling_hint(typed, (const char *const *)names.items, names.count);
    names_free(&names);
    return hint;
}
