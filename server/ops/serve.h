/* The dedicated server's life: start up, tick, and stop on a signal. */
#pragma once

#include "content/content.h"
#include "net/link.h"

typedef struct {
    Address bind;
    ContentFolders folders;
    const char *name;
    const char *data_dir;
    const char *key_file;
    const char *password_file; /* NULL for none. */
    int rooms_max;
} ServeSettings;

/* Returns true after SIGTERM or SIGINT, and false at once if the server cannot start. */
bool serve(const ServeSettings *settings, Error *error);
