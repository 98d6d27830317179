/* Medals, and what their number unlocks. They are worked out from the player's progress and never stored, so clears
 * from before there were medals earn them too. */
#pragma once

#include "content/kits.h"
#include "scenes/profile/clears.h"

/* Each has a bronze, a silver and a gold medal, in that order. */
typedef enum {
    THEME_CLEARS,
    THEME_BRUTAL,
    THEME_GRADES,
    THEME_PARRIES,
    THEME_UNHURT,
    THEME_TEAM,
    THEME_FIGHTERS,
    THEME_GAUNTLET,
    THEME_RANK,
    THEME_COUNT
} MedalTheme;

enum { MEDAL_METALS = 3, MEDAL_COUNT = THEME_COUNT * MEDAL_METALS };

typedef struct {
    const char *title, *line;
    int (*measure)(const Clears *clears);
    int goal;
} Medal;

extern const Medal MEDALS[MEDAL_COUNT];

typedef uint32_t MedalSet; /* A bit for each. */

MedalSet medals_earned(const Clears *clears);
static inline int medals_in(MedalSet medals) { return __builtin_popcount(medals); }
static inline int medal_count(const Clears *clears) { return medals_in(medals_earned(clears)); }

/* How many medals it takes. 0 for what was never locked. */
int medals_for_colour(int colour);
int medals_for_boon(const Kits *kits, int boon);

BoonSet boons_locked(const Kits *kits, int medals);

/* What the medal that brings the number to `medals` unlocks, as "the boon Aegis and the colour Violet"; or empty. */
Line unlocked_by(const Kits *kits, int medals);

/* As "2 more medals unlock the boon Aegis." */
Line next_unlock(const Kits *kits, int medals);
