/* The content folders, and the checks that find what in them would be passed over. */
#pragma once

#include "content/name.h"
#include "platform/files.h"

enum { OVERLAYS_MAX = 16, BUNDLE_SIZE_MAX = 4 << 20 /* Of all the files of one level. */ };

#define JSON_MAP_RULE "JSON maps are not read; in Tiled, use File > Save As and choose .tmx"
#define MAP_ENDING_RULE "rename it to end in .tmx, in small letters"

/* Folders that each hold assets/ and levels/. A file in an overlay hides the built-in one, and an earlier overlay's. */
typedef struct {
    const char *built_in;
    const char *overlays[OVERLAYS_MAX + 1]; /* Up to the first NULL. */
} ContentFolders;

/* Where the file `name`, such as "assets/player.json", is: in the last overlay that has it, else built in.
 * A link that leads nowhere counts as there, so that it is reported and not passed over. */
Path content_path(ContentFolders folders, const char *name);

typedef struct {
    Name level;  /* The level that cannot be played because of it; empty if there is none. */
    Error cause; /* One printable line that names the file. */
} SkippedFile;

/* Starts zeroed; `items` is released with free(). */
typedef struct {
    SkippedFile *items;
    int count;
} SkippedFiles;

void skipped_add(SkippedFiles *skipped, Name level, const Error *cause);

/* The first file that keeps `level` from being played, or NULL. */
const SkippedFile *skipped_find(const SkippedFiles *skipped, const char *level);

/* Fails on an overlay that is no content folder, or whose replacements for built-in files cannot be seen.
 * Adds to `skipped` whatever else looks like content but will not be read, for its name or its place. */
bool content_folders_check(ContentFolders folders, SkippedFiles *skipped, Error *error);
