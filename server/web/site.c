#include "web/site.h"

#include "content/inflate.h"
#include "content/name.h"
#include "core/text.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_SIZE_MAX = 64 << 20, HASH_LENGTH = 12 };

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
    SiteFile file = {.type = type_of(name), .is_immutable = carries_hash(name)};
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

Bytes site_plain_form(const Site *site, const SiteFile *file) {
    Bytes *plain = &site->files[file - site->files].plain;
    if (!plain->data) {
        plain->data = allocate(plain->size + 1, 1);
        inflate_exactly(file->gzipped, *plain); /* It did so when it was loaded. */
    }
    return *plain;
}
