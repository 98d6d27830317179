/* Notices when a level, data or art file is saved in some folders. Never blocks. */
#pragma once

#include "content/content.h"

typedef struct FolderWatch FolderWatch;

/* Watches assets/ and levels/ of every content folder, all the way down, and `extra` itself unless that is NULL.
 * The texts must outlive it. */
FolderWatch *folder_watch_create(ContentFolders folders, const char *extra);
void folder_watch_destroy(FolderWatch *watch);

/* Whether any such file has changed since the last call. Editors' swap and backup files do not count. */
bool folder_watch_poll(FolderWatch *watch);
