#include "sim/world_parts.h"

int starting_health(const World *world, int seat) {
    return MAX(world->content->player.health - world->terms.wounds[seat], 1);
}

int draw_variant(World *world, const Enemy *enemy, RecordId summoner) {
    const FightTerms *terms = &world->terms;
    bool is_variant = terms->variant_count > 0 && !enemy->boss && !summoner &&
                      (int32_t)random_below(&world->random, 100) < terms->variant_chance;
    return is_variant ? 1 + (int)random_below(&world->random, (uint32_t)terms->variant_count) : 0;
}

Strength strength_of(const World *world, int variant) {
    Strength strength = world->terms.by_party[party_size(world) - 1];
    return variant ? strength_of_both(strength, world->terms.variants[variant - 1]) : strength;
}

double toughness_of(const World *world, const EnemyState *state) {
    if (!state->enemy->boss) { return 1 + state->toughness / 100.0; }
    double for_party = (double)world->content->player.party_scale[party_size(world) - 1];
    return for_party * (1 + strength_of(world, 0).toughness / 100.0);
}

float rest_share_of(const World *world, const EnemyState *state) {
    return state->enemy->party_rest[party_size(world) - 1] * (1 + (float)strength_of(world, state->variant).rest / 100);
}
