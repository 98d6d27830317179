#include "content/source.h"

#include "core/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char MAGIC[] = "RPB1";
enum { MAGIC_SIZE = sizeof MAGIC - 1, SIZE_BYTES = 4, ROOTS_MAX = OVERLAYS_MAX + 3 };

/* A folder that stands in for the names that start with `prefix`. */
typedef struct {
    FileName prefix;
    Path folder;
    bool trusted; /* Its links may lead anywhere. */
} SourceRoot;

typedef struct {
    const char *name;
    const uint8_t *data;
    size_t size;
} PackedFile;

struct Source {
    SourceRoot roots[ROOTS_MAX]; /* Later ones hide earlier ones. */
    int root_count;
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

static void add_root(Source *source, const char *prefix, const char *folder) {
    SourceRoot *root = &source->roots[source->root_count++];
    snprintf(root->prefix.text, sizeof root->prefix.text, "%s", prefix);
    root->folder = path_format("%s", folder);
}

Source *source_of_folders(ContentFolders folders) {
    Source *source = source_create();
    add_root(source, "", folders.built_in);
    source->roots[0].trusted = true;
    for (const char **overlay = folders.overlays; *overlay; overlay++) { add_root(source, "", *overlay); }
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

void source_destroy(Source *source) {
    for (int index = 0; index < source->file_count; index++) {
        free(source->files[index].label);
        free(source->files[index].bytes.data);
    }
    free(source);
}

static Bytes copy_of(const void *data, size_t size) { return (Bytes){memcpy(allocate(size + 1, 1), data, size), size}; }

static char *copy_of_text(const char *text, size_t length) { return (char *)copy_of(text, length).data; }

/* Takes over `bytes`. */
static const SourceFile *keep(Source *source, const char *name, const char *label, Bytes bytes, Error *error) {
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

static const SourceFile *keep_from_disk(Source *source, const char *name, const char *path, Error *error) {
    Bytes bytes;
    return file_read(path, BUNDLE_SIZE_MAX, &bytes, error) ? keep(source, name, path, in_plain_form(bytes), error)
                                                           : NULL;
}

const SourceFile *source_adopt(Source *source, const char *path, const char *folder, Error *error) {
    Path parent = path_parent(path);
    Path real;
    Path tail = path_format("/%s", folder);
    if (path_resolve(parent.text, &real) && strlen(real.text) > strlen(tail.text)) {
        char *end = real.text + strlen(real.text) - strlen(tail.text);
        if (strcmp(end, tail.text) == 0) {
            *end = '\0';
            add_root(source, "", real.text);
        }
    }
    add_root(source, path_format("%s/", folder).text, parent.text);
    return keep_from_disk(source, path_format("%s/%s", folder, path_last_part(path)).text, path, error);
}

static bool path_under(const SourceRoot *root, const char *name, Path *path) {
    size_t length = strlen(root->prefix.text);
    if (strncmp(name, root->prefix.text, length) != 0) { return false; }
    *path = path_format("%s/%s", root->folder.text, name + length);
    return !path_is_free(path->text);
}

static const SourceRoot *root_with(const Source *source, const char *name, Path *path) {
    for (int index = source->root_count - 1; index >= 0; index--) {
        if (path_under(&source->roots[index], name, path)) { return &source->roots[index]; }
    }
    return NULL;
}

static const PackedFile *entry_named(const Source *source, const char *name) {
    for (int index = 0; index < source->entry_count; index++) {
        if (strcmp(source->entries[index].name, name) == 0) { return &source->entries[index]; }
    }
    return NULL;
}

bool source_has(const Source *source, const char *name) {
    Path path;
    return entry_named(source, name) || root_with(source, name, &path);
}

/* A link in someone else's content must not put one of the host's own files into the bundle. */
static bool stays_inside(const SourceRoot *root, const char *path) {
    Path folder;
    Path file;
    if (root->trusted) { return true; }
    if (!path_resolve(root->folder.text, &folder) || !path_resolve(path, &file)) { return false; }
    size_t length = strlen(folder.text);
    return strncmp(file.text, folder.text, length) == 0 && file.text[length] == '/';
}

const SourceFile *source_read(Source *source, const char *name, Error *error) {
    for (int index = 0; index < source->file_count; index++) {
        if (strcmp(source->files[index].name.text, name) == 0) { return &source->files[index]; }
    }
    const PackedFile *entry = entry_named(source, name);
    if (entry) { return keep(source, name, name, copy_of(entry->data, entry->size), error); }
    Path path;
    const SourceRoot *root = root_with(source, name, &path);
    bool is_out_of_reach = root && !path_exists(path.text) && !path_is_link(path.text); /* Reading says why. */
    if (is_out_of_reach || (root && stays_inside(root, path.text))) {
        return keep_from_disk(source, name, path.text, error);
    }
    if (root && !path_exists(path.text)) {
        error_set(error, "%s: is a link to a file that is not there", path.text);
    } else if (root) {
        error_set(error, "%s: is a link that leaves the content folder; put a copy there", path.text);
    } else {
        error_set(error, "%s: no such file in %s", name,
                  source->root_count ? source->roots[source->root_count - 1].folder.text : "the content bundle");
    }
    return NULL;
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

bool source_resolve(const char *from, const char *reference, FileName *out) {
    bool absolute = reference[0] == '/' || reference[0] == '\\' || strchr(reference, ':');
    if (absolute || strlen(reference) >= FILE_NAME_SIZE) { return false; }
    Path joined = path_format("%s/../%s", from, reference);
    size_t length = 0;
    for (char *rest = joined.text; *rest;) {
        const char *part = rest;
        rest += strcspn(rest, "/\\");
        if (*rest) { *rest++ = '\0'; }
        if (strcmp(part, "..") == 0) {
            if (length == 0) { return false; }
            while (length > 0 && out->text[--length] != '/') {}
        } else if (part[0] && strcmp(part, ".") != 0) {
            length += (size_t)snprintf(out->text + length, sizeof out->text - length, "%s%s", length ? "/" : "", part);
            if (length >= sizeof out->text) { return false; }
        }
    }
    out->text[length] = '\0';
    return length > 0;
}

static void insert_sorted(Names *names, char *name) {
    size_t at = 0;
    while (at < names->count && strcmp(names->items[at], name) < 0) { at++; }
    if (at < names->count && strcmp(names->items[at], name) == 0) {
        free(name);
        return;
    }
    names->items = reallocate(names->items, names->count + 1, sizeof(char *));
    memmove(names->items + at + 1, names->items + at, (names->count++ - at) * sizeof(char *));
    names->items[at] = name;
}

Names source_list(const Source *source, const char *folder, const char *extension) {
    Names names = {0};
    for (int index = 0; index < source->root_count; index++) {
        Path path;
        if (!path_under(&source->roots[index], path_format("%s/", folder).text, &path)) { continue; }
        Names listed;
        Error unused; /* content_folders_check reports a folder that cannot be listed. */
        folder_list(path.text, &listed, &unused);
        for (size_t at = 0; at < listed.count; at++) {
            const char *name = listed.items[at];
            if (name[0] == '.' || !path_has_extension(name, extension)) { continue; }
            insert_sorted(&names, copy_of_text(name, strlen(name) - strlen(extension)));
        }
        names_free(&listed);
    }
    return names;
}

Hint source_hint(const Source *source, const char *folder, const char *extension, const char *typed) {
    Names names = source_list(source, folder, extension);
    Hint hint = spelling_hint(typed, (const char *const *)names.items, names.count);
    names_free(&names);
    return hint;
}
