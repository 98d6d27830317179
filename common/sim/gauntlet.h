/* What a Gauntlet's seed and handicaps decide: the order of fights, how hard each is, and the boons on offer.
 * Pure, so equal arguments give equal runs everywhere. */
#pragma once

#include "content/kits.h"
#include "core/random.h"
#include "sim/fight_terms.h"

/* The leader's choices. All 0 is an ordinary run. */
typedef struct {
    bool is_daily; /* The day's seed and every boon, whatever the rest says. */
    bool has_seed; /* Otherwise the server draws one. */
    uint64_t seed;
    uint32_t handicaps; /* A bit for each of GauntletRules.handicaps. */
    BoonSet locked;     /* Left out of the draw. */
} GauntletSetup;

typedef struct {
    int fights;
    uint32_t boss_places; /* A bit for each. */
    Name levels[GAUNTLET_FIGHTS_MAX];
} GauntletOrder;

/* Days since 1970, in UTC. */
static inline int32_t gauntlet_day_at(int64_t wall_seconds) { return (int32_t)(wall_seconds / (24 * 60 * 60)); }
uint64_t gauntlet_daily_seed(int32_t day);
uint64_t gauntlet_draw_seed(Random *random);

/* Those handicaps as one. Its card has only their rank. */
Handicap handicaps_together(const GauntletRules *rules, uint32_t handicaps);

/* Arenas come before each boss, and a boss is last. No level comes twice while its pool has another. */
GauntletOrder gauntlet_draw_order(const GauntletRules *rules, uint32_t handicaps, uint64_t seed);

/* With nobody wounded. */
FightTerms gauntlet_terms(const GauntletRules *rules, uint32_t handicaps, const GauntletOrder *order, int place);

/* Of the world in which that fight is fought. */
uint64_t gauntlet_fight_seed(uint64_t seed, int place);

/* The boons that a seat is offered after that fight, none of them `excluded`. Returns how many. */
int gauntlet_draw_offer(const Kits *kits, uint64_t seed, int place, int seat, const BoonSet *excluded,
                        int32_t offer[BOON_OFFER_MAX]);
