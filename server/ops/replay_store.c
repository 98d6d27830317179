#include "ops/replay_store.h"

#include "platform/clock.h"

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

enum {
    TRIM_TO_PERCENT = 95,    /* So that a full shelf is not listed again for each new replay. */
    MEASURES_PER_FILL = 200, /* Other servers add to it unseen. */
};

static Path path_on(const ReplayStore *store, const char *name) {
    return path_format("%s/%s", store->folder.text, name);
}

static Path path_of_draft(const ReplayStore *store, uint64_t draft) {
    return path_format("%s/" DRAFT_PREFIX "%" PRIu64, store->drafts.text, draft);
}

/* 0 for anything but a replay that a server named. */
static int64_t size_of_replay(const ReplayStore *store, const char *name) {
    struct stat status;
    bool is_replay = replay_was_named_by_server(name) && lstat(path_on(store, name).text, &status) == 0;
    return is_replay ? status.st_size : 0;
}

static bool prepare_folder(const char *folder, Error *error) {
    return folder_create(folder, error) && (access(path_format("%s/.", folder).text, R_OK | W_OK) == 0 ||
                                            error_set(error, "%s: %s", folder, strerror(errno)));
}

static void remove_drafts(const ReplayStore *store) {
    DIR *listing = opendir(store->drafts.text);
    if (!listing) { return; }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strncmp(entry->d_name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0) {
            unlinkat(dirfd(listing), entry->d_name, 0);
        }
    }
    closedir(listing);
}

bool replay_store_open(ReplayStore *store, const char *folder, const char *drafts, int64_t size_max, Error *error) {
    *store =
        (ReplayStore){.folder = path_format("%s", folder), .drafts = path_format("%s", drafts), .size_max = size_max};
    if (!prepare_folder(folder, error) || !prepare_folder(drafts, error)) { return false; }
    remove_drafts(store);
    return true;
}

void replay_store_discard_draft(const ReplayStore *store, uint64_t draft) { unlink(path_of_draft(store, draft).text); }

static bool abandon(const ReplayStore *store, uint64_t draft, Error *error) {
    error_set(error, "%s: %s", store->drafts.text, strerror(errno));
    replay_store_discard_draft(store, draft);
    return false;
}

bool replay_store_add_to_draft(const ReplayStore *store, uint64_t draft, bool begins, const uint8_t *bytes, size_t size,
                               Error *error) {
    Path path = path_of_draft(store, draft);
    if (!begins && !path_exists(path.text)) { return true; }
    FILE *file = fopen(path.text, begins ? "wbe" : "abe");
    if (!file) { return abandon(store, draft, error); }
    bool written = fwrite(bytes, 1, size, file) == size;
    return (fclose(file) == 0 && written) || abandon(store, draft, error);
}

static bool move_draft(const ReplayStore *store, const char *draft, const char *path, Error *error) {
    if (strcmp(store->drafts.text, store->folder.text) == 0) { return file_publish(draft, path, error); }
    bool copied = file_copy(draft, path, (size_t)store->size_max, FILE_SHARED, error); /* Perhaps to another disk. */
    unlink(draft);
    return copied;
}

bool replay_store_keep_draft(ReplayStore *store, uint64_t draft, const char *level, ReplayName *name, Error *error) {
    *name = (ReplayName){0};
    Path path = path_of_draft(store, draft);
    if (!path_exists(path.text)) { return true; }
    ReplayName kept;
    snprintf(kept.text, sizeof kept.text, "%s-%s-%08" PRIx32 REPLAY_EXTENSION, clock_stamp().text, level,
             randombytes_random());
    if (!move_draft(store, path.text, path_on(store, kept.text).text, error)) { return false; }
    store->added += size_of_replay(store, kept.text);
    *name = kept;
    return true;
}

/* With no database, no replay is spared. */
static void remove_oldest(ReplayStore *store, struct dirent *const *entries, int count, Database *sparing,
                          int64_t until_size) {
    for (int index = 0; index < count && store->size > until_size; index++) {
        const char *name = entries[index]->d_name;
        int64_t size = size_of_replay(store, name);
        if (size == 0 || (sparing && database_needs_replay(sparing, name))) { continue; }
        if (unlink(path_on(store, name).text) == 0) { store->size -= size; }
    }
}

static bool may_be_full(const ReplayStore *store) {
    bool is_unmeasured = store->size == 0;
    return is_unmeasured || store->size + store->added > store->size_max ||
           store->added > store->size_max / MEASURES_PER_FILL;
}

void replay_store_trim(ReplayStore *store, Database *database) {
    struct dirent **entries;
    int count = may_be_full(store) ? scandir(store->folder.text, &entries, NULL, alphasort) : -1;
    if (count < 0) { return; }
    store->size = store->added = 0;
    for (int index = 0; index < count; index++) { store->size += size_of_replay(store, entries[index]->d_name); }
    if (store->size > store->size_max) {
        remove_oldest(store, entries, count, database, store->size_max / 100 * TRIM_TO_PERCENT);
        remove_oldest(store, entries, count, NULL, store->size_max);
    }
    for (int index = 0; index < count; index++) { free(entries[index]); }
    free(entries);
}
