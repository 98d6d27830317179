/* What sets a fight of the Gauntlet apart from its level as drawn. All 0 is the level as drawn. */
#pragma once

#include "content/gauntlet_rules.h"

typedef struct {
    Strength by_party[PLAYERS_MAX]; /* Of every enemy, for one to four players. */
    int32_t variant_chance;         /* Per cent, for each of the map's enemies but a boss. */
    int32_t variant_count;
    Strength variants[VARIANTS_MAX];
    bool brutal_moves;           /* Enemies choose as they do on brutal. */
    int32_t wounds[PLAYERS_MAX]; /* The health that each seat starts without. */
} FightTerms;

static inline int32_t percent_more_of_both(int32_t first, int32_t second) {
    return CLAMP((100 + first) * (100 + second) / 100 - 100, STRENGTH_MIN, STRENGTH_MAX);
}

static inline Strength strength_of_both(Strength first, Strength second) {
    return (Strength){percent_more_of_both(first.toughness, second.toughness),
                      percent_more_of_both(first.damage, second.damage), percent_more_of_both(first.rest, second.rest)};
}
