/* Everything that the rules need for one level: validated, and never changed after loading.
 * It is parsed from a bundle of JSON and TMX files, the same bytes that are hashed and sent. */
#pragma once

#include "content/bundle.h"
#include "content/kits.h"
#include "content/level.h"

#include <string.h>

typedef struct {
    uint8_t bytes[16];
} ContentHash;

static inline bool content_hash_equal(ContentHash a, ContentHash b) { return memcmp(&a, &b, sizeof a) == 0; }

typedef struct {
    PlayerRules player; /* What all fighters share, and the moves of one that has none of its own. */
    Kits *kits;
    Level level;
    Enemy *enemies; /* Only those that the level names, and their summons. */
    int enemy_count;
    Action *actions; /* Of all the enemies. */
    int action_count;
    SettingChange *changes; /* Of all their actions and phases. */
    int change_count;
    Bundle bundle;
    ContentHash hash;
    ContentHash board; /* See board_hash.h. */
} Content;

/* `level` is an id, or the path of a map. Logs the map's warnings. NULL on failure. */
Content *content_load(ContentFolders folders, const char *level, Error *error);

/* Parses a bundle from an untrusted peer, touching no file. NULL on failure. */
Content *content_from_bundle(const uint8_t *bundle, size_t size, Error *error);

/* The same, with no lip or crack in its shapes forgiven: the level as it was played in a replay of version 1. */
Content *content_from_bundle_as_drawn(const uint8_t *bundle, size_t size, Error *error);

/* The level of `content` again, with the files of the overlays in place of its own. The built-in folder only supplies
 * what they newly name. `as_drawn` is as above. NULL on failure. */
Content *content_overlaid(const Content *content, ContentFolders folders, bool as_drawn, Error *error);

void content_destroy(Content *content);

/* For `check`: the enemy, fighter, boon or player file of that name, such as "assets/enemies/imp.json", with all that
 * it refers to and no level. NULL on failure. */
Content *content_load_rules(ContentFolders folders, const char *name, Error *error);

static inline bool content_has_boss(const Content *content) {
    for (int index = 0; index < content->enemy_count; index++) {
        if (content->enemies[index].boss) { return true; }
    }
    return false;
}
