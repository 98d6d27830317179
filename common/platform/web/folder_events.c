/* Nothing but the game writes to a page's folders. */
#include "platform/folder_events.h"

#include "core/basics.h"

#include <stdlib.h>

FolderEvents *folder_events_open(void) { return allocate(1, 1); }
void folder_events_close(FolderEvents *events) { free(events); }
void folder_events_watch(FolderEvents *events, const char *path, bool deep) { (void)events, (void)path, (void)deep; }

void folder_events_read(FolderEvents *events, void (*take)(void *context, const char *name), void *context) {
    (void)events, (void)take, (void)context;
}
