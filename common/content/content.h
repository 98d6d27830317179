/* Everything that the rules need for one level: validated, and never changed after loading.
 * It is parsed from a bundle of JSON and TMX files, the same bytes that are hashed and sent. */
#pragma once

#include "content/level.h"
#include "content/player_rules.h"
#include "platform/files.h"

enum { BUNDLE_SIZE_MAX = 4 << 20 };

typedef struct {
    uint8_t bytes[16];
} ContentHash;

typedef struct {
    PlayerRules player;
    Level level;
    Enemy *enemies; /* Only those that the level names, and their summons. */
    int enemy_count;
    Action *actions; /* Of all the enemies. */
    int action_count;
    Bytes bundle;
    ContentHash hash;
} Content;

enum { OVERLAYS_MAX = 16 };

/* Folders that each hold assets/ and levels/. A file in an overlay hides the built-in one, and an earlier overlay's. */
typedef struct {
    const char *built_in;
    const char *overlays[OVERLAYS_MAX + 1]; /* Up to the first NULL. */
} ContentFolders;

/* Where the file `name`, such as "assets/player.json", is: in the overlay if it is there, else built in. */
Path content_path(ContentFolders folders, const char *name);

/* `level` is an id, or the path of a .tmx file. NULL on failure. */
Content *content_load(ContentFolders folders, const char *level, Error *error);

/* Parses a bundle from an untrusted peer, touching no file. NULL on failure. */
Content *content_from_bundle(const uint8_t *bundle, size_t size, Error *error);

void content_destroy(Content *content);

/* Validates one level, enemy or player file, with all that it refers to. */
bool content_check_file(ContentFolders folders, const char *path, Error *error);
