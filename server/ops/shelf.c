#include "ops/shelf.h"

#include "core/clock.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_PREFIX ".draft-"

enum { TRIM_TO_PERCENT = 95 }; /* So that a full shelf is not listed again for each new replay. */

static Path path_on(const Shelf *shelf, const char *name) { return path_format("%s/%s", shelf->folder.text, name); }

static Path path_of_draft(const Shelf *shelf, uint64_t draft) {
    return path_format("%s/" DRAFT_PREFIX "%" PRIu64, shelf->folder.text, draft);
}

/* 0 for anything but a replay that a server named. */
static int64_t size_of_replay(const Shelf *shelf, const char *name) {
    struct stat status;
    bool is_replay = replay_was_named_by_server(name) && lstat(path_on(shelf, name).text, &status) == 0;
    return is_replay ? status.st_size : 0;
}

bool shelf_open(Shelf *shelf, const char *folder, int64_t size_max, Error *error) {
    *shelf = (Shelf){.folder = path_format("%s", folder), .size_max = size_max};
    if (!folder_create(folder, error)) { return false; }
    DIR *listing = access(folder, W_OK) == 0 ? opendir(folder) : NULL;
    if (!listing) { return error_set(error, "%s: %s", folder, strerror(errno)); }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strncmp(entry->d_name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0) {
            unlink(path_on(shelf, entry->d_name).text);
        }
        shelf->size += size_of_replay(shelf, entry->d_name);
    }
    closedir(listing);
    return true;
}

void shelf_discard_draft(const Shelf *shelf, uint64_t draft) { unlink(path_of_draft(shelf, draft).text); }

static bool abandon(const Shelf *shelf, uint64_t draft, Error *error) {
    error_set(error, "%s: %s", shelf->folder.text, strerror(errno));
    shelf_discard_draft(shelf, draft);
    return false;
}

bool shelf_add_to_draft(const Shelf *shelf, uint64_t draft, bool begins, const uint8_t *bytes, size_t size,
                        Error *error) {
    Path path = path_of_draft(shelf, draft);
    if (!begins && !path_exists(path.text)) { return true; }
    FILE *file = fopen(path.text, begins ? "wbe" : "abe");
    if (!file) { return abandon(shelf, draft, error); }
    bool written = fwrite(bytes, 1, size, file) == size;
    return (fclose(file) == 0 && written) || abandon(shelf, draft, error);
}

bool shelf_keep_draft(Shelf *shelf, uint64_t draft, const char *level, ReplayName *name, Error *error) {
    *name = (ReplayName){0};
    Path path = path_of_draft(shelf, draft);
    if (!path_exists(path.text)) { return true; }
    ReplayName kept;
    snprintf(kept.text, sizeof kept.text, "%s-%s-%08" PRIx32 REPLAY_EXTENSION, clock_stamp().text, level,
             randombytes_random());
    if (!file_publish(path.text, path_on(shelf, kept.text).text, error)) { return false; }
    shelf->size += size_of_replay(shelf, kept.text);
    *name = kept;
    return true;
}

/* With no database, no replay is spared. */
static void remove_oldest(Shelf *shelf, struct dirent *const *entries, int count, Database *sparing,
                          int64_t until_size) {
    for (int index = 0; index < count && shelf->size > until_size; index++) {
        const char *name = entries[index]->d_name;
        int64_t size = size_of_replay(shelf, name);
        if (size == 0 || (sparing && database_needs_replay(sparing, name))) { continue; }
        if (unlink(path_on(shelf, name).text) == 0) { shelf->size -= size; }
    }
}

void shelf_trim(Shelf *shelf, Database *database) {
    struct dirent **entries;
    int count = shelf->size > shelf->size_max ? scandir(shelf->folder.text, &entries, NULL, alphasort) : -1;
    if (count < 0) { return; }
    shelf->size = 0; /* The host may have removed some. */
    for (int index = 0; index < count; index++) { shelf->size += size_of_replay(shelf, entries[index]->d_name); }
    remove_oldest(shelf, entries, count, database, shelf->size_max / 100 * TRIM_TO_PERCENT);
    remove_oldest(shelf, entries, count, NULL, shelf->size_max);
    for (int index = 0; index < count; index++) { free(entries[index]); }
    free(entries);
}
