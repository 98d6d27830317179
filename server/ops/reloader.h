/* Reads the host's levels, password and message: at the start, and again on the worker at each reload.
 * It owns every catalog, and frees each once no room has it. */
#pragma once

#include "ops/records_sync.h"

typedef struct {
    ContentFolders folders;
    const char *password_file, *motd_file; /* Each may be NULL. */
} HostFiles;

typedef struct {
    char password[PASSWORD_SIZE], motd[CHAT_TEXT_SIZE]; /* Empty for none. */
} HostTexts;

typedef struct {
    Catalog **items;
    size_t count;
} CatalogList;

typedef struct {
    HostFiles files;
    RecordsSync *records_sync;
    atomic_bool is_asked; /* By a signal, and the worker has yet to begin. */
    /* The worker's. */
    HostTexts texts;
    CatalogList owned; /* The latest is last. */
    /* The tick thread's. */
    HostTexts served;
    CatalogList in_use;
} Reloader;

/* How a reload changed the levels. */
typedef struct {
    int levels, added, changed, removed;
} ReloadCounts;

/* `texts` are those that no file gives. `records_sync` need not be open yet. */
bool reloader_open(Reloader *reloader, HostFiles files, const HostTexts *texts, RecordsSync *records_sync,
                   Error *error);
void reloader_close(Reloader *reloader);

/* On the worker, or before it starts. */
static inline Catalog *reloader_catalog(const Reloader *reloader) {
    return reloader->owned.items[reloader->owned.count - 1];
}

/* On the worker. `motd` replaces the message, unless it is NULL. A file that was not broken before and is now makes it
 * fail, and then nothing changes. */
bool reloader_reload(Reloader *reloader, const char *motd, ReloadCounts *counts, Error *error);

/* Call between ticks. Starts a reload after a hang-up signal, and gives up the catalogs that have fallen out of use. */
void reloader_update(Reloader *reloader, const Server *server);
