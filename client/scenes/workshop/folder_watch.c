#include "scenes/workshop/folder_watch.h"

#include "platform/log.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

static const uint32_t CHANGES = IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE | IN_CREATE;
static const char *const EXTENSIONS[] = {".json", ".svg", ".tmx", ".tsx", ".tx"};

struct FolderWatch {
    int events;
    ContentFolders folders;
};

static void watch_content(const FolderWatch *watch, const char *root) {
    if (!root) { return; }
    inotify_add_watch(watch->events, root, IN_CREATE | IN_MOVED_TO | IN_MASK_ADD);
    Path assets = path_format("%s/assets", root), levels = path_format("%s/levels", root);
    FTS *walk = fts_open((char *[]){assets.text, levels.text, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    for (const FTSENT *entry; walk && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_D) { inotify_add_watch(watch->events, entry->fts_path, CHANGES); }
    }
    if (walk) { fts_close(walk); }
}

static void watch_folders(const FolderWatch *watch) {
    watch_content(watch, watch->folders.built_in);
    for (const char *const *overlay = watch->folders.overlays; *overlay; overlay++) { watch_content(watch, *overlay); }
}

FolderWatch *folder_watch_create(ContentFolders folders, const char *extra) {
    FolderWatch *watch = allocate(1, sizeof *watch);
    *watch = (FolderWatch){inotify_init1(IN_NONBLOCK | IN_CLOEXEC), folders};
    if (watch->events < 0) { log_line(LOG_WARNING, "saved files will not reload: %s", strerror(errno)); }
    watch_folders(watch);
    if (extra) { inotify_add_watch(watch->events, extra, CHANGES | IN_MASK_ADD); }
    return watch;
}

void folder_watch_destroy(FolderWatch *watch) {
    if (watch && watch->events >= 0) { close(watch->events); }
    free(watch);
}

static bool is_content(const char *name) {
    for (size_t index = 0; name[0] != '.' && index < COUNT_OF(EXTENSIONS); index++) {
        if (path_has_extension(name, EXTENSIONS[index])) { return true; }
    }
    return false;
}

bool folder_watch_poll(FolderWatch *watch) {
    bool file_changed = false, folder_changed = false;
    char buffer[4096];
    for (ssize_t size; (size = read(watch->events, buffer, sizeof buffer)) > 0;) {
        struct inotify_event event;
        for (size_t at = 0; at < (size_t)size; at += sizeof event + event.len) {
            memcpy(&event, buffer + at, sizeof event);
            folder_changed = folder_changed || event.mask & (IN_ISDIR | IN_Q_OVERFLOW);
            file_changed = file_changed || (event.len && is_content(buffer + at + sizeof event));
        }
    }
    if (folder_changed) { watch_folders(watch); }
    return file_changed || folder_changed;
}
