/* Where a level's files come from: the content folders, or a peer's bundle. The parsers cannot tell which.
 * Files have names such as "assets/player.json". Those that were read, in that order, make the bundle. */
#pragma once

#include "content/bundle.h"
#include "content/json_reader.h"
#include "content/kits.h"
#include "content/spelling.h"

typedef struct {
    FileName name;
    char *label; /* What errors call it: its path, when it came from a folder. */
    BundleFile *packed;
    Bytes bytes;    /* Within `packed`. */
    JsonMemo *memo; /* The cache's, or NULL. */
} SourceFile;

static inline Json source_json(JsonFile *json, const SourceFile *file, int newest_version, Error *error) {
    return json_parse_once(json, file->memo, file->label, file->bytes, newest_version, error);
}

/* What sources with the same folders have read from assets/, since every level needs every fighter and boon. */
struct SourceCache {
    SourceFile *files;
    int count;
    Kits *kits; /* Once a level has read them. */
};

void source_cache_free(SourceCache *cache);

typedef struct Source Source;

Source *source_of_folders(ContentFolders folders);

/* Borrows the bytes. Gives the name of the first file, or NULL when the bundle is malformed. */
Source *source_of_bundle(const uint8_t *bundle, size_t size, FileName *first, Error *error);

/* For a bundle: the overlays' files hide its own, which hide the built-in ones. Those are never listed. */
void source_overlay(Source *source, ContentFolders folders);

void source_destroy(Source *source);

/* Reads the file at `path` as one of `folder`, such as "levels"; see ContentFolders.adopted. NULL on failure. */
const SourceFile *source_adopt(Source *source, const char *path, const char *folder, Error *error);

bool source_has(const Source *source, const char *name);

/* Valid until the source is destroyed. NULL on failure. */
const SourceFile *source_read(Source *source, const char *name, Error *error);

/* What has been read. The files last as long as that bundle then does. */
Bundle source_take_bundle(Source *source);

/* NULL if it has none. */
SourceCache *source_cache(const Source *source);

/* In the order in which they were read. NULL past the last. */
const SourceFile *source_file(const Source *source, int index);

/* The sorted names, without `extension`, of the files in `folder`. Released with names_free. */
Names source_list(const Source *source, const char *folder, const char *extension);

/* A hint for someone who typed a name that is not in that list. */
Hint source_hint(const Source *source, const char *folder, const char *extension, const char *typed);
