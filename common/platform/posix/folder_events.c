#include "platform/folder_events.h"

#include "platform/files.h"
#include "platform/log.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

static const uint32_t CHANGES = IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE | IN_CREATE;

struct FolderEvents {
    int inotify;
};

FolderEvents *folder_events_open(void) {
    FolderEvents *events = allocate(1, sizeof *events);
    events->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (events->inotify < 0) { log_line(LOG_WARNING, "saved files will not reload: %s", strerror(errno)); }
    return events;
}

void folder_events_close(FolderEvents *events) {
    if (events->inotify >= 0) { close(events->inotify); }
    free(events);
}

void folder_events_watch(FolderEvents *events, const char *path, bool deep) {
    Path root = path_format("%s", path);
    FTS *walk = fts_open((char *[]){root.text, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!walk) { return; }
    for (const FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_D) { inotify_add_watch(events->inotify, entry->fts_path, CHANGES); }
        if (!deep) { break; }
    }
    fts_close(walk);
}

void folder_events_read(FolderEvents *events, void (*take)(void *context, const char *name), void *context) {
    char buffer[4096];
    for (ssize_t size; (size = read(events->inotify, buffer, sizeof buffer)) > 0;) {
        struct inotify_event event;
        for (size_t at = 0; at < (size_t)size; at += sizeof event + event.len) {
            memcpy(&event, buffer + at, sizeof event);
            if (event.mask & (IN_ISDIR | IN_Q_OVERFLOW)) {
                take(context, NULL);
            } else if (event.len) {
                take(context, buffer + at + sizeof event);
            }
        }
    }
}
