/* In local play, takes up files as they are saved. New art shows in the running fight; new rules start the level
 * again. A broken file is reported, and the last good version stays. */
#pragma once

#include "scenes/session.h"
#include "scenes/ui/notice.h"
#include "scenes/workshop/folder_watch.h"
#include "view/view.h"

/* Starts zeroed, and then does nothing. */
typedef struct {
    FolderWatch *watch;
    ContentFolders folders;
    const char *level_file;
    Micros due; /* When the files have been left alone long enough, or 0. */
    bool anything_saved;
    Name checked;   /* The level that was last compared with its files. */
    Catalog edited; /* Levels that differ from those read at launch. */
} Reload;

/* `level_file` is the path of a map that was loaded from outside the folders, or NULL. The texts must outlive it. */
void reload_start(Reload *reload, ContentFolders folders, const char *level_file);
void reload_stop(Reload *reload);

typedef struct {
    bool art;       /* The view has read its files again. */
    Content *rules; /* The level that is being played, if it has changed. The caller adds it to `edited`. */
} Reloaded;

/* Call at every update, with the session or NULL. */
Reloaded reload_follow(Reload *reload, const Session *session, View *view, Notice *notice, Micros now);
