#include "web/site.h"

#include "content/inflate.h"
#include "content/name.h"
#include "core/text.h"

#include <event2/buffer.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_SIZE_MAX = 64 << 20, HASH_LENGTH = 12, HELD_SIZE_MAX = 16 << 10 };

static const char *type_of(const char *name) {
    static const struct {
        const char *ending, *type;
    } TYPES[] = {{".bin", "application/octet-stream"},
                 {".css", "text/css; charset=utf-8"},
                 {".html", "text/html; charset=utf-8"},
                 {".js", "text/javascript; charset=utf-8"},
                 {".otf", "font/otf"},
                 {".png", "image/png"},
                 {".svg", "image/svg+xml"},
                 {".ttf", "font/ttf"},
                 {".txt", "text/plain; charset=utf-8"},
                 {".wasm", "application/wasm"},
                 {".webmanifest", "application/manifest+json"},
                 {".woff2", "font/woff2"}};
    const char *ending = strrchr(name, '.');
    for (size_t index = 0; ending && index < COUNT_OF(TYPES); index++) {
        if (strcmp(ending, TYPES[index].ending) == 0) { return TYPES[index].type; }
    }
    return NULL;
}

static bool carries_hash(const char *name) {
    const char *dot = strchr(name, '.');
    return dot && dot > name && strspn(dot + 1, "0123456789abcdef") == HASH_LENGTH && dot[HASH_LENGTH + 1] == '.';
}

static bool forms_agree(const SiteFile *file) {
    Bytes again = {allocate(file->plain.size + 1, 1), file->plain.size};
    bool agree = inflate_exactly(file->gzipped, again) && memcmp(again.data, file->plain.data, again.size) == 0;
    free(again.data);
    return agree;
}

/* A gzip file ends with the size of its content. */
static bool unpack(SiteFile *file, const char *path, Error *error) {
    size_t size = 0;
    for (size_t byte = 1; byte <= MIN(file->gzipped.size, sizeof(uint32_t)); byte++) {
        size = size << 8 | file->gzipped.data[file->gzipped.size - byte];
    }
    if (size <= FILE_SIZE_MAX) { file->plain = (Bytes){allocate(size + 1, 1), size}; }
    if (file->plain.data && inflate_exactly(file->gzipped, file->plain)) { return true; }
    free(file->plain.data);
    error_set(error, "%s: is damaged", path);
    return false;
}

static bool read_forms(SiteFile *file, const char *path, Error *error) {
    Path gzipped = path_format("%s.gz", path);
    if (!path_is_link(gzipped.text)) { file_read(gzipped.text, FILE_SIZE_MAX, &file->gzipped, &(Error){0}); }
    bool is_read =
        path_is_free(path) ? unpack(file, gzipped.text, error) : file_read(path, FILE_SIZE_MAX, &file->plain, error);
    if (!is_read) { free(file->gzipped.data); }
    return is_read;
}

static bool add_file(Site *site, const char *folder, const char *listed, Error *error) {
    bool is_gzipped = path_has_extension(listed, ".gz");
    Path plain_name = path_format("%.*s", (int)(strlen(listed) - (is_gzipped ? strlen(".gz") : 0)), listed);
    const char *name = plain_name.text;
    SiteFile file = {.type = type_of(name), .is_immutable = carries_hash(name), .descriptor = -1};
    bool is_ours = file.is_immutable || strcmp(name, SITE_INDEX) == 0 || strcmp(name, "version.txt") == 0;
    Path path = path_format("%s/%s", folder, name);
    bool is_link = path_is_link(path_format("%s/%s", folder, listed).text);
    if (!is_ours || !file.type || is_link || (is_gzipped && !path_is_free(path.text))) { return true; }
    if (!read_forms(&file, path.text, error)) { return false; }
    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, file.plain.data, file.plain.size, NULL, 0);
    sodium_bin2hex(file.tag, sizeof file.tag, hash, sizeof file.tag / 2);
    /* Every browser takes gzip, and the plain forms would be a quarter of a small server's memory. */
    if (is_gzipped || forms_agree(&file)) {
        free(file.plain.data);
        file.plain.data = NULL;
    } else {
        free(file.gzipped.data);
        file.gzipped = (Bytes){0};
    }
    /* No new version is written over a file that is named by its hash. */
    if (file.is_immutable && file.gzipped.size > HELD_SIZE_MAX) {
        file.descriptor = file_open(path_format("%s.gz", path.text).text);
    }
    if (file.descriptor >= 0) {
        free(file.gzipped.data);
        file.gzipped.data = NULL;
    }
    text_copy(file.name, sizeof file.name, name);
    site->files = reallocate(site->files, site->count + 1, sizeof file);
    site->files[site->count++] = file;
    return true;
}

Path site_folder(void) { return path_format("%s/web", path_of_built_in_content().text); }

bool site_load(Site *site, const char *folder, Error *error) {
    Names names;
    bool loaded = folder_list(folder, &names, error);
    for (size_t index = 0; loaded && index < names.count; index++) {
        loaded = add_file(site, folder, names.items[index], error);
    }
    names_free(&names);
    loaded = loaded && (site_find(site, SITE_INDEX) || error_set(error, "%s: it has no " SITE_INDEX, folder));
    if (!loaded) { site_free(site); }
    return loaded;
}

void site_free(Site *site) {
    for (size_t index = 0; index < site->count; index++) {
        free(site->files[index].plain.data);
        free(site->files[index].gzipped.data);
        if (site->files[index].descriptor >= 0) { file_close(site->files[index].descriptor); }
    }
    free(site->files);
    *site = (Site){0};
}

const char *site_name_of(const Site *site, const char *stem) {
    for (size_t index = 0; index < site->count; index++) {
        const char *name = site->files[index].name;
        if (strcspn(name, ".") == strlen(stem) && strncmp(name, stem, strlen(stem)) == 0) { return name; }
    }
    return NULL;
}

const SiteFile *site_find(const Site *site, const char *name) {
    for (size_t index = 0; index < site->count; index++) {
        if (strcmp(site->files[index].name, name) == 0) { return &site->files[index]; }
    }
    return NULL;
}

static bool add_gzipped(const SiteFile *file, struct evbuffer *out, unsigned segment_flags) {
    if (file->descriptor < 0) {
        return evbuffer_add_reference(out, file->gzipped.data, file->gzipped.size, NULL, NULL) == 0;
    }
    struct evbuffer_file_segment *segment = evbuffer_file_segment_new(file->descriptor, 0, (ev_off_t)file->gzipped.size,
                                                                      segment_flags | EVBUF_FS_DISABLE_SENDFILE);
    bool added = segment && evbuffer_add_file_segment(out, segment, 0, -1) == 0;
    if (added) { evbuffer_file_segment_free(segment); } /* A failure to add it has freed it. */
    return added;
}

/* Mapped only while it is sent. Only the system reads the mapping, so a file that is cut short ends just that visit. */
bool site_add_gzipped(const SiteFile *file, struct evbuffer *out) { return add_gzipped(file, out, 0); }

static bool restore_plain(SiteFile *file) {
    struct evbuffer *gzipped = evbuffer_new();
    Bytes plain = {allocate(file->plain.size + 1, 1), file->plain.size};
    bool is_whole = add_gzipped(file, gzipped, EVBUF_FS_DISABLE_MMAP) &&
                    inflate_exactly((Bytes){evbuffer_pullup(gzipped, -1), evbuffer_get_length(gzipped)}, plain);
    evbuffer_free(gzipped);
    if (is_whole) {
        file->plain = plain;
    } else {
        free(plain.data);
    }
    return is_whole;
}

bool site_add_plain(const Site *site, const SiteFile *file, struct evbuffer *out) {
    return (file->plain.data || restore_plain(&site->files[file - site->files])) &&
           (file->plain.size == 0 || evbuffer_add_reference(out, file->plain.data, file->plain.size, NULL, NULL) == 0);
}
