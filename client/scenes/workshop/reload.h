/* In local play, takes up files as they are saved. New art shows in the running fight; new rules start the level
 * again. A broken file is reported, and the last good version stays. */
#pragma once

#include "content/catalog.h"
#include "core/tick.h"
#include "scenes/workshop/folder_watch.h"

typedef struct App App;

/* Starts zeroed, and then does nothing. */
typedef struct {
    FolderWatch *watch;
    ContentFolders folders;
    const char *level_file;
    Micros due; /* When the files have been left alone long enough, or 0. */
    bool anything_saved;
    Name checked;  /* The level that was last compared with its files. */
    Catalog fresh; /* Levels that differ from the App's catalog. */
} Reload;

/* `level_file` is the path of a map that was loaded from outside the folders, or NULL. The texts must outlive it. */
void reload_start(Reload *reload, ContentFolders folders, const char *level_file);
void reload_stop(Reload *reload);

/* Call at every update. */
void reload_follow(App *app);
