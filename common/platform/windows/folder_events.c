#include "platform/folder_events.h"

#include "platform/windows/win32.h"

#include <stdlib.h>
#include <string.h>

static const DWORD CHANGES = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_LAST_WRITE;

typedef struct WatchedFolder {
    struct WatchedFolder *next;
    Path path;
    bool deep;
    HANDLE handle;
    OVERLAPPED request;
    DWORD changes[4096]; /* The system's, while the request is open. */
} WatchedFolder;

struct FolderEvents {
    WatchedFolder *first;
};

FolderEvents *folder_events_open(void) { return allocate(1, sizeof(FolderEvents)); }

static bool ask(WatchedFolder *folder) {
    return ReadDirectoryChangesW(folder->handle, folder->changes, sizeof folder->changes, folder->deep, CHANGES, NULL,
                                 &folder->request, NULL);
}

static void forget(WatchedFolder **link) {
    WatchedFolder *folder = *link;
    *link = folder->next;
    if (CancelIoEx(folder->handle, &folder->request)) {
        GetOverlappedResult(folder->handle, &folder->request, &(DWORD){0}, TRUE);
    }
    CloseHandle(folder->handle);
    free(folder);
}

void folder_events_close(FolderEvents *events) {
    while (events->first) { forget(&events->first); }
    free(events);
}

/* A handle stays with its folder when that is renamed, or goes to the recycle bin. */
static bool is_still_there(const WatchedFolder *folder) {
    WideText now = {0};
    Path wanted;
    GetFinalPathNameByHandleW(folder->handle, now.text, COUNT_OF(now.text), 0);
    return path_resolve(folder->path.text, &wanted) && strstr(path_of_wide(now.text, -1).text, wanted.text + 1);
}

void folder_events_watch(FolderEvents *events, const char *path, bool deep) {
    for (WatchedFolder **link = &events->first; *link; link = &(*link)->next) {
        if (strcmp((*link)->path.text, path) != 0 || (*link)->deep != deep) { continue; }
        if (is_still_there(*link)) { return; }
        forget(link);
        break;
    }
    HANDLE handle = CreateFileW(wide_text(path).text, FILE_LIST_DIRECTORY, SHARE_ALL, NULL, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OVERLAPPED, NULL);
    if (handle == INVALID_HANDLE_VALUE) { return; }
    WatchedFolder *folder = allocate(1, sizeof *folder);
    *folder = (WatchedFolder){.next = events->first, .path = path_format("%s", path), .deep = deep, .handle = handle};
    events->first = folder;
    if (!ask(folder)) { forget(&events->first); }
}

static void report(const WatchedFolder *folder, void (*take)(void *context, const char *name), void *context) {
    for (const char *at = (const char *)folder->changes; at;) {
        const FILE_NOTIFY_INFORMATION *change = (const void *)at;
        Path path = path_format("%s/%s", folder->path.text,
                                path_of_wide(change->FileName, (int)(change->FileNameLength / sizeof(wchar_t))).text);
        const char *name = strrchr(path.text, '/') + 1;
        PathKind kind = path_status(path.text).kind;
        /* Windows does not say what a removed thing was. */
        if (kind != PATH_FOLDER && (kind != PATH_MISSING || strchr(name, '.'))) {
            take(context, name);
        } else if (change->Action != FILE_ACTION_MODIFIED) {
            take(context, NULL);
        }
        at = change->NextEntryOffset ? at + change->NextEntryOffset : NULL;
    }
}

void folder_events_read(FolderEvents *events, void (*take)(void *context, const char *name), void *context) {
    for (WatchedFolder **link = &events->first; *link;) {
        WatchedFolder *folder = *link;
        if (HasOverlappedIoCompleted(&folder->request)) {
            DWORD size = 0;
            if (GetOverlappedResult(folder->handle, &folder->request, &size, FALSE) && size > 0) {
                report(folder, take, context);
            } else {
                take(context, NULL);
            }
            if (!ask(folder)) {
                forget(link);
                continue;
            }
        }
        link = &folder->next;
    }
}
