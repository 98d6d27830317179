/* What every fuzz target is, and what they share. A target runs in a folder of its own, which it may write to. */
#pragma once

#include "content/catalog.h"

/* A copy of tests/fuzz/overlay in the working folder: small files for an input to stand among. */
#define OVERLAY "overlay"

enum { MILLION = 1000000 };

typedef size_t Mutator(uint8_t *data, size_t size, size_t size_max, unsigned seed);

typedef struct {
    const char *name;
    void (*sow)(void); /* Calls seed_add for each first input. */
    void (*run)(const uint8_t *data, size_t size);
    Mutator *mutate; /* NULL leaves it to libFuzzer. */
    int size_max;    /* Of an input. Time goes with size, so it is about twice what the largest seed needs. */
    int goal;        /* How many inputs a campaign runs. */
} FuzzTarget;

extern const FuzzTarget PROBE_TARGET, DATAGRAM_TARGET, HANDSHAKE_TARGET, SERVER_TARGET, CLIENT_TARGET, PICTURE_TARGET,
    SCENE_TARGET, BUNDLE_TARGET, MAP_TARGET, JSON_MAP_TARGET, JSON_TILESET_TARGET, TILESET_TARGET, ENEMY_TARGET,
    PLAYER_TARGET, STAGE_TARGET, BOSS_TARGET, CAMPAIGN_TARGET, REPLAY_TARGET, SETTINGS_TARGET, PROGRESS_TARGET,
    ADDRESSES_TARGET, SCENARIO_TARGET, INVITE_TARGET, KEY_TARGET, PASSWORD_TARGET, MOTD_TARGET, NAME_TARGET,
    ADMIN_TARGET, AGONES_TARGET, RIG_TARGET, SCENERY_TARGET, EFFECTS_TARGET, BACKDROP_TARGET, SOUNDS_TARGET,
    MUSIC_TARGET, ANSWER_TARGET, COMPARISON_TARGET, REQUEST_TARGET, FRAMES_TARGET, PACK_TARGET, PNG_TARGET, MOD_TARGET,
    REPORT_TARGET, FIGHTER_TARGET, BOON_TARGET, GAUNTLET_TARGET, COUCH_TARGET, SAVED_RUN_TARGET;

/* These keep an input well formed far more often than changing bytes would. */
Mutator mutate_script; /* See script.h. */
Mutator mutate_text;   /* JSON, XML or lines of words. */
Mutator mutate_bundle; /* One file of a bundle as text, with its size mended. */

void seed_add(const void *data, size_t size);
void seed_add_text(const char *text);
void sow_bundles(void);

/* Each file that matches `pattern`, under the project's folder, and fits the target. There must be a match. */
void seed_add_files(const char *pattern);

void scratch_write(const char *path, const void *data, size_t size);

/* The shipped assets and levels, found from the program's own place, so that a copy of the two stands alone. */
ContentFolders fuzz_folders(const char *overlay);

/* The shipped levels. Each one's hash is made from its id, so that a kept input outlives a change of balance. */
const Catalog *fuzz_catalog(void);

/* A small level that is not in the catalog. */
Content *fuzz_small_level(void);

/* A level of the overlay, with one plain fighter. Reading every fighter and boon would be most of an input's cost. */
Content *load_without_kits(const char *level, Error *error);

/* A short fight, as the last fighter with every boon. */
void play_briefly(const Content *content);

/* Keys, room codes and seat tokens follow from this, so that an input always does the same. */
void fuzz_reseed(uint64_t seed);

/* Ends the run as a finding. */
void require(bool holds, const char *what);

/* A seed that is refused would leave most of its parser unexplored, so sowing ends with the error. */
void require_of_seed(bool is_accepted, const Error *error);
