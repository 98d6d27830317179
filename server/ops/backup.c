#include "ops/backup.h"

#include "ops/key_file.h"

enum { COPY_SIZE_MAX = 64 << 20 };

typedef struct {
    const char *from, *to;
    bool sound;
    Error *error;
} ReplayCopy;

static void copy_replay(void *context, const StoredTime *time) {
    ReplayCopy *copy = context;
    Path from = path_format("%s/%s", copy->from, time->replay.text);
    Path to = path_format("%s/%s", copy->to, time->replay.text);
    if (!copy->sound || !time->replay.text[0] || !path_exists(from.text)) { return; }
    /* A replay never changes, so on the same disk a link does as well. */
    copy->sound =
        file_link(from.text, to.text) || file_copy(from.text, to.text, COPY_SIZE_MAX, FILE_SHARED, copy->error);
}

/* It reads the copy of the database, so that other servers need not wait for it. */
static bool copy_replays(const char *database_path, ReplayCopy *copy) {
    Database *database = database_open(database_path, copy->error);
    bool copied = database && folder_create(copy->to, copy->error) &&
                  times_each(database, copy_replay, copy, copy->error) && copy->sound;
    database_close(database);
    return copied;
}

bool backup_write(RunSaver *saver, const char *key_file, const char *folder, Error *error) {
    /* The key may have been damaged since the server read it. */
    if (!key_file_read(key_file, &(ServerKey){0}, error) || !database_check(saver->database, error) ||
        !folder_create_private(folder, error)) {
        return false;
    }
    Path replays = path_format("%s/" REPLAY_FOLDER, folder);
    Path draft = path_format("%s/unfinished", folder);
    return file_copy(key_file, path_format("%s/" KEY_FILE, folder).text, COPY_SIZE_MAX, FILE_SECRET, error) &&
           database_copy(saver->database, draft.text, error) &&
           copy_replays(draft.text, &(ReplayCopy){saver->replays.folder.text, replays.text, true, error}) &&
           file_publish(draft.text, path_format("%s/" DATABASE_FILE, folder).text, error);
}
