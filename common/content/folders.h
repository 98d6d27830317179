/* The content folders, and the checks that find what in them would be passed over. */
#pragma once

#include "content/pack.h"

enum { OVERLAYS_MAX = 16, BUNDLE_SIZE_MAX = 4 << 20 /* Of all the files of one level. */ };

#define MAP_ENDING_RULE "rename it to end in .tmx, in small letters"

/* A later one lies over an earlier one. */
typedef struct {
    Pack *packs[PACKS_MAX];
    int count;
} PackSet;

typedef struct {
    PackSet set;
    int overlays[PACKS_MAX];    /* For each pack, the overlay that it is, or lies in. */
    bool is_pack[OVERLAYS_MAX]; /* For each overlay. */
    Names unlisted;             /* Broken files, in packs or not, that content_list passes over. */
} OpenPacks;

typedef struct ContentFile ContentFile;

/* Hears of each file that is read. */
typedef struct {
    void (*note)(void *context, const ContentFile *file);
    void *context;
} ContentWatch;

typedef struct SourceCache SourceCache;

/* Folders that each hold assets/ and levels/, and packs of such folders. A file in an overlay hides the built-in one,
 * and an earlier overlay's. content_files.h reads them. All but the first two members may be NULL. */
typedef struct {
    const char *built_in;
    const char *overlays[OVERLAYS_MAX + 1]; /* Up to the first NULL. */
    OpenPacks *packs;                       /* See content_folders_open. */
    /* A file given by its path, and the folder that it counts as being in, such as "levels". Its neighbours hide that
     * folder's files. If it really is in a folder of that name, the rest of its content folder is an overlay too.
     * If not, an assets/ beside it is, and the folder above has whatever is nowhere else. */
    const char *adopted, *adopted_as;
    const PackSet *visiting; /* A server's, over all the rest. */
    const ContentWatch *watch;
    SourceCache *cache; /* For loading many levels at once; see source.h. */
} ContentFolders;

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

/* Reads each overlay that is a pack, and each *.rpack directly in one that is a folder, under that folder's own files.
 * A damaged one of the first kind fails it; one of the second goes into `skipped`. */
bool content_folders_open(ContentFolders *folders, SkippedFiles *skipped, Error *error);
void content_folders_close(ContentFolders *folders);

/* Fails on an overlay that is no content folder, or whose replacements for built-in files cannot be seen.
 * Adds to `skipped` whatever else looks like content but will not be read, for its name or its place. */
bool content_folders_check(ContentFolders folders, SkippedFiles *skipped, Error *error);

/* What to tell a server's host about overlays whose art is loose, so that joiners see stand-ins. Empty if none is. */
Error content_folders_unsent_art(ContentFolders folders);

/* What systems, editors and archivers leave beside people's files. */
bool file_name_is_hidden(const char *name);
