/* Tells of changes in folders. Never blocks. Where the system cannot, nothing ever changes. */
#pragma once

#include <stdbool.h>

typedef struct FolderEvents FolderEvents;

FolderEvents *folder_events_open(void);
void folder_events_close(FolderEvents *events);

/* Watches the folder, and when `deep` the folders that are below it now. One that is missing or watched is skipped. */
void folder_events_watch(FolderEvents *events, const char *path, bool deep);

/* Calls `take` for each file saved, moved or removed since the last call, with its name alone. The name is NULL when a
 * folder has changed, or changes were missed. */
void folder_events_read(FolderEvents *events, void (*take)(void *context, const char *name), void *context);
