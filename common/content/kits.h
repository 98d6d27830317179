/* The fighters and the boons, from assets/fighters and assets/boons, and what one player has of them.
 * Their indices are the same in every level of one set of content folders. Anything stored uses their ids. */
#pragma once

#include "content/player_rules.h"
#include "core/error.h"

enum { FIGHTERS_MAX = 16, BOONS_MAX = 128, PERKS_MAX = 384, KIT_TITLE_SIZE = 24, KIT_LINE_SIZE = 96 };

/* What a screen says of a fighter or a boon. */
typedef struct {
    Name id;
    char title[KIT_TITLE_SIZE];
    char line[KIT_LINE_SIZE];
    Name icon;
} KitLabel;

typedef struct {
    KitLabel label;
    char skill_title[KIT_TITLE_SIZE];
    Name rig;
    int order;
    PlayerRules rules; /* Those of player.json, with its own moves in their place. */
} Fighter;

typedef struct {
    KitLabel label;
    bool needs_teammates; /* It does nothing for a lone player. */
    bool starts_locked;
    PerkRange perks;
} Boon;

typedef struct {
    /* There is always one, and the first is the default. In content without any, it is player.json and has no id. */
    int fighter_count;
    Fighter fighters[FIGHTERS_MAX];
    int boon_count;
    Boon boons[BOONS_MAX];
    int perk_count;
    Perk perks[PERKS_MAX];
    int sharers; /* Besides its first holder. Levels that are loaded together have the same ones. */
} Kits;

Kits *kits_share(Kits *kits);
void kits_release(Kits *kits);

typedef struct {
    uint32_t words[BOONS_MAX / 32];
} BoonSet;

/* All zero is the default fighter with no boons. */
typedef struct {
    int32_t fighter;
    BoonSet boons;
} Loadout;

static inline bool boon_set_has(const BoonSet *set, int boon) { return set->words[boon / 32] >> boon % 32 & 1; }
static inline void boon_set_add(BoonSet *set, int boon) { set->words[boon / 32] |= UINT32_C(1) << boon % 32; }

/* The first in the set from `boon` on, or BOONS_MAX. */
static inline int boon_set_next(const BoonSet *set, int boon) {
    for (; boon < BOONS_MAX; boon = (boon | 31) + 1) {
        uint32_t rest = set->words[boon / 32] >> boon % 32;
        if (rest) { return boon + __builtin_ctz(rest); }
    }
    return BOONS_MAX;
}

static inline int boon_set_count(const BoonSet *boons) {
    int count = 0;
    for (int boon = boon_set_next(boons, 0); boon < BOONS_MAX; boon = boon_set_next(boons, boon + 1)) { count++; }
    return count;
}

/* Any index is safe: one that is not a fighter's gives the default. */
static inline const Fighter *kits_fighter(const Kits *kits, int index) {
    return &kits->fighters[index > 0 && index < kits->fighter_count ? index : 0];
}

/* The index, or -1. */
int kits_find_fighter(const Kits *kits, const char *id);
int kits_find_boon(const Kits *kits, const char *id);

/* The same, with an error that suggests the nearest id. */
int kits_require_fighter(const Kits *kits, const char *id, Error *error);
int kits_require_boon(const Kits *kits, const char *id, Error *error);

bool loadout_is_valid(const Kits *kits, const Loadout *loadout);
bool loadouts_are_equal(const Loadout *a, const Loadout *b);
