#include "ops/backup.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { COPY_SIZE_MAX = 64 << 20 };

typedef struct {
    const char *from, *to;
    bool sound;
    Error *error;
} ReplayCopy;

static bool copy_file(const char *from, const char *to, FileAccess access, Error *error) {
    Bytes bytes;
    if (!file_read(from, COPY_SIZE_MAX, &bytes, error)) { return false; }
    bool copied = file_write(to, bytes.data, bytes.size, access, error);
    free(bytes.data);
    return copied;
}

static void copy_replay(void *context, const StoredTime *time) {
    ReplayCopy *copy = context;
    Path from = path_format("%s/%s", copy->from, time->replay.text);
    Path to = path_format("%s/%s", copy->to, time->replay.text);
    if (!copy->sound || !time->replay.text[0] || !path_exists(from.text)) { return; }
    /* A replay never changes, so on the same disk a link does as well. */
    copy->sound = link(from.text, to.text) == 0 || copy_file(from.text, to.text, FILE_SHARED, copy->error);
}

bool backup_write(Keeper *keeper, const char *key_file, const char *folder, Error *error) {
    if (!folder_create(path_parent(folder).text, error)) { return false; }
    if (mkdir(folder, 0700) != 0) { return error_set(error, "%s: %s", folder, strerror(errno)); }
    Path replays = path_format("%s/" REPLAY_FOLDER, folder);
    Path draft = path_format("%s/unfinished", folder);
    ReplayCopy copy = {keeper->shelf.folder.text, replays.text, true, error};
    return copy_file(key_file, path_format("%s/" KEY_FILE, folder).text, FILE_SECRET, error) &&
           folder_create(replays.text, error) && database_each_time(keeper->database, copy_replay, &copy, error) &&
           copy.sound && database_copy(keeper->database, draft.text, error) &&
           file_publish(draft.text, path_format("%s/" DATABASE_FILE, folder).text, error);
}
