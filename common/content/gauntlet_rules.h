/* The Gauntlet as data, from assets/gauntlet.json. Files give factors; here they are whole per cent. */
#pragma once

#include "content/folders.h"
#include "content/player_rules.h"

/* The level in which a party waits. Starting it starts a run. */
#define GAUNTLET_LEVEL "gauntlet"
#define GAUNTLET_FILE "assets/gauntlet.json"

enum {
    GAUNTLET_FIGHTS_MAX = 30,
    GAUNTLET_LEVELS_MAX = 64, /* Arenas, and as many bosses. */
    VARIANTS_MAX = 4,
    HANDICAPS_MAX = 16,
    HANDICAP_RANK_MAX = 9,
    BOON_OFFER_MAX = 3,
    STRENGTH_MIN = -90,
    STRENGTH_MAX = 1900,
};

/* How enemies differ from their files, each in per cent more. All 0 changes nothing. */
typedef struct {
    int32_t toughness; /* Health and posture. */
    int32_t damage;
    int32_t rest; /* Recoveries, rests and cooldowns. */
} Strength;

/* How a stronger variant is shown. */
typedef struct {
    Name id;
    char title[32];
    uint32_t colour; /* 0xRRGGBB. */
} VariantLook;

typedef struct {
    VariantLook look;
    Strength strength;
} Variant;

/* How a handicap is shown. */
typedef struct {
    Name id, icon;
    char title[32];
    char line[96];
    int32_t rank; /* What it adds to the run's. */
} HandicapCard;

typedef struct {
    HandicapCard card;
    Strength strength;
    int32_t variant_chance; /* Added. */
    int32_t healing;        /* Per cent more. */
    int32_t wounds;         /* The share of their health that players lack, at the least, as each fight begins. */
    int32_t fewer_offered;
    int32_t more_arenas;
    bool brutal_moves;
    bool boons_after_bosses_only;
} Handicap;

/* The arenas, or the bosses. */
typedef struct {
    Name levels[GAUNTLET_LEVELS_MAX];
    int level_count;
    int fights;                     /* In one run. */
    Strength first, last;           /* At the run's first and last places. Those between are in proportion. */
    Strength by_party[PLAYERS_MAX]; /* On top of that. */
    int32_t healing;                /* The share of their health that players regain after one. */
} FightPool;

typedef struct {
    FightPool arenas, bosses;
    int arenas_in_a_row; /* At most, where the numbers allow. */
    int pick_ticks;
    int32_t first_variant_chance, last_variant_chance; /* For each of an arena's enemies. */
    Variant variants[VARIANTS_MAX];
    int variant_count;
    Handicap handicaps[HANDICAPS_MAX];
    int handicap_count;
} GauntletRules;

/* Reads the built-in file and then each mod's, which adds to the lists and replaces what else it gives. A broken file
 * changes nothing, and goes into `skipped`. */
void gauntlet_rules_load(GauntletRules *rules, ContentFolders folders, SkippedFiles *skipped);

bool fight_pool_has(const FightPool *pool, const char *level);

/* A bit for each of the handicaps whose ids are in `list`, between commas. */
bool handicaps_named(const GauntletRules *rules, const char *list, uint32_t *handicaps, Error *error);
