/* One file of the content, whether it is built in, in a mod's folder or in a pack. Files have names such as
 * "assets/player.json". The folders and packs are layers: a later one's file hides an earlier one's. */
#pragma once

#include "content/folders.h"
#include "content/json_reader.h"

enum { NO_OVERLAY = -1 };

struct ContentFile {
    bool exists; /* A link that leads nowhere counts, so that it is reported and not passed over. */
    FileName name;
    Path path;           /* For errors. Only a file that is not packed can be opened by it. */
    const Bytes *packed; /* NULL for a file in a folder. */
    int layer;           /* From 1 up. */
    int overlay;         /* Which of the `overlays` is the folder that holds it; else NO_OVERLAY. */
    size_t root_length;  /* Of the part of `path` that its links must stay in; 0 if they may lead anywhere. */
    const ContentWatch *watch;
};

static inline bool content_is_built_in(const ContentFile *file) { return !file->packed && file->root_length == 0; }

/* In the folder above a map that is in no content folder. That is the only layer under the built-in one. */
static inline bool content_is_above_map(const ContentFile *file) { return file->layer == 1 && file->root_length > 0; }

/* The file that hides all others of that name. With none, it does not exist, and its path is the built-in one. */
ContentFile content_find(ContentFolders folders, const char *name);

/* Any file at all, by its path. */
ContentFile content_file_at(const char *path);

/* The file of that name in the same layer as `neighbour`. */
ContentFile content_find_beside(ContentFolders folders, const ContentFile *neighbour, const char *name);

/* Goes through each layer's file of that name, from the built-in one up. `file` starts zeroed. */
bool content_next(ContentFolders folders, const char *name, ContentFile *file);

/* The sorted names, without `extension`, of the files in `folder` of any layer. Released with names_free. */
Names content_list(ContentFolders folders, const char *folder, const char *extension);

/* `items` is released with free(). */
typedef struct {
    ContentFile *items;
    size_t count;
} ContentFiles;

/* Those files themselves, hidden ones too: layer by layer from the built-in one, and by name within each, but
 * for "custom", which is last. */
ContentFiles content_every(ContentFolders folders, const char *folder, const char *extension);

/* As file_read and json_open. */
bool content_read(const ContentFile *file, size_t size_max, Bytes *out, Error *error);
Json json_open_content(JsonFile *json, const ContentFile *file, int newest_version, Error *error);

/* Tells the folders' watch, as those two do. For a file that is read by its path. */
void content_note_use(const ContentFile *file);

/* Fails on a link that leaves its content folder. Check whatever will be passed to others. */
bool content_stays_inside(const ContentFile *file, Error *error);

/* Adds a copy, if it is new. Keeps the names sorted. */
void names_add(Names *names, const char *name);

/* The same for the file `name`, without `extension`, if it lies directly in `folder`. */
void names_add_if_in(Names *names, const char *name, const char *folder, const char *extension);

/* Whether a listing of `folder` for that extension would hold the file `name`. */
bool content_name_is_in(const char *name, const char *folder, const char *extension);
