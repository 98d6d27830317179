#include "content/source.h"

#include "content/content_files.h"
#include "core/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Source {
    ContentFolders folders; /* None, for a peer's bundle. */
    Path adopted;
    BundleIndex given;
    SourceFile files[BUNDLE_FILES_MAX];
    int file_count;
    Bundle bundle;
};

Source *source_of_folders(ContentFolders folders) {
    Source *source = allocate(1, sizeof *source);
    source->folders = folders;
    return source;
}

Source *source_of_bundle(const uint8_t *bundle, size_t size, FileName *first, Error *error) {
    Source *source = allocate(1, sizeof *source);
    if (!bundle_index(&source->given, bundle, size)) {
        error_set(error, "the content bundle is damaged, too large, or from another version of Riposte");
        source_destroy(source);
        return NULL;
    }
    snprintf(first->text, sizeof first->text, "%s", source->given.entries[0].name);
    return source;
}

void source_overlay(Source *source, ContentFolders folders) { source->folders = folders; }

void source_destroy(Source *source) {
    for (int index = 0; index < source->file_count; index++) { free(source->files[index].label); }
    bundle_free(&source->bundle);
    free(source);
}

void source_cache_free(SourceCache *cache) {
    for (int index = 0; index < cache->count; index++) {
        json_memo_free(cache->files[index].memo);
        free(cache->files[index].memo);
        free(cache->files[index].label);
        bundle_file_release(cache->files[index].packed);
    }
    free(cache->files);
    kits_release(cache->kits);
}

static char *copy_of_text(const char *text, size_t length) { return (char *)bytes_copy(text, length).data; }

/* Takes over `packed`. */
static SourceFile *keep(Source *source, const char *name, const char *label, BundleFile *packed, Error *error) {
    if (!bundle_add(&source->bundle, packed)) {
        error_set(error, "%s: takes the level over the limit of %d files and %d bytes in all", label, BUNDLE_FILES_MAX,
                  BUNDLE_SIZE_MAX);
        return NULL;
    }
    SourceFile *file = &source->files[source->file_count++];
    snprintf(file->name.text, sizeof file->name.text, "%s", name);
    file->label = copy_of_text(label, strlen(label));
    file->packed = packed;
    file->bytes = bundle_file_bytes(packed);
    return file;
}

/* Drops a UTF-8 byte-order mark and the CR of each CRLF, so that a level's hash, and with it its best times, does
 * not depend on the editor that last saved it. */
static Bytes in_plain_form(Bytes text) {
    size_t size = 0;
    for (size_t at = text_mark_size(text.data, text.size); at < text.size; at++) {
        if (text.data[at] != '\r' || text.data[at + 1] != '\n') { text.data[size++] = text.data[at]; }
    }
    return (Bytes){text.data, size};
}

static SourceFile *keep_file(Source *source, const ContentFile *file, Error *error) {
    Bytes bytes;
    if (!content_read(file, BUNDLE_SIZE_MAX, &bytes, error)) { return NULL; }
    bytes = in_plain_form(bytes);
    BundleFile *packed = bundle_file_create(file->name.text, bytes.data, bytes.size);
    free(bytes.data);
    return keep(source, file->name.text, file->path.text, packed, error);
}

const SourceFile *source_adopt(Source *source, const char *path, const char *folder, Error *error) {
    source->adopted = path_format("%s", path);
    source->folders.adopted = source->adopted.text;
    source->folders.adopted_as = folder;
    ContentFile file = content_file_at(path);
    snprintf(file.name.text, sizeof file.name.text, "%s/%s", folder, path_last_part(path));
    return keep_file(source, &file, error);
}

static const struct BundleEntry *entry_named(const Source *source, const char *name) {
    for (int index = 0; index < source->given.count; index++) {
        if (strcmp(source->given.entries[index].name, name) == 0) { return &source->given.entries[index]; }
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
    const struct BundleEntry *entry = entry_named(source, name);
    ContentFile file = content_find(source->folders, name);
    if (entry && (!file.exists || content_is_built_in(&file))) {
        return keep(source, name, name, bundle_file_create(name, entry->data, entry->size), error);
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
        (SourceFile){file->name, copy_of_text(file->label, strlen(file->label)), bundle_file_share(file->packed),
                     file->bytes, allocate(1, sizeof(JsonMemo))};
    return &cache->files[cache->count++];
}

const SourceFile *source_read(Source *source, const char *name, Error *error) {
    const SourceFile *known = file_named(source->files, source->file_count, name);
    if (known) { return known; }
    SourceCache *cache = source->folders.cache;
    if (!cache || strncmp(name, "assets/", strlen("assets/")) != 0) { return read_anew(source, name, error); }
    const SourceFile *cached = file_named(cache->files, cache->count, name);
    SourceFile *file = cached ? keep(source, name, cached->label, bundle_file_share(cached->packed), error)
                              : read_anew(source, name, error);
    if (file) { file->memo = (cached ? cached : cache_add(cache, file))->memo; }
    return file;
}

const SourceFile *source_file(const Source *source, int index) {
    return index < source->file_count ? &source->files[index] : NULL;
}

Bundle source_take_bundle(Source *source) {
    Bundle bundle = source->bundle;
    source->bundle = (Bundle){0};
    return bundle;
}

SourceCache *source_cache(const Source *source) { return source->folders.cache; }

Names source_list(const Source *source, const char *folder, const char *extension) {
    ContentFolders listed = source->folders;
    if (source->given.count > 0) { listed.built_in = NULL; }
    Names names = content_list(listed, folder, extension);
    for (int index = 0; index < source->given.count; index++) {
        names_add_if_in(&names, source->given.entries[index].name, folder, extension);
    }
    return names;
}

Hint source_hint(const Source *source, const char *folder, const char *extension, const char *typed) {
    Names names = source_list(source, folder, extension);
    Hint hint = spelling_hint(typed, (const char *const *)names.items, names.count);
    names_free(&names);
    return hint;
}
