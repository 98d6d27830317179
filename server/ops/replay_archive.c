#include "ops/replay_archive.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define DRAFT_PREFIX ".draft-"

enum {
    TRIM_TO_PERCENT = 95,    /* So that a full folder is not listed again for each new replay. */
    MEASURES_PER_FILL = 200, /* Other servers add to it unseen. */
};

static Path path_of_draft(const ReplayArchive *archive, uint64_t draft) {
    return path_format("%s/" DRAFT_PREFIX "%" PRIu64, archive->drafts.text, draft);
}

static bool remove_drafts(const char *folder, Error *error) {
    Names names;
    if (!folder_list(folder, &names, error)) { return false; }
    for (size_t index = 0; index < names.count; index++) {
        if (strncmp(names.items[index], DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0) {
            file_remove(path_format("%s/%s", folder, names.items[index]).text);
        }
    }
    names_free(&names);
    return true;
}

bool replay_archive_open(ReplayArchive *archive, const char *folder, const char *drafts, int64_t size_max,
                         Error *error) {
    *archive =
        (ReplayArchive){.folder = path_format("%s", folder), .drafts = path_format("%s", drafts), .size_max = size_max};
    return folder_prepare(folder, error) && folder_prepare(drafts, error) && remove_drafts(drafts, error);
}

void replay_archive_discard_draft(const ReplayArchive *archive, uint64_t draft) {
    file_remove(path_of_draft(archive, draft).text);
}

bool replay_archive_add_to_draft(const ReplayArchive *archive, uint64_t draft, bool begins, const uint8_t *bytes,
                                 size_t size, Error *error) {
    Path path = path_of_draft(archive, draft);
    if ((!begins && !path_exists(path.text)) || file_append(path.text, bytes, size, error)) { return true; }
    file_remove(path.text);
    return false;
}

static bool move_draft(const ReplayArchive *archive, const char *draft, const char *path, Error *error) {
    if (strcmp(archive->drafts.text, archive->folder.text) == 0) { return file_publish(draft, path, error); }
    bool copied = file_copy(draft, path, (size_t)archive->size_max, FILE_SHARED, error); /* Perhaps to another disk. */
    file_remove(draft);
    return copied;
}

static ReplayList measure(ReplayArchive *archive) {
    ReplayList list = replay_store_list(archive->folder.text, REPLAYS_OF_SERVER);
    archive->size = list.size;
    archive->added = 0;
    archive->next_serial = MAX(archive->next_serial, list.next_serial);
    return list;
}

bool replay_archive_keep_draft(ReplayArchive *archive, uint64_t draft, const char *level, ReplayName *name,
                               Error *error) {
    *name = (ReplayName){0};
    Path path = path_of_draft(archive, draft);
    PathStatus status = path_status(path.text);
    if (status.kind == PATH_MISSING) { return true; }
    if (archive->next_serial == 0) { free(measure(archive).items); }
    ReplayName kept = replay_store_name(REPLAYS_OF_SERVER, archive->next_serial++, level);
    if (!move_draft(archive, path.text, path_format("%s/%s", archive->folder.text, kept.text).text, error)) {
        return false;
    }
    archive->added += (int64_t)status.size;
    *name = kept;
    return true;
}

static bool may_be_full(const ReplayArchive *archive) {
    return archive->next_serial == 0 || archive->size + archive->added > archive->size_max ||
           archive->added > archive->size_max / MEASURES_PER_FILL;
}

static bool is_of_best_time(void *database, const char *name) { return times_need_replay(database, name); }

void replay_archive_trim(ReplayArchive *archive, Database *database) {
    if (!may_be_full(archive)) { return; }
    ReplayList list = measure(archive);
    if (list.size > archive->size_max) {
        replay_store_prune(&list, (Pruning){.to = list.count,
                                            .size_max = archive->size_max / 100 * TRIM_TO_PERCENT,
                                            .spares = is_of_best_time,
                                            .context = database});
        replay_store_prune(&list, (Pruning){.to = list.count, .size_max = archive->size_max});
        archive->size = list.size;
    }
    free(list.items);
}
