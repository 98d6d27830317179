/* The mods whose art and sound the window uses: the player's own, and over them those of a server or a replay. */
#pragma once

#include "content/catalog.h"
#include "scenes/mods/pack_cache.h"
#include "scenes/window.h"
#include "sync/client.h"

/* Starts zeroed but for the first four members. It is pointed into, so it is never moved. */
typedef struct {
    const Window *window;
    Catalog *catalog;
    ContentFolders folders; /* The player's own, as the window was opened with. */
    PackCache cache;

    PackNames wanted;
    PackSet visiting; /* Those of `wanted` that are at hand so far. */
    bool is_shown;    /* The window uses them. */
    bool lacks_next;  /* The next one is nowhere on this machine. */
    float share_fetched;
    Path dropped[OVERLAYS_MAX];
} ModSet;

typedef enum { PACKS_COMING, PACKS_SHOWN, PACKS_FAILED } PackFetch;

/* Call in each frame while the client loads, until the window has its server's packs. */
PackFetch mod_set_fetch(ModSet *mods, Client *client, Error *error);

/* For a replay: shows those of the packs that are at hand, and returns whether all are. */
bool mod_set_recall(ModSet *mods, const PackNames *names);

/* Back to the player's own. Call it before the window closes, too. */
void mod_set_leave(ModSet *mods);

/* Whether a file that is dropped on the window is meant as a mod. */
bool is_mod_path(const char *path);

/* Lays a pack or folder over the player's own until the game ends, and loads the catalog anew: nothing may point into
 * it. `first_level` is the first that the mod adds, or empty. A failure changes nothing. */
bool mod_set_add(ModSet *mods, const char *path, Name *first_level, Error *error);
