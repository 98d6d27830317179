#include "scenes/workshop/folder_watch.h"

#include "platform/folder_events.h"

#include <stdlib.h>

static const char *const EXTENSIONS[] = {".json", ".svg", ".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj", ".png"};

struct FolderWatch {
    FolderEvents *events;
    ContentFolders folders;
    bool file_changed, folder_changed; /* In the present poll. */
};

/* The root is watched since assets/ or levels/ may be made later. */
static void watch_content(const FolderWatch *watch, const char *root) {
    if (!root) { return; }
    folder_events_watch(watch->events, root, false);
    folder_events_watch(watch->events, path_format("%s/assets", root).text, true);
    folder_events_watch(watch->events, path_format("%s/levels", root).text, true);
}

static void watch_folders(const FolderWatch *watch) {
    watch_content(watch, watch->folders.built_in);
    for (const char *const *overlay = watch->folders.overlays; *overlay; overlay++) { watch_content(watch, *overlay); }
    if (!watch->folders.adopted) { return; }
    Path beside = path_parent(watch->folders.adopted);
    watch_content(watch, beside.text);
    watch_content(watch, path_format("%s/..", beside.text).text);
}

FolderWatch *folder_watch_create(ContentFolders folders, const char *extra) {
    FolderWatch *watch = allocate(1, sizeof *watch);
    *watch = (FolderWatch){.events = folder_events_open(), .folders = folders};
    watch_folders(watch);
    if (extra) { folder_events_watch(watch->events, extra, false); }
    return watch;
}

void folder_watch_destroy(FolderWatch *watch) {
    if (watch) { folder_events_close(watch->events); }
    free(watch);
}

static bool is_content(const char *name) {
    for (size_t index = 0; name[0] != '.' && index < COUNT_OF(EXTENSIONS); index++) {
        if (path_has_extension(name, EXTENSIONS[index])) { return true; }
    }
    return false;
}

static void note_change(void *context, const char *name) {
    FolderWatch *watch = context;
    watch->folder_changed = watch->folder_changed || !name;
    watch->file_changed = watch->file_changed || (name && is_content(name));
}

bool folder_watch_poll(FolderWatch *watch) {
    watch->file_changed = watch->folder_changed = false;
    folder_events_read(watch->events, note_change, watch);
    if (watch->folder_changed) { watch_folders(watch); }
    return watch->file_changed || watch->folder_changed;
}
