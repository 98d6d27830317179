#include "sim/gauntlet.h"

enum {
    STREAM_DAY = 0x6A09,
    STREAM_ORDER = 1,
    STREAM_FIRST_FIGHT = 100,
    STREAM_FIRST_OFFER = 1000,
    DRAWN_SEED_LIMIT = 1000000000, /* Short enough to read out. */
};

uint64_t gauntlet_draw_seed(Random *random) { return random_below(random, DRAWN_SEED_LIMIT); }

uint64_t gauntlet_daily_seed(int32_t day) {
    Random random = random_stream((uint64_t)day, STREAM_DAY);
    return gauntlet_draw_seed(&random);
}

Handicap handicaps_together(const GauntletRules *rules, uint32_t handicaps) {
    Handicap all = {0};
    for (int index = 0; index < rules->handicap_count; index++) {
        const Handicap *one = &rules->handicaps[index];
        if (!(handicaps >> index & 1)) { continue; }
        all.card.rank += one->card.rank;
        all.strength = strength_of_both(all.strength, one->strength);
        all.variant_chance += one->variant_chance;
        all.healing = (100 + all.healing) * (100 + one->healing) / 100 - 100;
        all.wounds = MAX(all.wounds, one->wounds);
        all.fewer_offered += one->fewer_offered;
        all.more_arenas += one->more_arenas;
        all.brutal_moves |= one->brutal_moves;
        all.boons_after_bosses_only |= one->boons_after_bosses_only;
    }
    return all;
}

/* Levels that have yet to be drawn, until none is left and all come back. */
typedef struct {
    const FightPool *pool;
    int left;
    int indices[GAUNTLET_LEVELS_MAX];
} LevelDeck;

static Name draw_level(LevelDeck *deck, Random *random) {
    if (deck->left == 0) {
        for (; deck->left < deck->pool->level_count; deck->left++) { deck->indices[deck->left] = deck->left; }
    }
    int *drawn = &deck->indices[random_below(random, (uint32_t)deck->left)];
    Name level = deck->pool->levels[*drawn];
    *drawn = deck->indices[--deck->left];
    return level;
}

/* One before each boss while they last, and the rest by lot. */
static void share_out_arenas(int arenas, int bosses, int in_a_row, Random *random, int before_boss[]) {
    int most = MAX(in_a_row, (arenas + bosses - 1) / bosses);
    for (int given = 0; given < arenas;) {
        int boss = given < bosses ? given : (int)random_below(random, (uint32_t)bosses);
        if (before_boss[boss] == most) { continue; }
        before_boss[boss]++;
        given++;
    }
}

GauntletOrder gauntlet_draw_order(const GauntletRules *rules, uint32_t handicaps, uint64_t seed) {
    Random random = random_stream(seed, STREAM_ORDER);
    int bosses = rules->bosses.fights;
    int arenas = rules->arenas.fights + handicaps_together(rules, handicaps).more_arenas;
    arenas = rules->arenas.level_count > 0 ? MIN(arenas, GAUNTLET_FIGHTS_MAX - bosses) : 0;
    int before_boss[GAUNTLET_FIGHTS_MAX] = {0};
    share_out_arenas(arenas, bosses, rules->arenas_in_a_row, &random, before_boss);

    GauntletOrder order = {0};
    LevelDeck arena_deck = {.pool = &rules->arenas};
    LevelDeck boss_deck = {.pool = &rules->bosses};
    for (int boss = 0; boss < bosses; boss++) {
        for (int arena = 0; arena < before_boss[boss]; arena++) {
            order.levels[order.fights++] = draw_level(&arena_deck, &random);
        }
        order.boss_places |= 1U << order.fights;
        order.levels[order.fights++] = draw_level(&boss_deck, &random);
    }
    return order;
}

static int32_t at_place(int32_t first, int32_t last, const GauntletOrder *order, int place) {
    return first + (last - first) * place / MAX(order->fights - 1, 1);
}

FightTerms gauntlet_terms(const GauntletRules *rules, uint32_t handicaps, const GauntletOrder *order, int place) {
    bool is_boss = order->boss_places >> place & 1;
    const FightPool *pool = is_boss ? &rules->bosses : &rules->arenas;
    Handicap handicap = handicaps_together(rules, handicaps);
    Strength strength = {at_place(pool->first.toughness, pool->last.toughness, order, place),
                         at_place(pool->first.damage, pool->last.damage, order, place),
                         at_place(pool->first.rest, pool->last.rest, order, place)};
    FightTerms terms = {.brutal_moves = handicap.brutal_moves};
    for (int size = 0; size < PLAYERS_MAX; size++) {
        terms.by_party[size] = strength_of_both(strength_of_both(strength, handicap.strength), pool->by_party[size]);
    }
    if (is_boss) { return terms; }
    int32_t chance = at_place(rules->first_variant_chance, rules->last_variant_chance, order, place);
    terms.variant_chance = MIN(chance + handicap.variant_chance, 100);
    terms.variant_count = rules->variant_count;
    for (int index = 0; index < rules->variant_count; index++) {
        terms.variants[index] = rules->variants[index].strength;
    }
    return terms;
}

uint64_t gauntlet_fight_seed(uint64_t seed, int place) {
    return random_stream(seed, STREAM_FIRST_FIGHT + (uint64_t)place).state;
}

/* The shuffle does not depend on what is excluded, so all who play one seed see much the same offers. */
int gauntlet_draw_offer(const Kits *kits, uint64_t seed, int place, int seat, const BoonSet *excluded,
                        int32_t offer[BOON_OFFER_MAX]) {
    Random random = random_stream(seed, STREAM_FIRST_OFFER + (uint64_t)(place * PLAYERS_MAX + seat));
    int32_t deck[BOONS_MAX];
    for (int boon = 0; boon < kits->boon_count; boon++) { deck[boon] = boon; }
    int count = 0;
    for (int left = kits->boon_count; left > 0 && count < BOON_OFFER_MAX; left--) {
        int32_t *drawn = &deck[random_below(&random, (uint32_t)left)];
        if (!boon_set_has(excluded, *drawn)) { offer[count++] = *drawn; }
        *drawn = deck[left - 1];
    }
    return count;
}
