/* Names, lists and prunes the replays in a folder. By default the game and a server share one, and each sees only
 * its own there. A name holds the date, for people, and a serial number, which gives the order whatever the clock did:
 *
 *   the game's   20270102T053000Z_12-cinder.riposte
 *   a server's   20270102T053000Z_s12-cinder-0123abcd.riposte
 *
 * Names from before 0.4 have no serial number. They come first, by date. */
#pragma once

#include "platform/files.h"

#define REPLAY_FOLDER "replays"

typedef enum { REPLAYS_OF_GAME, REPLAYS_OF_SERVER } ReplayOwner;

typedef struct {
    char text[128]; /* Begins with a Stamp. */
} ReplayName;

typedef struct {
    ReplayName name;
    int64_t serial, size;
} StoredReplay;

typedef struct {
    Path folder;
    StoredReplay *items; /* Oldest first. Released with free(). */
    size_t count;
    int64_t size; /* Of them all, less what has been pruned. */
    int64_t next_serial;
} ReplayList;

/* Empty for a folder that cannot be read. */
ReplayList replay_store_list(const char *folder, ReplayOwner owner);

ReplayName replay_store_name(ReplayOwner owner, int64_t serial, const char *level);

/* Whether a name of the game's is as the game gave it for that level. */
bool replay_store_name_is_unchanged(const char *name, const char *level);

typedef struct {
    size_t from, to;                                 /* Only these items may go; `to` is past the last. */
    int64_t size_max;                                /* It stops once the list is no larger; -1 for never. */
    bool (*spares)(void *context, const char *name); /* May be NULL. */
    void *context;
} Pruning;

/* Removes files, oldest first. Their items stay in the list, with no size. */
void replay_store_prune(ReplayList *list, Pruning pruning);
